"""The question of what a dish contains."""

from recommender.advice.room import Room


class AllergensRoom(Room):
    pass
