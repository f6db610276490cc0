"""A question is defined once, and every face has it."""

import inspect

import pytest
from typer.main import get_command

from pipelines.cli import app
from recommender import Recommender
from recommender.advice import options
from recommender.questions.catalogue import QUESTIONS


def parameters_of(method):
    names = set()
    for parameter in list(inspect.signature(method).parameters.values())[1:]:
        is_group = parameter.kind is parameter.VAR_KEYWORD
        names |= set(options.described(parameter.annotation.__args__[0])) if is_group else {parameter.name}
    return names


@pytest.mark.parametrize("question", [each for each in QUESTIONS if each.method() != "match"])
def test_python_and_the_command_take_the_questions_parameters(question):
    assert parameters_of(getattr(Recommender, question.method())) == set(question.model_fields)
    command = get_command(app).commands[question.method().replace("_", "-")]
    assert {each.name for each in command.params} >= set(question.model_fields)


def test_every_public_method_that_takes_a_dish_is_a_question():
    methods = inspect.getmembers(Recommender, inspect.isfunction)
    asking = {name for name, method in methods if "ingredients" in inspect.signature(method).parameters}
    assert {name for name in asking if not name.startswith("_")} <= {each.method() for each in QUESTIONS}
