"""A scene file, as Foundry exports it or as a pack holds it."""

import json
from contextlib import suppress
from pathlib import Path

from bridge.errors import Refusal
from bridge.inputs import files, limits
from bridge.inputs.models import Json

_SIGNS = {"grid", "gridType", "walls", "lights", "tokens"}
_EXPORT = "right-click the scene in Foundry and choose Export Data"


def _what_else(data: object) -> str | None:
    """What a file is, if it is something that GMs take for a scene."""
    if isinstance(data, list) and data and isinstance(data[0], dict) and data[0].keys() & _SIGNS:
        return f"a pack of scenes, not one scene; import the one you want, then {_EXPORT}"
    if not isinstance(data, dict):
        return None
    if "resolution" in data and data.keys() & {"line_of_sight", "portals", "format"}:
        return f"a Universal VTT map, not a Foundry scene; import it with a module for such maps, then {_EXPORT}"
    if isinstance(data.get("scenes"), list):
        return f"a whole adventure, not one scene; import it, then {_EXPORT}"
    if isinstance(entries := data.get("entries") or data.get("items") or data.get("documents"), list) and _what_else(
        entries
    ):
        return _what_else(entries)
    return None


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        with suppress(ValueError):  # before Foundry 11, a pack is a file with one document on each line
            first = json.loads(text[: error.pos])
            if kind := _what_else(first) or _what_else([first]):
                raise Refusal(f"is {kind}") from None
        raise Refusal(f"is not a Foundry scene, since it is not one piece of JSON ({error})") from None
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:
        raise Refusal(f"is not a Foundry scene ({error})") from None


def read_scene(path: Path) -> Json:
    """The scene in a file, with an id."""
    if path.suffix == ".ldb" or (path / "CURRENT").is_file():
        raise Refusal(f"is a compendium pack, not one scene; import the one you want, then {_EXPORT}")
    text = files.read_text(path, limits.MESSAGE_BYTES)
    limits.count_brackets(text.encode())
    data = _parsed(text)
    if kind := _what_else(data):
        raise Refusal(f"is {kind}")
    if not isinstance(data, dict) or not data.keys() & _SIGNS:
        raise Refusal(f"is not a Foundry scene; {_EXPORT}")
    limits.check_nesting(data)
    return data if data.get("_id") else data | {"_id": "scene"}  # exports have no id
