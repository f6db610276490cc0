import json
from dataclasses import asdict

import pytest

from kg import Embeddings
from recommender import Rater, Recommender
from recommender.advice.fixing.schema_org import as_schema_org
from recommender.questions.reading import ShownRecipe

ROUTES = {
    "how_much",
    "describe",
    "ideas",
    "allergens",
    "nutrition",
    "cost",
    "scale",
    "suggest",
    "explain",
    "substitute",
    "read",
    "odd_one_out",
    "adapt",
    "balance",
    "match",
    "similar",
    "rate",
}


@pytest.fixture(scope="module")
def chef(starter_run):
    return Recommender.load(starter_run)


def as_served(answer, key=None):
    content = {key: list(answer), **vars(answer)} if isinstance(answer, list) else asdict(answer)
    if recipe := content.get("recipe"):
        content["recipe"] = ShownRecipe.of(recipe)
    if key == "changes":
        content["jsonld"] = as_schema_org(recipe, answer)
    return json.loads(json.dumps(content, default=asdict)) | {"run": "starter-run"}


def both_ways(client, route, question):
    by_get, by_post = client.get(f"/api/{route}", params=question), client.post(f"/api/{route}", json=question)
    assert (by_get.status_code, by_post.status_code) == (200, 200), by_get.text
    assert by_get.json() == by_post.json()
    return by_get.json()


@pytest.mark.parametrize(
    ("route", "key", "question"),
    [
        ("suggest", "suggestions", {"ingredients": ["apple", "2 tbsp Cocoa"]}),
        ("suggest", "suggestions", {"ingredients": "butter", "diet": "vegan", "without": ["onion"], "top": 10**30}),
        ("suggest", "suggestions", {"ingredients": ["tomato"], "together": True, "top": 3, "adventurous": 0.5}),
        ("substitute", "substitutes", {"ingredient": "butter", "recipe": ["egg", "apple"], "diet": ["dairy-free"]}),
        ("adapt", "changes", {"ingredients": ["flour", "2 eggs", "butter"], "diet": "vegan"}),
        ("balance", "needs", {"ingredients": ["pork", "cream", "butter", "potato"]}),
        ("odd_one_out", "fits", {"ingredients": ["apple", "cinnamon", "garlic"]}),
    ],
)
def test_advice_is_the_librarys(client, chef, route, key, question):
    answer = both_ways(client, route, question)
    assert answer[key] and answer == as_served(getattr(chef, route)(**question), key)


def test_explanation_is_the_librarys(client, chef):
    question = {"ingredients": ["apple", "butter"], "candidate": "cinnamon", "adventurous": 0.25}
    assert both_ways(client, "explain", question) == as_served(chef.explain(**question))


def test_mappings_in_an_address(client, chef):
    answer = client.get("/api/suggest?ingredients=pork&only=category=fruit&only=category=herb&weights=molecules=2.5")
    question = {"ingredients": ["pork"], "only": {"category": ["fruit", "herb"]}, "weights": {"molecules": 2.5}}
    assert answer.json() == client.post("/api/suggest", json=question).json()
    assert answer.json() == as_served(chef.suggest(**question), "suggestions")


def test_match_splits_one_pasted_line_at_its_commas_and_several_only_at_their_ends(client):
    matches = both_ways(client, "match", {"text": "garlic, 2 tomatoes"})["matches"]
    assert [match["line"] for match in matches] == ["garlic", "2 tomatoes"]
    pasted = "2 ripe tomatoes, diced\r\n\r\n1 cup unobtainium\rgarlic, basil"
    matches = both_ways(client, "match", {"lines": ["3 Apples"], "text": pasted})["matches"]
    assert [match["ingredient"] for match in matches] == ["apple", "tomato", None, "garlic", "basil"]
    assert [match["line"] for match in matches[1::3]] == ["2 ripe tomatoes, diced", "garlic, basil"]


def test_similar(client, starter_run):
    answer = both_ways(client, "similar", {"name": "Apple", "top": 3})
    assert answer["query"]["label"] == "apple"
    assert answer["similar"] == [asdict(found) for found in Embeddings.load(starter_run).similar("apple", 3)]


def test_rate(serving, starter_run, rating_run):
    with serving(starter_run, rating_run) as client:
        answer = both_ways(client, "rate", {"ingredients": ["basil", "tomato"]})
    assert answer == as_served(Rater.load(rating_run).rate(["basil", "tomato"]))
    assert answer["effects"][0]["ingredient"] == "basil"


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("suggest", 422, "Give ingredients: it is required"),
        ("suggest?ingredient=apple", 422, "Did you mean 'ingredients'?"),
        ("suggest?ingredients=unobtainium", 400, "Unknown ingredient 'unobtainium'"),
        ("suggest?ingredients=%FF%00", 400, "names no food"),
        ("suggest?ingredients=apple&top=0", 422, "top: "),
        ("suggest?ingredients=apple&top=1&top=2", 400, "top only once"),
        ("suggest?ingredients=apple&top=21&together=true", 422, "20 at most"),
        ("suggest?ingredients=apple&diet=paleo", 400, "no diet 'paleo'"),
        ("suggest?ingredients=apple&adventurous=nan", 422, "adventurous: "),
        ("suggest?ingredients=apple&weights=molecules", 400, "PART=FACTOR"),
        ("suggest?ingredients=apple&weights=molecules=much", 422, "PART=FACTOR"),
        ("suggest?ingredients=apple&weights=molecules=inf", 400, "from 0 to 10"),
        ("suggest?" + "&ingredients=apple" * 501, 422, "Give 500 at most"),
        ("explain?ingredients=apple", 422, "Give candidate: it is required"),
        ("odd_one_out?ingredients=apple", 400, "three"),
        ("match", 400, "no line"),
        ("similar?name=apple&kind=planet", 400, "no kind 'planet'"),
        ("rate?ingredients=apple", 404, "--rating-run"),
    ],
    ids=lambda value: str(value)[:60],
)
def test_bad_addresses(client, address, status, cause):
    answer = client.get(f"/api/{address}")
    assert answer.status_code == status and cause in answer.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe\x00",
        b"[" * 100_000,
        b'{"ingredients": []}',
        b'{"ingredients": [1]}',
        b'{"ingredients": ["\\ud800"]}',
        b'{"\\ud800": 1}',
        b'{"ingredients": ["apple"], "weights": {"habit": NaN}}',
        b'{"ingredients": ["apple"], "only": {"category": 3}}',
        b'{"ingredients": ["%s"]}' % (b"a" * 1001),
    ],
    ids=lambda body: repr(body[:40]),
)
def test_bad_bodies(client, body):
    answer = client.post("/api/suggest", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code in (400, 422) and isinstance(answer.json()["detail"], str)


def test_a_form_is_told_to_be_json(client):
    assert "application/json" in client.post("/api/suggest", data={"ingredients": "apple"}).json()["detail"]


def test_openapi_describes_the_public_routes_only(client):
    document = client.get("/openapi.json").json()
    assert {path: set(methods) for path, methods in document["paths"].items()} == {
        f"/api/{route}": {"get", "post"} for route in ROUTES
    }
    assert {"ingredients", "diet"} < {each["name"] for each in document["paths"]["/api/suggest"]["get"]["parameters"]}
    assert "reason" in document["components"]["schemas"]["Suggestion"]["properties"]
    assert client.get("/docs").status_code == 404
