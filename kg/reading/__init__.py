"""Reading ingredient lines as people write them, and matching them to a vocabulary."""
