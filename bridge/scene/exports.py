"""The scenes in a file: an export, a `.db` pack, an adventure, or a Universal VTT map."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path

from bridge.errors import Refusal
from bridge.inputs import files, limits
from bridge.inputs.models import Json
from bridge.scene import universal_vtt
from bridge.scene.backgrounds import PICTURE_SUFFIXES
from bridge.scene.json_stream import Allowance, JsonStream, NotJson

YAML_SUFFIXES = (".yml", ".yaml")
_EXPORT = "right-click the scene in Foundry and choose Export Data"
_SIGNS = {"grid": dict | int | float, "gridType": int, "walls": list, "lights": list, "tokens": list}
#: A system's manifest has a grid too.
_OF_A_MANIFEST = {"compatibility", "minimumCoreVersion", "esmodules"}
#: The lists of documents in an adventure or an exported compendium. They are never held whole.
_COLLECTIONS = {"scenes", "entries", "documents", "items", "actors", "journal", "tables", "macros", "cards"}
#: Deep enough for a list of adventures in an exported compendium.
_DEEPEST = 5
_MOST_DAMAGE = 20  # lines of a pack
#: The module Compendium Folders stores each of its folders as an empty scene of this name.
_FOLDER_MARK = "#[CF_tempEntity]"


class NoScene(Refusal):
    """The file can be read, and is something else."""


@dataclass(slots=True)
class StoredScene:
    #: Its place among the scenes of its file.
    number: int
    #: All that the file has of it.
    data: Json
    #: In base64, where the file holds its picture.
    picture: str = ""

    @property
    def name(self) -> str:
        return str(self.data.get("name") or "")[: limits.TEXT]

    @property
    def id(self) -> str:
        return str(self.data.get("_id") or "")[: limits.ID]

    @property
    def with_id(self) -> Json:
        """The scene as the engine takes it. An export has no id."""
        return self.data if self.data.get("_id") else self.data | {"_id": "scene"}


def is_level_db(path: Path) -> bool:
    """Tell whether a path is a pack of Foundry 11 or later, or one of its files."""
    is_a_part = path.suffix in (".ldb", ".log") or path.name.startswith(("MANIFEST-", "CURRENT", "LOCK", "LOG"))
    return path.suffix == ".ldb" or ((path.parent if is_a_part else path) / "CURRENT").is_file()


def refuse_unreadable(path: Path) -> None:
    """Give the remedy for the two forms of a pack that are not read, and for a picture."""
    if is_level_db(path):
        raise Refusal(f"is a compendium pack in LevelDB, which cannot be read; import what you want, then {_EXPORT}")
    if path.suffix.casefold() in YAML_SUFFIXES:
        raise Refusal(f"is YAML, which cannot be read; unpack its pack as JSON, or import that pack, then {_EXPORT}")
    if path.suffix.casefold() in PICTURE_SUFFIXES and path.is_file():
        raise Refusal("is a picture, not a scene; lay it under one with --picture, or with Picture… in the sandbox")


def _is_scene(data: Json) -> bool:
    has_a_sign = any(isinstance(data.get(key), kind) for key, kind in _SIGNS.items())
    return has_a_sign and not data.keys() & _OF_A_MANIFEST and data.get("name") != _FOLDER_MARK


class SceneFile:
    """Gives a file's scenes one by one, and holds none of them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        #: The numbers of the scenes that a later line of a pack has replaced or deleted. Whole once all are read.
        self.outdated: set[int] = set()
        #: What is wrong with the lines of a pack that were passed over.
        self.damage: list[str] = []
        self._count = 0

    def _in_object(self, stream: JsonStream, depth: int) -> Generator[StoredScene, None, object]:
        """Yield the scene that comes next, or the scenes inside what comes next. Return its id."""
        data: Json = {}
        allowance = Allowance()
        for key in stream.keys(allowance):
            if key in _COLLECTIONS and stream.peek() == "[":
                yield from self._in_value(stream, depth + 1)
            else:
                data[key] = stream.value(Allowance(limits.PICTURE_BYTES * 4 // 3) if key == "image" else allowance)
        if universal_vtt.is_map(data):
            self._count += 1
            yield StoredScene(self._count, universal_vtt.scene_of(data, self.path.stem), str(data.get("image") or ""))
        elif _is_scene(data):
            limits.check_nesting(data)
            self._count += 1
            yield StoredScene(self._count, data)
        return data.get("_id")

    def _in_value(self, stream: JsonStream, depth: int) -> Generator[StoredScene, None, object]:
        opening = stream.peek() if depth <= _DEEPEST else ""
        if opening == "{":
            return (yield from self._in_object(stream, depth))
        if opening == "[":
            for _ in stream.elements():
                yield from self._in_value(stream, depth + 1)
        else:
            stream.value(Allowance())
        return None

    def _pass_over(self, fault: Refusal, *, is_a_pack: bool) -> None:
        """Note a pack's faulty line. In any other file, a fault ends the reading."""
        if is_a_pack and len(self.damage) < _MOST_DAMAGE:
            self.damage.append(f"is damaged ({fault})")
        elif isinstance(fault, NotJson):
            what = "is damaged" if self._count else "is not a Foundry scene"
            raise Refusal(f"{what}, since it is not valid JSON ({fault})") from None
        else:
            raise fault

    def __iter__(self) -> Iterator[StoredScene]:
        """Before Foundry 11, a pack has a document on each line, and a later line of the same id takes its place."""
        refuse_unreadable(self.path)
        stream = JsonStream(files.read_pieces(self.path, limits.MESSAGE_BYTES))
        by_document: dict[str, range] = {}
        is_a_pack = self.path.suffix.casefold() == ".db" and stream.peek() == "{"
        while stream.peek():
            first = self._count + 1
            try:
                document_id = yield from self._in_value(stream, 0)
            except Refusal as fault:
                self._pass_over(fault, is_a_pack=is_a_pack)
                stream.skip_line()
                continue
            if isinstance(document_id, str):
                self.outdated.update(by_document.pop(document_id, ()))
                by_document |= {document_id: range(first, self._count + 1)} if self._count >= first else {}
        if self._count == len(self.outdated) and not self.damage:
            raise NoScene(f"is not a Foundry scene, and holds none; {_EXPORT}")
