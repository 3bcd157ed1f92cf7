"""The English terms that the engine and the terminal share with the module. They are kept in its language files."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

MANIFEST = "module.json"


def module_folder() -> Traversable:
    """The module's folder: inside the package in a wheel and in the browser's engine, and beside it in a checkout."""
    package = files("bridge")
    inside = package / "bundled" / "foundry-module"
    return inside if inside.is_dir() else package / ".." / "foundry-module"


def english_files() -> list[str]:
    """The paths, within the module, of the English files that Foundry loads under every game system."""
    languages = json.loads((module_folder() / MANIFEST).read_bytes())["languages"]
    return [entry["path"] for entry in languages if entry["lang"] == "en" and "system" not in entry]


def _flattened(texts: dict[str, Any], path: str = "") -> Iterator[tuple[str, str]]:
    for key, value in texts.items():
        yield from _flattened(value, f"{path}{key}.") if isinstance(value, dict) else [(path + key, value)]


@cache
def terms() -> dict[str, str]:
    """All of them, by their dotted keys under `DPS`.

    >>> terms()["band.out"]
    'out of range'
    """
    contents = (json.loads((module_folder() / path).read_bytes())["DPS"] for path in english_files())
    return {key: text for content in contents for key, text in _flattened(content)}
