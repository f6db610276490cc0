"""The docs' examples run, and their links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from pipelines.cli import app

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["tutorials", "suggestions"])
def test_the_python_runs_and_prints(page, capsys):
    for code in blocks(f"docs/{page}.md", "python"):
        exec(code, {})
        assert capsys.readouterr().out


@pytest.mark.parametrize("page", ["tutorials", "suggestions", "fixing"])
def test_the_commands_for_the_larder_answer(page):
    lines = [line for block in blocks(f"docs/{page}.md", "sh") for line in block.splitlines()]
    commands = [
        shlex.split(line, comments=True) for line in lines if line.startswith("mirepoix") and "--run" not in line
    ]
    assert commands and all(CliRunner().invoke(app, words[1:], catch_exceptions=False).stdout for words in commands)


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
