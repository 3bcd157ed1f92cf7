"""A file that the page sends in pieces."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bridge.errors import Refusal
from bridge.inputs import limits
from bridge.sandbox.saving import file_name


class Upload:
    """It is kept in a temporary folder for as long as this object is, so that it is read like any other file."""

    def __init__(self, name: str, size: int) -> None:
        if size > limits.UPLOAD_BYTES:
            advice = "give it to the command sandbox instead"
            raise Refusal(f"{name}: is larger than the page's limit of {limits.UPLOAD_BYTES // 2**20} MiB; {advice}")
        self._folder = TemporaryDirectory(prefix="dps-bridge-", ignore_cleanup_errors=True)
        self.name, self._path, self._missing = name, Path(self._folder.name, file_name(name)), size
        self._path.touch()

    def add(self, piece: bytes) -> None:
        self._missing -= len(piece)
        if self._missing >= 0:
            with self._path.open("ab") as file:
                file.write(piece)

    def whole_file(self) -> Path:
        if self._missing:
            raise Refusal("has not arrived whole; choose it again")
        return self._path

    def close(self) -> None:
        self._folder.cleanup()
