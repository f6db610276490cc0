"""Prints reference.md from the public classes and functions."""

import inspect
from collections.abc import Iterator
from typing import Any

import kg
import pipelines
import recommender


def entry(name: str, item: Any) -> Iterator[str]:
    if callable(item):
        signature = inspect.signature(item)
        parameters = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
        name += str(inspect.Signature([each for each in parameters if each.name != "self"]))
    about = (inspect.getdoc(item) or "").replace(":\n    ", ": ")
    yield f"### `{name}`\n\n{about}".rstrip()


def sections() -> Iterator[str]:
    yield "# Python reference\n\nMade from the docstrings. Every other name is internal."
    public = {name: getattr(package, name) for package in (kg, recommender, pipelines) for name in package.__all__}
    for name, item in public.items():
        yield f"## {item.__module__.partition('.')[0]}.{name}"
        if not inspect.isclass(item):
            yield from entry(name, item)
            continue
        yield inspect.getdoc(item) or ""
        for member in (name for each in item.__mro__ if each.__module__ != "builtins" for name in vars(each)):
            if not member.startswith("_") and inspect.getdoc(getattr(item, member)):
                yield from entry(member, getattr(item, member))


if __name__ == "__main__":
    print("\n\n".join(sections()))
