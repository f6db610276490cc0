"""Every question that has a command, a route and a tool, in the order of `--help`."""

from recommender.questions import allergens, amounts, balance, fixing, pairing, reading

QUESTIONS = tuple(each for room in (pairing, fixing, allergens, balance, amounts, reading) for each in room.QUESTIONS)
