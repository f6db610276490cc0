"""Tries the light install. `make test-light` runs it with that install's Python, which has no pytest."""

import asyncio
import json
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import urlopen

from mcp import Client, StdioServerParameters

MIREPOIX = str(Path(sys.executable).with_name("mirepoix"))
RECIPE = "Pancakes\nServes 2\n100 g flour\n2 eggs\n300 ml milk\n"


def command(*words, folder):
    return subprocess.run([MIREPOIX, *words], capture_output=True, text=True, cwd=folder)


def check_the_size():
    assert not find_spec("torch")
    files = (path for path in Path(sys.prefix).rglob("*") if path.is_file() and not path.is_symlink())
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    assert megabytes < 400, megabytes


def check_the_commands(folder):
    Path(folder, "pancakes.txt").write_text(RECIPE)
    Path(folder, "dishes.csv").write_text("title,ingredients\nToast,bread; butter\n")
    for question in ("explain apple cinnamon", "adapt pancakes.txt --diet vegan", "suggest --dishes dishes.csv"):
        done = command(*question.split(), folder=folder)
        assert done.returncode == 0 and done.stdout, done.stderr


def check_that_training_says_what_to_install(folder):
    done = command("full", folder=folder)
    assert done.returncode == 1 and "pip install ." in done.stderr and "Traceback" not in done.stderr, done.stderr


def check_the_page():
    with subprocess.Popen([MIREPOIX, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            query = urlencode({"query": "ASK { ?food a mp:Ingredient }"})
            for path in ("page/run", "page/map", "api/similar?name=apple", f"sparql?{query}"):
                assert json.load(urlopen(url + path)), path
        finally:
            server.terminate()


async def check_the_tools():
    async with Client(StdioServerParameters(command=MIREPOIX, args=["mcp"])) as client:
        answer = await client.call_tool("suggest", {"ingredients": RECIPE})
        assert answer.structured_content["suggestions"]


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        check_the_commands(scratch)
        check_that_training_says_what_to_install(scratch)
    check_the_page()
    asyncio.run(check_the_tools())
    check_the_size()
    print("The light install answers.")
