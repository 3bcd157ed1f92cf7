"""A scene's background picture: where the scene says that it is, and reading it from Foundry's data folder."""

from base64 import b64decode
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import unquote

from bridge.errors import Refusal, one_of, quoted
from bridge.inputs import files, limits
from bridge.inputs.models import Json

PICTURE_SUFFIXES = (".webp", ".png", ".jpg", ".jpeg", ".gif", ".avif", ".bmp", ".svg")
_SVG = "image/svg+xml"
#: How Foundry 14 lays a level's pictures on the map, unless a GM has changed that.
_AS_USUAL = {"offsetX": 0, "offsetY": 0, "scaleX": 1, "scaleY": 1, "rotation": 0, "fit": "fill"}


@dataclass(slots=True, frozen=True)
class Image:
    content: bytes
    media_type: str


def _verified(content: bytes) -> Image:
    import PIL.Image  # here, since most commands read no picture

    PIL.Image.MAX_IMAGE_PIXELS = None  # maps are large, and none is decoded here
    try:
        with PIL.Image.open(BytesIO(content), formats=("WEBP", "PNG", "JPEG", "GIF", "AVIF", "BMP")) as picture:
            picture.verify()
            return Image(content, picture.get_format_mimetype() or "")
    except (OSError, SyntaxError, ValueError):
        raise Refusal("is damaged, or is no picture; copy or export it again") from None


def read_image(path: Path) -> Image:
    if path.suffix.casefold() not in PICTURE_SUFFIXES:
        raise Refusal(f"is no picture that a browser shows; use {one_of(PICTURE_SUFFIXES)}")
    content = files.read_bytes(path, limits.PICTURE_BYTES)
    return Image(content, _SVG) if path.suffix.casefold() == ".svg" else _verified(content)


def decoded_image(text: str, media_type: str) -> Image:
    """Return the picture in a file's base64 text or data URL."""
    try:
        content = b64decode(text.rpartition(",")[2])
        return Image(content, _SVG) if media_type == _SVG else _verified(content)
    except (ValueError, Refusal):
        raise Refusal("The picture in the file is damaged") from None


def _part(data: Any, key: str) -> Json:
    part = data.get(key) if isinstance(data, dict) else None
    return part if isinstance(part, dict) else {}


def _level_in(scene: Json, level: str) -> Json:
    levels = scene.get("levels")
    listed = levels if isinstance(levels, list) else []
    return next((one for one in listed if isinstance(one, dict) and one.get("_id") == level), {})


def source_of(scene: Json, level: str) -> str:
    """Return the path of the background as Foundry stores it: 14 on each level, 10 to 13 on the scene, 9 as `img`."""
    holder = _level_in(scene, level) or scene
    return str(_part(holder, "background").get("src") or holder.get("img") or "")


def is_displaced(scene: Json, level: str) -> bool:
    textures = _part(_level_in(scene, level), "textures")
    return any(textures.get(key, usual) != usual for key, usual in _AS_USUAL.items())


def image_in(folder: Path | None, source: str) -> Image:
    """Return a picture of Foundry's data folder. Nothing outside that folder is opened."""
    relative = PureWindowsPath(unquote(source.partition("?")[0]))
    named = f"The background {quoted(relative.as_posix())}"
    if source.startswith(("http:", "https:", "//")):
        raise Refusal(f"{named} is on the network, from which nothing is loaded")
    if relative.suffix.casefold() not in PICTURE_SUFFIXES:
        raise Refusal(f"{named} is a video, or another file that cannot be shown")
    if folder is None:
        raise Refusal(f"{named} needs Foundry's data folder, which was not found; name it with --data")
    parts = relative.parts[1:] if relative.anchor else relative.parts
    try:
        is_plain = not relative.drive and not any(":" in part for part in parts)
        if is_plain and (path := folder.joinpath(*parts).resolve()).is_relative_to(folder.resolve()):
            return read_image(path)
    except FileNotFoundError:
        raise Refusal(f"{named} is not in {folder}; --data names another folder") from None
    except (OSError, ValueError, RuntimeError, Refusal) as error:
        raise Refusal(f"{named} cannot be read ({getattr(error, 'strerror', None) or error})") from None
    raise Refusal(f"{named} lies outside Foundry's data folder, and is not read")
