"""Opening a user's file, gzipped or not, within a limit on its size: as bytes, text, lines or JSON."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

from kg.errors import MirepoixError
from kg.inputs import limits


def suffix(path: Path) -> str:
    """The extension that tells the format: ".csv" for "Ours.CSV.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise MirepoixError(
            f"{name} holds more than {limit // limits.MB:,} MB unpacked, the limit for its format. "
            "Split it, or leave out what is not needed."
        )


@contextmanager
def open_bytes(path: Path, limit: int) -> Iterator[IO[bytes]]:
    """The file's unpacked content. Its size is checked before any of it is handed over."""
    if not path.is_file():
        raise MirepoixError(f"{path} {'is not a file' if path.exists() else 'does not exist'}. Check the path.")
    try:
        check_size(path.name, path.stat().st_size, limit)
        with path.open("rb") as stream:
            if not stream.peek(2).startswith(b"\x1f\x8b"):
                yield stream
                return
            with gzip.open(stream) as unpacked:
                check_size(path.name, unpacked.seek(limit + 1), limit)
                unpacked.seek(0)
                yield cast(IO[bytes], unpacked)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise MirepoixError(f"{path.name} is a damaged or unfinished gzip file. Copy or pack it again.") from None
    except OSError as error:
        raise MirepoixError(f"Cannot read {path}: {error.strerror}. Check the file and its permissions.") from None


@contextmanager
def open_text(path: Path, encoding: str, limit: int) -> Iterator[IO[str]]:
    try:
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
        "".encode(codec)
    except (LookupError, ValueError):
        raise MirepoixError(f"--encoding {encoding!r} is unknown. Try utf-8, cp1252 or utf-16.") from None
    try:
        with open_bytes(path, limit) as stream, io.TextIOWrapper(stream, codec) as text:
            yield text
    except UnicodeError:
        raise MirepoixError(
            f"{path.name} is not {codec.removesuffix('-sig').upper()} text. Save it as UTF-8, or name its encoding, "
            "such as --encoding cp1252 or --encoding utf-16."
        ) from None


def text_lines(path: Path, encoding: str) -> Iterator[str]:
    """Stream the lines of a file, each ending in one line feed with no spaces before it."""
    with open_text(path, encoding, limits.TABLE_BYTES) as text:
        for number, line in enumerate(iter(lambda: text.readline(limits.LINE_CHARACTERS + 1), ""), 1):
            if len(line) > limits.LINE_CHARACTERS:
                raise MirepoixError(
                    f"{path.name}, line {number} is longer than the limit of {limits.LINE_CHARACTERS:,} characters. "
                    "Check that the file's extension tells its format."
                )
            yield line.rstrip(" \n") + "\n"


JSON_SUFFIXES = (".json", ".jsonld", ".jsonl", ".ndjson", ".paprikarecipe", ".melarecipe")
_CONTENT = re.compile(r"\S")


def json_documents(path: Path, encoding: str, number: Callable[[str], Any] | None = None) -> Iterator[tuple[int, Any]]:
    """Each JSON value in the file, with the line on which it starts. `number` reads the text of a number."""
    with open_text(path, encoding, limits.DOCUMENT_BYTES) as stream:
        text = stream.read()
    yield from json_values(text, path.name, number)


def json_values(text: str, name: str, number: Callable[[str], Any] | None = None) -> Iterator[tuple[int, Any]]:
    if text.count("{") + text.count("[") > limits.ROWS or text.count(",") > 8 * limits.ROWS:
        raise MirepoixError(
            f"{name} holds more than the limit of {limits.ROWS:,} objects and lists, or {8 * limits.ROWS:,} values. "
            "Split it, or leave out what is not needed."
        )
    decoder = json.JSONDecoder(parse_float=number, parse_int=number, parse_constant=lambda _: None, strict=False)
    line, start, end = 1, 0, 0
    while content := _CONTENT.search(text, end):
        line, start = line + text.count("\n", start, content.start()), content.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except RecursionError:
            raise too_deep(name) from None
        except ValueError as error:
            hint = "Try --encoding utf-16-le." if "\0" in text[:4] else "Mend it there, or export it again."
            raise MirepoixError(f"{name} is not valid JSON ({error}). {hint}") from None
        check_nesting(value, name)
        yield line, value


def too_deep(name: str) -> MirepoixError:
    return MirepoixError(f"{name} is nested deeper than the limit of {limits.NESTING} levels. Export it flatter.")


def check_nesting(value: Any, name: str) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limits.NESTING):
        if not level:
            return
        children = (child for node in level for child in (node.values() if isinstance(node, dict) else node))
        level = [child for child in children if isinstance(child, (dict, list))]
    if level:
        raise too_deep(name)
