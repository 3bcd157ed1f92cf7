"""A live scene: its documents by id, read from and written to Foundry's form."""

from typing import Any

from pydantic import TypeAdapter, ValidationError

from bridge.errors import Refusal
from bridge.inputs import limits
from bridge.inputs.mistakes import refusal_of
from bridge.inputs.models import Json
from bridge.scene import documents, upgrade
from bridge.scene.documents import (
    KINDS,
    AmbientLight,
    Document,
    Kind,
    Level,
    Many,
    Region,
    Settings,
    Template,
    Tile,
    Token,
    Wall,
)

DEFAULT_FOUNDRY = 13
_DUMPED_AT_ONCE = 1000  # no other thread runs during one call into pydantic

_STORED: dict[Kind, Any] = {
    "token": documents.StoredToken,
    "wall": documents.StoredWall,
    "light": documents.StoredLight,
    "region": documents.StoredRegion,
    "level": documents.StoredLevel,
    "tile": documents.StoredTile,
    "template": documents.StoredTemplate,
}
_ONE: dict[str, TypeAdapter[Any]] = {kind: TypeAdapter(stored) for kind, stored in _STORED.items()}
_ONE["scene"] = TypeAdapter(documents.StoredSettings)
_ALL: dict[Kind, TypeAdapter[Any]] = {kind: TypeAdapter(Many[stored]) for kind, stored in _STORED.items()}  # type: ignore[valid-type]


def _validated(adapter: TypeAdapter[Any], data: object, within: str) -> Any:
    try:
        return adapter.validate_python(data)
    except ValidationError as error:
        raise refusal_of(error, within) from None


def read_document(kind: str, data: object, within: str = "doc") -> Any:
    """A document of this kind, or the settings for kind "scene"."""
    return _validated(_ONE[kind], data, within)


def _dumped(adapter: TypeAdapter[Any], value: object) -> Any:
    return adapter.dump_python(value, by_alias=True, exclude_defaults=True)


def write_document(kind: str, doc: Document) -> Json:
    """Foundry's form of what the engine reads, without default values."""
    stored: Json = _dumped(_ONE[kind], doc)
    return stored


def _check_count(kind: Kind, count: int, within: str) -> None:
    if count > limits.DOCUMENTS[kind]:
        raise Refusal(
            f"{within}: {count:,} {kind}s are more than the limit of {limits.DOCUMENTS[kind]:,}",
            "limit",
            cause="tooLong",
            field=within,
            bound=limits.DOCUMENTS[kind],
            particulars={"case": "tooMany"},
        )


class Scene:
    """A scene's own fields and its documents. `diagonals` is the world's rule, which no scene stores."""

    def __init__(self, data: Json, diagonals: int = 0, foundry: int | None = None) -> None:
        for name, is_kept in upgrade.IS_KEPT.items():
            given = data.get(f"{name}s")
            data = data | {f"{name}s": list(filter(is_kept, given if isinstance(given, list | tuple) else ()))}
        for kind in KINDS:
            if isinstance(listed := data.get(f"{kind}s"), list):
                _check_count(kind, len(listed), f"scene.{kind}s")
        self.settings: Settings = read_document("scene", data, "scene")
        if not self.settings.id:
            raise Refusal("scene._id: is missing")
        self.diagonals = diagonals
        major = self.settings.stats.core_version.partition(".")[0][:3]
        stamp = int(major) if major.isdecimal() else 0
        #: The running version. Version 9 had no stamp of its own: the upgrade supplies it.
        self.foundry = foundry or (stamp if 9 < stamp < 100 else DEFAULT_FOUNDRY)
        #: The version that stored the scene, where that is known.
        self.format = stamp or None

        self.tokens: dict[str, Token] = {}
        self.walls: dict[str, Wall] = {}
        self.lights: dict[str, AmbientLight] = {}
        self.regions: dict[str, Region] = {}
        self.levels: dict[str, Level] = {}
        self.tiles: dict[str, Tile] = {}
        self.templates: dict[str, Template] = {}
        for kind in KINDS:
            by_id = self.collection(kind)
            listed = data.get(f"{kind}s")
            for place, doc in enumerate(_validated(_ALL[kind], () if listed is None else listed, f"scene.{kind}s")):
                while not doc.id or doc.id in by_id:  # hand-made and merged files: keep every document
                    doc.id = f"{doc.id[:100] or kind}#{place}"
                    place += 1
                by_id[doc.id] = doc

    def collection(self, kind: Kind) -> dict[str, Any]:
        by_id: dict[str, Any] = getattr(self, f"{kind}s")
        return by_id

    def put(self, kind: Kind, doc: Document) -> Document | None:
        """Store a document and return the one that it replaces."""
        if not doc.id:
            raise Refusal("doc._id: is missing")
        by_id = self.collection(kind)
        old: Document | None = by_id.get(doc.id)
        if old is None:
            _check_count(kind, len(by_id) + 1, "doc")
        by_id[doc.id] = doc
        return old

    def configure(self, settings: Settings) -> None:
        """Replace the scene's own fields. Its id and the version that stored it stay."""
        settings.id, settings.stats = self.settings.id, self.settings.stats
        self.settings = settings

    def message(self) -> Json:
        """The `scene` message that loads this scene as it is now."""
        stored = write_document("scene", self.settings)
        for kind in KINDS:
            docs = tuple(self.collection(kind).values())
            batches = (docs[start : start + _DUMPED_AT_ONCE] for start in range(0, len(docs), _DUMPED_AT_ONCE))
            stored[f"{kind}s"] = [doc for batch in batches for doc in _dumped(_ALL[kind], batch)]
        if not self.templates:  # most scenes have none
            del stored["templates"]
        return {"type": "scene", "scene": stored, "diagonals": self.diagonals, "foundry": self.foundry}
