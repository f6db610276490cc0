"""The figures that the IRRM paper prints, to show beside ours. None of them is a result of this project."""

from kg.tables import Dataset

MEASURES = ("mean_rank", "hr@10", "hr@20", "auc")

TABLE_1 = {
    "culinarydb": {
        "explicit-paper": (35.4, 0.397, 0.575, 0.944),
        "implicit-paper": (35.9, 0.391, 0.567, 0.943),
        "freq": (473.5, 0.119, 0.140, 0.605),
        "pmi": (612.5, 0.055, 0.056, 0.527),
        "tfidf": (478.5, 0.055, 0.055, 0.598),
        "nmf": (57.0, 0.435, 0.559, 0.900),
        "neumf": (37.5, 0.400, 0.530, 0.943),
        "wide-deep": (43.5, 0.350, 0.478, 0.929),
    },
    "flavornet": {
        "explicit-paper": (28.3, 0.480, 0.629, 0.925),
        "implicit-paper": (28.1, 0.485, 0.631, 0.926),
        "freq": (257.9, 0.131, 0.153, 0.621),
        "pmi": (346.9, 0.066, 0.069, 0.531),
        "tfidf": (261.3, 0.055, 0.089, 0.613),
        "nmf": (36.3, 0.479, 0.599, 0.896),
        "neumf": (35.7, 0.332, 0.509, 0.898),
        "wide-deep": (37.7, 0.351, 0.493, 0.896),
    },
}

# On CulinaryDB: MAP@10 and AUC for sets of one, two and three.
TABLE_2 = {
    "explicit-paper": ((0.842, 0.906), (0.759, 0.922), (0.790, 0.926)),
    "implicit-paper": ((0.839, 0.904), (0.755, 0.921), (0.792, 0.925)),
    "no-relation": ((0.574, 0.736), (0.494, 0.731), (0.499, 0.746)),
    "nmf": ((0.638, 0.702), (0.604, 0.786), (0.601, 0.794)),
    "neumf": ((0.841, 0.905), (0.745, 0.923), (0.747, 0.919)),
    "wide-deep": ((0.787, 0.919), (0.705, 0.930), (0.726, 0.926)),
}

# On CulinaryDB: name, score and recipes by molecule attention, then the same by correlation.
TABLE_3 = (
    ("soy yogurt", 1.000, 2, "true frog", 0.730, 4),
    ("wheaten bread", 1.000, 4, "florida pompano", 0.577, 3),
    ("sandalwood", 1.000, 2, "shellfish", 0.510, 7),
    ("common dab", 1.000, 2, "oil palm", 0.488, 3),
    ("blackberry brandy", 1.000, 3, "abalone", 0.408, 4),
    ("miso", 0.773, 95, "orange oil", 0.403, 8),
    ("wine", 0.618, 299, "multigrain bread", 0.358, 8),
    ("sesame", 0.603, 1394, "potato bread", 0.356, 7),
    ("gelatin", 0.583, 238, "waffle", 0.352, 13),
    ("sherry", 0.578, 475, "fruit juice", 0.344, 21),
)

COUNTS = (
    "recipes",
    "train and validation",
    "test",
    "ingredients in recipes",
    "molecules",
    "attribute types",
    "triples",
)
TABLE_4 = {
    "culinarydb": (45_772, 41_231, 4_541, 658, 1_788, 4, 172_207),
    "flavornet": (55_001, 49_501, 5_500, 381, 1_021, 3, 40_952),
}

# On CulinaryDB: the given ingredients, and the first ten suggestions.
TABLE_5 = {
    ("apple",): "canola oil, honey, mint, orange, cinnamon, white bread, nutmeg, lime, rice, corn",
    ("chocolate",): "almond, banana, orange, cream, raisin, cream cheese, syrup, mint, canola oil, corn",
    ("apple", "chocolate"): "canola oil, orange, almond, honey, raisin, mint, cream, corn, lemon juice, cinnamon",
}

_WHOLE = 0.95  # the share of the paper's recipes that counts as all of them


def why_not_comparable(dataset: Dataset) -> str | None:
    """Why results on this data cannot be set beside the printed ones, if that is so."""
    if any(recipe.own for recipe in dataset.recipes):
        return "This run has your own recipes, so its figures cannot be set beside the printed ones."
    if dataset.name not in TABLE_4:
        return "The paper did not use this data set, so these figures cannot be set beside the printed ones."
    ours, theirs = len(dataset.recipes), TABLE_4[dataset.name][0]
    if ours < _WHOLE * theirs:
        return (
            f"This is a partial copy, with {ours:,} of the paper's {theirs:,} recipes, so its figures cannot be set "
            "beside the printed ones."
        )
    return None
