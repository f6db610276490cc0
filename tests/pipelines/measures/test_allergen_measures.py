from pipelines.measures.allergens import checks, label_findings, line_findings, lupin_finding
from pipelines.measures.foods import agreement
from recommender import Recommender


def figures(findings):
    return [(each.cases, each.value) for each in findings]


def test_the_shares_count_what_went_wrong(starter_run):
    chef = Recommender.load(starter_run)
    lines = [("butter", "flag"), ("apple", "flag"), ("apple", "pass")]
    rows = [{"line": line, "diet": "vegan", "must": must} for line, must in lines]
    assert figures(line_findings(chef, rows, "")) == [(2, 0.5), (1, 0)]
    label = {"label": "Sugar (80%), Butter (MILK), EGG", "contains": "dairy", "may contain": "nut"}
    assert figures(label_findings(chef, [label], "")) == [(2, 0.5), (13, 12 / 13)]
    assert figures([lupin_finding(chef, [["apple"], ["apple", "zorblax"], []], "")]) == [(2, 0.5)]


def test_the_shipped_checks_have_both_parts():
    for name in ("lines", "labels"):
        assert {row["part"] for row in checks(name)} == {"tuned on", "held out"}


def test_facts_of_the_taxonomy_pass_down_from_parents():
    taxonomy = {
        "en:root": {"vegan": {"en": "no"}, "allergens": {"en": "en:milk"}},
        "en:butter": {"name": {"en": "butter"}, "parents": ["en:root"], "vegetarian": {"en": "yes"}},
        "en:apple": {"name": {"en": "apples"}, "parents": ["en:root"]},
    }
    assert figures(agreement(taxonomy)) == [(2, 0.5), (1, 1), (2, 0.5)]
