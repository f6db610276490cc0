"""The questions that are arithmetic on a recipe."""

from recommender.advice.room import Room


class AmountsRoom(Room):
    pass
