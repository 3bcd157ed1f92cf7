"""Reading the files that users name, with one clear line when that fails."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bs4 import UnicodeDammit

from bridge.errors import Refusal
from bridge.inputs.mistakes import Mistake

# Tried in this order, unless the file begins with a byte order mark. Guessing by statistics misreads short texts.
_ENCODINGS = ["utf-8", "windows-1252"]
_PIECE = 2**16  # characters
logging.getLogger("bs4").setLevel(logging.ERROR)


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Put the file's name before whatever goes wrong with it."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(f"{error.filename or path}: {error.strerror or error}") from None
    except Refusal as refusal:
        raise refusal.within(path) from None


def read_bytes(path: Path, most: int) -> bytes:
    """A file's content, unless it is longer than `most` bytes."""
    with path.open("rb") as file:
        content = file.read(most + 1)
    if len(content) > most:
        raise Mistake("tooBig", bound=most // 2**20).refusal(code="limit")
    return content


def read_text(path: Path, most: int) -> str:
    """A text as editors and PowerShell save it."""
    decoded = UnicodeDammit(read_bytes(path, most), user_encodings=_ENCODINGS)
    if decoded.unicode_markup and decoded.contains_replacement_characters:
        raise Mistake("encoding").refusal()
    return decoded.unicode_markup or ""


def _in_utf_8(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        yield from iter(lambda: file.read(_PIECE), "")


def read_pieces(path: Path, most: int) -> Iterator[str]:
    """A text in pieces. In UTF-8, as programs write it, it may have any length; otherwise `most` bytes."""
    try:
        is_long = path.is_file() and sum(1 for _ in _in_utf_8(path)) > 1
    except UnicodeDecodeError:
        is_long = False
    return _in_utf_8(path) if is_long else iter([read_text(path, most)])


def bundled(name: str) -> Path:
    """A folder that a wheel carries inside the package, and a checkout beside it."""
    package = Path(__file__).parent.parent
    return package / "bundled" / name if (package / "bundled").is_dir() else package.parent / name
