"""Which logs a command reads, and their steps as one sequence."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import rich.progress
from rich.console import Console

from bridge.cli import settings
from bridge.cli.scene_folders import NAME_A_FILE, may_hold_scenes
from bridge.cli.terminal import complain
from bridge.errors import Refusal
from bridge.inputs import files
from bridge.replay import player, words
from bridge.replay.folder import last_evening, logs_in
from bridge.replay.names import TokenNames
from bridge.replay.player import Step, WhatIf
from bridge.replay.selection import Selection
from bridge.scene.exports import is_level_db, refuse_unreadable

_LONG_LOG_BYTES = 2**20


def _in_folder(folder: Path, *, every_evening: bool) -> list[Path]:
    with files.about(folder):
        logs = logs_in(folder)
        inside = [] if logs else sorted(folder.iterdir())
        if any(map(may_hold_scenes, inside)):
            raise Refusal(NAME_A_FILE)
    for pack in filter(is_level_db, inside):
        with files.about(pack):
            refuse_unreadable(pack)
    if not logs:
        raise Refusal(f"{folder}: holds no scene log yet; name a log or a scene's file, or try the command demo")
    chosen = logs if every_evening else last_evening(logs)
    which = chosen[0].path if len(chosen) == 1 else f"{words.counted(len(chosen), 'log')} in {folder}"
    others = f"; --all adds {words.counted(len(logs) - len(chosen), 'other')}" if len(logs) > len(chosen) else ""
    complain(f"reading {which}, from {chosen[0].start:%Y-%m-%d %H:%M}{others}")
    return [log.path for log in chosen]


def chosen_logs(given: list[Path] | None, log_folder: Path | None, *, every_evening: bool) -> list[Path]:
    """The files that were named. A folder, or no name at all, stands for the last evening with attacks."""
    if not given:
        return _in_folder(log_folder or settings.log_folder(), every_evening=every_evening)
    for path in given:
        with files.about(path):
            refuse_unreadable(path)
    return [
        log for path in given for log in (_in_folder(path, every_evening=every_evening) if path.is_dir() else [path])
    ]


@contextmanager
def _output_held_back() -> Iterator[None]:
    """Collect what is printed inside, and print it at the end.

    Printing line by line above a progress bar takes several times as long as the replay.
    """
    with TemporaryFile("w+", encoding="utf-8", errors="backslashreplace") as spool:
        try:
            with redirect_stdout(spool):
                yield
        finally:
            spool.seek(0)
            shutil.copyfileobj(spool, sys.stdout)


def _warning_about(path: Path) -> Callable[[str], None]:
    return lambda text: complain(f"warning: {path}: {text}")


def _all_steps(paths: list[Path], what_if: WhatIf | None, bar: rich.progress.Progress | None) -> Iterator[Step]:
    attacks, names = 0, TokenNames()
    for path in paths:
        with files.about(path), path.open("rb") as file:
            source: BinaryIO = bar.wrap_file(file, path.stat().st_size, description="Replaying") if bar else file
            for step in player.replay(source, _warning_about(path), what_if, attacks=attacks, names=names):
                attacks, step.log = step.number or attacks, str(path)
                yield step


@contextmanager
def steps_of(paths: list[Path], selection: Selection, what_if: WhatIf | None = None) -> Iterator[Iterator[Step]]:
    """The selected steps of some logs, whose attacks are numbered through. Long logs get a progress bar."""
    console = Console(stderr=True)
    with ExitStack() as stack:
        bar = None
        if console.is_terminal and sum(path.stat().st_size for path in paths if path.is_file()) >= _LONG_LOG_BYTES:
            stack.enter_context(_output_held_back())
            bar = stack.enter_context(rich.progress.Progress(console=console, transient=True, redirect_stdout=False))
        yield filter(selection.holds, _all_steps(paths, what_if, bar))
