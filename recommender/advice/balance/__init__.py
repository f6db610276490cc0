"""A dish's tastes and proportions."""
