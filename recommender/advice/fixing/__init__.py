"""Substitutes, and adapting a recipe."""
