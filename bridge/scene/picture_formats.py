"""Telling a picture by its content, and whether it is whole. A browser draws half a file without a word."""

from bridge.errors import Refusal

_SVG_STARTS_WITHIN = 2**16  # bytes


def _is_whole_avif(content: bytes) -> bool:
    """Its boxes follow each other, each with its length. 0 reaches to the end, and after 1 comes a longer number."""
    at = 0
    while at + 8 <= len(content):
        length, kind = int.from_bytes(content[at : at + 4]), content[at + 4 : at + 8]
        length = int.from_bytes(content[at + 8 : at + 16]) if length == 1 else length or len(content) - at
        at += max(length, 8)
        if kind == b"mdat":
            return at <= len(content)
    return False


def _is_whole_jpeg(content: bytes) -> bool:
    """Its segments are passed over up to the first scan, since a preview inside one has an end of its own."""
    at = 2
    while content[at : at + 1] == b"\xff" and (marker := content[at + 1 : at + 2]) != b"\xda":
        at += 1 if marker == b"\xff" else 2 + int.from_bytes(content[at + 2 : at + 4])
    return content.find(b"\xff\xd9", at) > 0


def _format_of(content: bytes) -> tuple[str, bool]:
    """Return the media type, and whether the picture's end is there. Some programs write more after that."""
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        return "image/png", content.rfind(b"\0\0\0\0IEND") > 0
    if content.startswith(b"\xff\xd8\xff"):
        return "image/jpeg", _is_whole_jpeg(content)
    if content.startswith(b"RIFF") and content[8:12] == b"WEBP":
        return "image/webp", 8 + int.from_bytes(content[4:8], "little") <= len(content)
    if content.startswith((b"GIF87a", b"GIF89a")):
        return "image/gif", content.rstrip(b"\0\r\n").endswith(b";")
    if content.startswith(b"BM"):
        return "image/bmp", int.from_bytes(content[2:6], "little") <= len(content)
    if content[4:8] == b"ftyp" and b"avi" in content[8:64]:
        return "image/avif", _is_whole_avif(content)
    if b"<svg" in content[:_SVG_STARTS_WITHIN].replace(b"\0", b""):  # in UTF-16 too
        text = content.replace(b"\0", b"")
        return "image/svg+xml", b"</svg" in text or (b"<" not in text.partition(b"<svg")[2] and b"/>" in text)
    raise Refusal("is no picture, whatever its name says")


def media_type_in(content: bytes) -> str:
    """Return the type of a whole picture, and refuse anything else.

    >>> media_type_in(b"<svg></svg>")
    'image/svg+xml'
    """
    media_type, is_whole = _format_of(content)
    if not is_whole:
        raise Refusal("is a picture whose end is missing; copy or export it again")
    return media_type
