"""A scene's file with the edits that were made since it was read. All else in it stays as it is."""

from collections.abc import Mapping
from functools import cache
from typing import Any, cast

from pydantic import TypeAdapter

from bridge.inputs.models import Json
from bridge.scene.documents import KINDS, Document, Kind, Settings, Token
from bridge.scene.state import Scene, write_document
from bridge.scene.upgrade import IS_KEPT

_ID_LENGTH = 16


def numbered_id(kind: str, number: int) -> str:
    """Return an id of the sixteen letters and digits that Foundry asks for.

    >>> numbered_id("wall", 7)
    'wall000000000007'
    """
    return f"{kind}{number:0{_ID_LENGTH - len(kind)}d}"


@cache
def _adapter(document_type: type) -> TypeAdapter[Any]:
    return TypeAdapter(document_type)


def _in_full(doc: Document) -> Json:
    """Return all that the engine reads of a document, default values too."""
    fields: Json = _adapter(cast(type, type(doc))).dump_python(doc, mode="json", by_alias=True)
    return fields


def _patched(stored: Any, old: Any, new: Any) -> Any:
    """Return a stored value with what differs between two readings of it. None takes a field away."""
    if isinstance(old, dict) or isinstance(new, dict):
        old, new = old or {}, new or {}
        result = dict(stored if isinstance(stored, dict) else old)  # an old file may have this part under other names
        for key in (key for key in old | new if old.get(key) != new.get(key)):
            result[key] = _patched(result.get(key), old.get(key), new.get(key))
            if result[key] is None:
                del result[key]
        return result
    if all(isinstance(one, list) for one in (stored, old, new)) and len(stored) == len(old) == len(new):
        return [one if was == now else _patched(one, was, now) for one, was, now in zip(stored, old, new, strict=True)]
    return new


def _with_darkvision(modes: Any, wanted: list[Json]) -> Any:
    """Return a token's stored detection modes with another `basicSight`. Foundry 14 has them by id."""
    entries = [mode | {"enabled": True} for mode in wanted if mode["id"] == "basicSight"]
    if isinstance(modes, dict):
        others = {name: mode for name, mode in modes.items() if name != "basicSight"}
        return others | {mode.pop("id"): mode for mode in entries}
    return [mode for mode in modes or () if mode.get("id") != "basicSight"] + entries


def _rewritten_document(stored: Json, old: Document, new: Document) -> Json:
    was, now = _in_full(old), _in_full(new)
    as_stored = dict.fromkeys(("detectionModes", "threshold"))  # the engine reads only a part of these
    result: Json = _patched(stored, was | as_stored, now | as_stored)
    if isinstance(new, Token) and any(was[key] != now[key] for key in ("sight", "detectionModes")):
        result["detectionModes"] = _with_darkvision(stored.get("detectionModes"), now["detectionModes"])
    for key in ("light", "config"):  # before Foundry 12, a negative number makes a darkness source
        if isinstance(was.get(key), dict) and was[key]["negative"] and was[key] != now[key]:
            result[key] |= {name: now[key][name] for name in ("bright", "dim", "negative")}
            if not now[key]["negative"] and result[key].get("luminosity"):
                result[key]["luminosity"] = abs(result[key]["luminosity"])
    return result


def _rewritten_collection(
    kind: Kind, stored: list[Json], before: Scene, after: Scene, cut_from: Mapping[str, str]
) -> list[Json]:
    was, now = before.collection(kind), after.collection(kind)
    as_read, entries, docs = iter(was.values()), dict[str, Json](), []
    for entry in stored:
        if kind in IS_KEPT and not IS_KEPT[kind](entry):
            docs.append(entry)
            continue
        entries[(old := next(as_read)).id] = entry
        if new := now.get(old.id):
            docs.append(entry if new == old else _rewritten_document(entry, old, new))
    for added in sorted(now.keys() - was.keys()):
        if (whole := cut_from.get(added, "")) in entries:
            piece = _rewritten_document(entries[whole], was[whole], now[added])
            piece.pop("_key", None)  # in an unpacked compendium, it holds the other's id
            docs.append(piece)
        else:
            docs.append(write_document(kind, now[added]))
    return docs


def _with_environment(stored: Json, old: Settings, new: Settings) -> Json:
    if old.environment == new.environment:
        return stored
    if stored.get("environment") is None:  # Foundry 9 to 11
        light = new.environment.global_light
        threshold = light.darkness.max if light.darkness.max < 1 else None
        fields = {"darkness": new.environment.darkness_level, "globalLight": light.enabled}
        return stored | fields | {"globalLightThreshold": threshold}
    return stored | {"environment": _patched(stored["environment"], *(_in_full(s)["environment"] for s in (old, new)))}


def rewritten(stored: Json, scene: Scene, cut_from: Mapping[str, str]) -> Json:
    """Return a stored scene with the documents and the light that another has. `stored` is not changed.

    `cut_from` has, by the id of a new wall, that of the stored one whose other fields it gets.
    """
    before = Scene(stored | {"_id": scene.settings.id})
    result = dict(_with_environment(stored, before.settings, scene.settings))
    for kind in KINDS:
        if before.collection(kind) != scene.collection(kind):
            result[f"{kind}s"] = _rewritten_collection(kind, stored.get(f"{kind}s") or [], before, scene, cut_from)
    return result
