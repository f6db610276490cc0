"""How often the matcher is right, and how fast it is."""

import csv
import gzip
import time
import zlib
from pathlib import Path

from kg.errors import MirepoixError
from kg.reading.matcher import Matcher
from kg.reading.synonyms import known_synonyms
from kg.reading.words import name_key, table_lines
from kg.tables import Dataset
from kg.text import canonical

LINES = Path("ingredient-lines/lines.csv.gz")
TRAPS = {"tuning": "traps", "held_out": "traps_held_out"}


def measure(dataset: Dataset, data_dir: Path) -> dict[str, float]:
    """Rates of right and wrong matches, for the lines that tuning saw and for the rest, and lines a second.

    A labelled line counts if its label is an ingredient, apart from case, accents and number. A trap counts if the
    vocabulary has a word that it must not match. A rate with no line to count is left out.
    """
    labelled = _labelled_lines(data_dir)
    synonyms = known_synonyms(dataset.ingredients, dataset.synonyms)
    matcher = Matcher(dataset.ingredients, synonyms)
    lines = list(dict.fromkeys(line for line, _ in labelled))
    started = time.perf_counter()
    answers = {line: matcher.match(line).ingredient for line in lines}
    figures = {"lines_per_second": len(lines) / (time.perf_counter() - started)}

    vocabulary = set(dataset.ingredients)
    by_key = {name_key(name): name for name in dataset.ingredients}
    outcomes: dict[str, list[tuple[str | None, str]]] = {half: [] for half in TRAPS}
    for line, label in labelled:
        if expected := label if label in vocabulary else by_key.get(name_key(label)):
            outcomes["held_out" if zlib.crc32(line.encode()) % 2 else "tuning"].append((answers[line], expected))
    for half, pairs in outcomes.items():
        figures[f"{half}_lines"] = len(pairs)
        if pairs:
            figures[f"{half}_right"] = sum(answer == expected for answer, expected in pairs) / len(pairs)
            figures[f"{half}_wrong"] = sum(answer not in (None, expected) for answer, expected in pairs) / len(pairs)
        fooled = []
        for line, words in (row.split(" | ") for row in table_lines(TRAPS[half])):
            if forbidden := by_key.keys() & map(name_key, words.split(", ")):
                names = [match.ingredient for match in matcher.match_all(line) if match.ingredient]
                fooled.append(not forbidden.isdisjoint(map(name_key, names)))
        figures[f"{half}_traps"] = len(fooled)
        if fooled:
            figures[f"{half}_traps_wrong"] = sum(fooled) / len(fooled)
    return figures


def _labelled_lines(data_dir: Path) -> list[tuple[str, str]]:
    if not (data_dir / LINES).is_file():
        raise MirepoixError(
            f"{data_dir / LINES} is missing. It is a gzipped CSV with the columns input and name, made from the "
            "training data of https://github.com/strangetom/ingredient-parser. Put it there, or change --data-dir."
        )
    with gzip.open(data_dir / LINES, "rt", encoding="utf-8-sig", newline="") as stream:
        return [(row["input"], canonical(row["name"])) for row in csv.DictReader(stream)]
