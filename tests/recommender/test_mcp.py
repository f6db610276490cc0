"""`mirepoix mcp`, through the SDK's own client."""

import asyncio
import json
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from mcp.shared.exceptions import MCPError

from recommender import Recommender
from recommender.mcp.tools import compact

CALLS = {
    "suggest": {"ingredients": ["miso", "aubergine", "butter"], "diet": "vegan", "top": 3},
    "explain": {"ingredients": ["apple"], "candidate": "cinnamon"},
    "substitute": {"ingredient": "egg", "recipe": ["flour", "sugar"], "diet": "vegan"},
    "adapt": {"ingredients": ["flour", "2 eggs"], "diet": "vegan"},
    "balance": {"ingredients": ["pork", "cream", "cheese", "potato"]},
    "odd_one_out": {"ingredients": ["tomato", "basil", "garlic", "vanilla"]},
    "read": {"ingredients": ["2 eggs", "100 g flour"]},
    "describe": {"ingredient": "yuzu"},
    "ideas": {"ingredients": ["lamb", "apricot"]},
    "allergens": {"ingredients": ["2 eggs", "100 g flour"]},
    "nutrition": {"ingredients": ["2 eggs", "100 g flour"], "servings": 2},
    "cost": {"ingredients": ["3 eggs"], "prices": "ingredient,price,unit\negg,3.00,dozen"},
    "scale": {"ingredients": ["2 eggs"], "factor": 2},
    "how_much": {"ingredient": "salt", "ingredients": ["500 g flour", "320 ml water"]},
    "match": {"lines": ["2 ripe tomatoes"]},
    "query": {"sparql": "SELECT ?name { ingredient:yuzu rdfs:label ?name }"},
}
MISTAKES = {
    "Did you mean 'ingredients'": ("suggest", {"ingredient": "apple"}),
    "set skip_unknown": ("suggest", {"ingredients": ["apple", "zzyzx"]}),
    "50 at most": ("suggest", {"ingredients": "apple", "top": 5000}),
    "is not JSON": ("adapt", {"ingredients": "['flour', '2 eggs']", "diet": "vegan"}),
    "read-only": ("query", {"sparql": "DELETE WHERE { ?s ?p ?o }"}),
}


def as_some_hosts_send(arguments):
    """Lists as JSON strings, and null for an argument that was not given."""
    sent = {name: json.dumps(value) if isinstance(value, list) else value for name, value in arguments.items()}
    return {"without": None} | sent if "diet" in sent else sent


def keywords(schema):
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", []), *filter(None, [schema.get("items")])]
    return set(schema).union(*map(keywords, inner))


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    command = str(Path(sys.executable).with_name("mirepoix"))

    async def talk():
        async with Client(
            StdioServerParameters(command=command, args=["mcp"], cwd=tmp_path_factory.mktemp("empty"))
        ) as client:
            answers = {name: await client.call_tool(name, arguments) for name, arguments in CALLS.items()}
            errors = {remedy: await client.call_tool(*call) for remedy, call in MISTAKES.items()}
            with pytest.raises(MCPError, match="Did you mean 'suggest'"):
                await client.call_tool("sugest", {})
            as_text = {name: await client.call_tool(name, as_some_hosts_send(CALLS[name])) for name in CALLS}
            return (await client.list_tools()).tools, answers, errors, as_text

    return asyncio.run(talk())


def test_every_question_is_a_read_only_tool_that_answers(session):
    assert {tool.name for tool in session[0]} == set(CALLS)
    assert all(tool.annotations.read_only_hint and tool.description for tool in session[0])
    assert all(answer.structured_content["run"] == "larder" for answer in session[1].values())


def test_the_schemas_are_small_and_keep_to_what_every_host_takes(session):
    used = set().union(*(keywords(tool.input_schema) for tool in session[0]))
    assert used <= {"type", "properties", "required", "items", "enum", "anyOf", "description"}
    assert sum(len(tool.model_dump_json(exclude_none=True)) for tool in session[0]) < 28_000


def test_a_list_as_text_and_null_change_no_answer(session):
    for name, answer in session[1].items():
        assert session[3][name].structured_content == answer.structured_content


def test_a_number_that_json_lacks_is_null():
    assert compact({"row": (float("nan"), float("inf"), 1 / 3)}) == {"row": [None, None, 0.333]}


def test_an_answer_is_the_librarys_and_carries_its_warnings(session):
    answers = {name: answer.structured_content for name, answer in session[1].items()}
    expected = Recommender.load().suggest(**CALLS["suggest"])
    assert [item["reason"] for item in answers["suggest"]["suggestions"]] == [item.reason for item in expected]
    assert "butter, which is not vegan" in answers["suggest"]["warnings"][0]
    assert answers["query"]["rows"] == [["yuzu"]] and answers["balance"]["needs"][0]["taste"] == "sour"
    assert all("no allergy guarantee" in answer["disclaimer"] for answer in answers.values())


def test_an_error_says_how_to_mend_the_call(session):
    for remedy, answer in session[2].items():
        assert answer.is_error and remedy in answer.content[0].text
