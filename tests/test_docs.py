"""The docs' examples run, and their links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from pipelines.cli import app
from recommender.questions.catalogue import QUESTIONS

ROOT = Path(__file__).parents[1]
QUESTION_NAMES = {question.method() for question in QUESTIONS}
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def examples(page, language):
    """Each block of code, with the lines of the text block straight after it, which shows what it prints."""
    pattern = rf"```{language}\n((?:(?!```).)*)```(?:\n\n```text\n(.*?)```)?"
    found = re.findall(pattern, (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    return [(code, shown.splitlines()) for code, shown in found]


def assert_shows(printed, shown):
    assert printed and " ".join(" ".join(shown).split()) in " ".join(printed.replace("─", "").split())


@pytest.mark.parametrize("page", ["tutorials", "suggestions", "amounts"])
def test_the_python_prints_what_is_shown(page, capsys):
    for code, shown in examples(f"docs/{page}.md", "python"):
        exec(code, {})
        assert_shows(capsys.readouterr().out, shown)


def asks_the_larder(words):
    has_no_file = not any(re.search(r"\.(txt|csv|xlsx|json)$|^(runs/|--run$|[<>|]$)", word) for word in words)
    return words[:1] == ["mirepoix"] and words[1].replace("-", "_") in QUESTION_NAMES and has_no_file


@pytest.mark.parametrize("page", ["tutorials", "suggestions", "fixing", "amounts", "balance", "diets", "names"])
def test_the_commands_for_the_larder_print_what_is_shown(page):
    asked = 0
    for code, shown in examples(f"docs/{page}.md", "sh"):
        commands = filter(asks_the_larder, (shlex.split(line, comments=True) for line in code.splitlines()))
        printed = [CliRunner().invoke(app, words[1:], catch_exceptions=False).stdout for words in commands]
        if printed:
            assert all(printed)
            assert_shows("".join(printed), shown)
        asked += len(printed)
    assert asked


def test_the_readme_shows_what_is_printed():
    for example in blocks("README.md", "console")[0].split("\n\n"):
        command, *shown = example.splitlines()
        printed = CliRunner().invoke(app, shlex.split(command)[2:], catch_exceptions=False).stdout
        assert [line.split() for line in printed.splitlines() if "─" not in line] == [line.split() for line in shown]


def test_the_reference_is_that_of_the_docstrings():
    made = subprocess.check_output([sys.executable, "-X", "utf8", ROOT / "docs" / "reference.py"], encoding="utf-8")
    assert made == (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
