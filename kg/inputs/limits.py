"""How much a user's files may hold. Past any of these, reading stops with a message."""

MB = 2**20

TABLE_BYTES = 2048 * MB  # delimited text and Parquet, which are streamed, and all the recipes in an archive; unpacked
DOCUMENT_BYTES = 256 * MB  # JSON, JSON Lines, RDF and workbooks; unpacked
PAGE_BYTES = 16 * MB  # a saved web page
LIST_BYTES = 1 * MB  # a list of foods without a header, or one recipe as text
ROWS = 5_000_000  # rows under a header, empty ones included, RDF triples, or the objects and lists of a JSON file
LINE_CHARACTERS = 1_000_000
CELL_CHARACTERS = 131_072  # of a recipe's ingredients in a table; the csv module's own limit
COLUMNS = 2_000
CELLS = 20_000_000  # in the rectangles that the sheets of a workbook span
TAGS = 2_000_000  # in a saved web page
NESTING = 64
FILES = 50_000  # in a folder of recipes
RECIPES = 5_000_000
RATED_RECIPES = 1_000_000
RECIPE_LINES = 200
NAME_CHARACTERS = 2_000  # of an ingredient line or an attribute's value
DECLARATION_CHARACTERS = 20_000  # of a pack's list of ingredients, or a line of a text file
WEIGHT = 10_000  # of a user's recipe beside a public one
INGREDIENTS = 20_000
ATTRIBUTE_TYPES = 50
