"""`mirepoix mcp`, through the SDK's own client."""

import asyncio
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from recommender import Recommender

CALLS = {
    "suggest": {"ingredients": ["miso", "aubergine", "butter"], "diet": "vegan", "top": 3},
    "explain": {"ingredients": ["apple"], "candidate": "cinnamon"},
    "substitute": {"ingredient": "egg", "recipe": ["flour", "sugar"], "diet": "vegan"},
    "adapt": {"ingredients": ["flour", "2 eggs"], "diet": "vegan"},
    "balance": {"ingredients": ["pork", "cream", "cheese", "potato"]},
    "match": {"lines": ["2 ripe tomatoes"]},
    "query": {"sparql": "SELECT ?name { ingredient:yuzu rdfs:label ?name }"},
}
MISTAKES = {
    "Did you mean 'ingredients'": ("suggest", {"ingredient": "apple"}),
    "set skip_unknown": ("suggest", {"ingredients": ["apple", "zzyzx"]}),
    "Did you mean 'suggest'": ("sugest", {}),
    "read-only": ("query", {"sparql": "DELETE WHERE { ?s ?p ?o }"}),
}


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    command = str(Path(sys.executable).with_name("mirepoix"))

    async def talk():
        async with Client(
            StdioServerParameters(command=command, args=["mcp"], cwd=tmp_path_factory.mktemp("empty"))
        ) as client:
            answers = {name: await client.call_tool(name, arguments) for name, arguments in CALLS.items()}
            errors = {remedy: await client.call_tool(*call) for remedy, call in MISTAKES.items()}
            return (await client.list_tools()).tools, answers, errors

    return asyncio.run(talk())


def test_the_tools_are_typed_and_read_only(session):
    assert [tool.name for tool in session[0]] == list(CALLS)
    assert all(tool.annotations.read_only_hint and tool.output_schema and tool.description for tool in session[0])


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
