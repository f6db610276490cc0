"""The usual names of the columns, or JSON keys, of a file of recipes."""

PRODUCT_IDS = ("sku", "sku code", "product code", "product id", "item code", "gtin", "ean", "upc", "barcode")
PRODUCT_NAMES = ("product name", "product title", "product")

# Role -> the usual names of its column, best first.
RECIPE_COLUMNS = {
    "ingredients": (
        "ingredients",
        "recipe ingredient",
        "recipe ingredients",
        "recipe ingredient parts",
        "ingredient list",
        "ingredients list",
        "ingredient lines",
        "ingredient names",
        "ingredient name",
        "ingredient",
        "ingredient line",
        "aliased ingredient name",
        "cleaned ingredients",
        "ingredient 1",
        "str ingredient 1",
        "ingredient declaration",
        "ingredients declaration",
        "ingredient statement",
        "ingredients text",
    ),
    "id": (
        *("recipe id", "recipe no", "recipe number", "recipe code", "dish id", "id", "@id", "identifier"),
        *PRODUCT_IDS,
    ),
    "title": (
        *("title", "recipe title", "recipe name", "recipe", "dish", "dish name", "menu item", "name", "str meal"),
        *PRODUCT_NAMES,
        "item name",
    ),
    "cuisine": ("cuisine", "recipe cuisine", "cuisines", "cuisine type", "region", "str area"),
    "servings": ("servings", "recipe servings", "serves", "portions", "number of servings", "covers"),
    "yield": ("yield", "recipe yield", "yields", "makes"),
    "allergens": ("allergens", "contains"),
    "traces": ("may contain", "traces"),
    # of one ingredient to a row
    "quantity": ("quantity", "qty", "amount", "ingredient quantity", "ingredient amount"),
    "unit": ("unit", "units", "uom", "unit of measure", "measure", "ingredient unit"),
    "note": ("note", "notes", "preparation", "prep", "comment", "comments", "remark", "remarks"),
    "heading": ("heading", "section", "component", "part", "group"),
}
