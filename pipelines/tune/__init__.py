"""Searching for a model's settings, with any number of workers."""
