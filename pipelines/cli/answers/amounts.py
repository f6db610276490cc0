"""Arithmetic on a recipe, as the terminal shows it."""

from pipelines.cli.answers.form import Form

FORMS: dict[str, Form] = {}
