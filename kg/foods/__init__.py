"""The table of foods under `data/foods`, which matching, diets, substitutes and the graph all read."""
