"""The benchmark: every model on one split, measured as in the paper and beyond it."""
