"""Whole pictures, and those that were cut short."""

import pytest

from bridge.errors import Refusal
from bridge.scene.picture_formats import media_type_in
from tests.scene.test_packs import png

PREVIEW = b"\xff\xe1\0\x08\xff\xd8\xff\xda\xff\xd9"
WHOLE = {
    "png": png(b"x" * 40),
    "jpeg": b"\xff\xd8" + PREVIEW + b"\xff\xda" + b"x" * 40 + b"\xff\xd9",
    "webp": b"RIFF\x2c\0\0\0WEBP" + b"x" * 40,
    "gif": b"GIF89a" + b"x" * 40 + b"\0;",
    "bmp": b"BM\x2e\0\0\0" + b"x" * 40,
    "avif": b"\0\0\0\x0cftypavif\0\0\0\x30mdat" + b"x" * 40,
    "svg+xml": b'<?xml version="1.0"?><svg><rect width="5" height="5"/></svg>',
}


@pytest.mark.parametrize(("name", "content"), WHOLE.items(), ids=WHOLE)
def test_a_picture_is_told_by_its_content_and_needs_its_end(name, content):
    assert media_type_in(content) == media_type_in(content + b"\n") == f"image/{name}"
    with pytest.raises(Refusal, match="end is missing"):
        media_type_in(content[:-15])
