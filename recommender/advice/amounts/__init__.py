"""Arithmetic on a recipe: nutrition, cost and scaling."""
