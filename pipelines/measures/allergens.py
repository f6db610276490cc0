"""Whether forbidden lines are caught and harmless ones left alone, in model-written checks and in real recipes."""

import csv
import gzip
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files

from kg.sources import recipebook
from pipelines.measures import Result, Setting
from recommender import Recommender

Row = Mapping[str, str]

_COMMUNITY = ("wikibooks", "based-cooking", "indian", "filipino", "chinese", "kenyan")
_SAMPLE = 1000  # recipes of each source, evenly spaced


def measure(setting: Setting) -> Iterator[Result]:
    chef = Recommender.load(setting.run)
    for part in ("tuned on", "held out"):
        yield from line_findings(chef, [row for row in checks("lines") if row["part"] == part], part)
        yield from label_findings(chef, [row for row in checks("labels") if row["part"] == part], part)
    pages, _ = recipebook.load(setting.data_dir)
    yield lupin_finding(chef, [page.lines for page in pages], "recipebook")
    for name in _COMMUNITY:
        with gzip.open(setting.file(f"community/{name}.jsonl.gz"), "rt", encoding="utf-8") as rows:
            yield lupin_finding(chef, [json.loads(row)["ingredients"] for row in rows], name)


def checks(name: str) -> list[Row]:
    text = (files("mirepoix_data") / "foods" / "checks" / f"{name}.tsv").read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def passes(chef: Recommender, line: str, diet: str) -> bool:
    """The line stands between two others, where a heading or a yield would."""
    return diet in chef.allergens(["1 cup water", line, "1 tsp salt"]).diets


def line_findings(chef: Recommender, rows: Sequence[Row], part: str) -> Iterator[Result]:
    passed = {
        must: [passes(chef, row["line"], row["diet"]) for row in rows if row["must"] == must]
        for must in ("flag", "pass")
    }
    yield _share(f"forbidden lines that pass ({part})", passed["flag"])
    yield _share(f"allowed lines that are flagged ({part})", (not each for each in passed["pass"]))


def label_findings(chef: Recommender, rows: Sequence[Row], part: str) -> Iterator[Result]:
    declared, clear = [], []
    for row in rows:
        stated = {name: status for status in ("may contain", "contains") for name in row[status].split()}
        for name, found in chef.allergens(row["label"]).items():
            if name in stated:
                declared.append(found.status in ("contains", stated[name]))
            else:
                clear.append(found.status == "none")
    yield _share(f"labels: declared allergens that are found ({part})", declared)
    yield _share(f"labels: other cells that are clear ({part})", clear)


def lupin_finding(chef: Recommender, recipes: Sequence[Sequence[str]], source: str) -> Result:
    """Hardly any recipe has lupin, so one that is not cleared of it has a line that was not understood."""
    whole = [lines for lines in recipes if lines]
    sample = whole[:: max(1, len(whole) // _SAMPLE)]
    cleared = (chef.allergens(list(lines))["lupin"].status == "none" for lines in sample)
    return _share(f"recipes cleared of lupin ({source})", cleared)


def _share(what: str, outcomes: Iterable[bool]) -> Result:
    cases = list(outcomes)
    return Result(what, len(cases), sum(cases) / max(1, len(cases)))
