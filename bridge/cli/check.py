"""`check`."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryFile
from textwrap import indent
from typing import IO, Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from bridge.answers.findings import gravity, place_in_words, summary
from bridge.cli.scene_folders import scene_files_in
from bridge.cli.scenes import WhichScene
from bridge.cli.terminal import AsJson, plain, say, say_json
from bridge.engine import Engine
from bridge.errors import Refusal
from bridge.inputs import files
from bridge.inputs.models import Json
from bridge.replay import words
from bridge.scene.choice import chosen_scene, name_of, titles_of
from bridge.scene.exports import NoScene, SceneFile, StoredScene

_PLACES_SHOWN = 5


@dataclass(slots=True, frozen=True)
class _Result:
    """What is kept in memory of a scene, or of a file that cannot be read. The findings wait in a temporary file."""

    path: Path
    scene: str | None = None
    id: str | None = None
    error: str | None = None
    summary: str = ""
    gravity: tuple[int, ...] = ()
    offset: int = 0


class _Checker:
    def __init__(self, spool: IO[bytes], progress: Progress) -> None:
        self._spool, self._progress, self._count = spool, progress, 0
        self._task = progress.add_task("", total=None, scenes=0)

    def _scene(self, path: Path, scene: StoredScene) -> _Result:
        result, engine = _Result(path, name_of(scene), scene.id or None), Engine()
        self._progress.update(self._task, description=plain(name_of(scene))[:40], scenes=self._count)
        self._count += 1
        try:
            engine.ask({"type": "scene", "scene": scene.with_id})
            findings = engine.ask({"type": "check", "scene": next(iter(engine.geometries))})["findings"]
        except Refusal as refusal:
            return replace(result, error=str(refusal))
        offset = self._spool.tell()
        self._spool.write(json.dumps(findings).encode() + b"\n")
        return replace(result, summary=summary(findings), gravity=gravity(findings), offset=offset)

    def _file(self, path: Path, wanted: str | None, *, was_named: bool) -> list[_Result]:
        file, results, errors = SceneFile(path), dict[int, _Result](), []
        try:
            with files.about(path), suppress(*() if was_named else (NoScene,)):
                for scene in file if wanted is None else [chosen_scene(path, wanted)]:
                    results[scene.number] = self._scene(path, scene)
                    del scene  # before the next one is read
        except Refusal as refusal:
            errors.append(str(refusal).removeprefix(f"{path}: "))
        titles = titles_of({at: one.scene or "" for at, one in results.items() if at not in file.outdated})
        scenes = [replace(results[at], scene=title) for at, title in titles.items()]
        return scenes + [_Result(path, error=error) for error in (*file.damage, *errors)]

    def results(self, given: list[Path], wanted: str | None) -> Iterator[_Result]:
        paths = {path: path in given for one in given for path in scene_files_in(one)}
        self._progress.update(self._task, total=len(paths) if len(paths) > 1 else None)
        for path, was_named in paths.items():
            yield from self._file(path, wanted, was_named=was_named)
            self._progress.advance(self._task)

    def findings(self, result: _Result) -> list[Json]:
        self._spool.seek(result.offset)
        found: list[Json] = json.loads(self._spool.readline())
        return found


def _progress() -> Progress:
    console = Console(stderr=True)
    columns = TextColumn("{task.fields[scenes]} checked"), BarColumn(20), TimeElapsedColumn()
    name = TextColumn("{task.description}", markup=False)
    return Progress(*columns, name, console=console, transient=True, disable=not console.is_terminal)


def _say_findings(findings: Iterable[Json], margin: str = "") -> None:
    for finding in findings:
        more, places = finding["count"] - _PLACES_SHOWN, map(place_in_words, finding["places"][:_PLACES_SHOWN])
        say(margin + finding["message"])
        say(f"{margin}  Where:  {'; '.join(places)}" + (f"; and {more} more" if more > 0 else ""))
        say(f"{margin}  Remedy: {finding['remedy']}")


def _report_one(result: _Result, checker: _Checker, *, as_json: bool) -> None:
    if result.error:
        raise Refusal(f"{result.path}: {result.error}")
    findings = checker.findings(result)
    if as_json:
        return say_json({"findings": findings})
    _say_findings(findings)
    return say(f"{result.scene}: {words.counted(len(findings), 'finding')}.")


def _report_as_json(results: list[_Result], checker: _Checker) -> None:
    print('{\n  "scenes": [')
    for place, one in enumerate(results, 1):
        entry: Json = {"file": str(one.path), "name": one.scene, "id": one.id}
        entry |= {"error": one.error} if one.error else {"findings": checker.findings(one)}
        print(indent(json.dumps(entry, indent=2), " " * 4) + ("," if place < len(results) else ""))
    print("  ]\n}")


def _report_as_text(results: list[_Result], checker: _Checker) -> None:
    is_one_file = len({one.path for one in results}) == 1

    def title(one: _Result) -> str:
        return str(one.path) if one.scene is None else one.scene if is_one_file else f"{one.scene} ({one.path})"

    faulty = [one for one in results if one.summary]
    for one in faulty:
        say(title(one))
        _say_findings(checker.findings(one), "  ")
        say()
    scenes, failed = sum(not one.error for one in results), sum(bool(one.error) for one in results)
    unread = f"; {failed} more could not be checked" if failed else ""
    say(f"{words.counted(scenes, 'scene')}, {len(faulty)} with findings{unread}. Worst first:")
    for one in results:
        say(f"  {title(one)}: {f'NOT CHECKED: {one.error}' if one.error else one.summary or 'fine'}")


def check(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Scenes, packs, adventures, Universal VTT maps or folders.")
    ],
    scene: WhichScene = None,
    as_json: AsJson = False,
) -> None:
    """Say what will go wrong on a scene or in a whole adventure, before play."""
    is_one_file = len(paths) == 1 and scene_files_in(paths[0]) == paths
    if scene is not None and not is_one_file:
        raise Refusal("--scene: chooses among the scenes of one file; name that file alone")
    with TemporaryFile() as spool:
        with _progress() as progress:
            checker = _Checker(spool, progress)
            results = list(checker.results(paths, scene))
        if not results:
            raise Refusal(f"{paths[0]}: holds no scene, pack, adventure or Universal VTT map")
        results.sort(key=lambda one: (bool(one.error), one.gravity), reverse=True)
        if is_one_file and len(results) == 1:
            _report_one(results[0], checker, as_json=as_json)
        else:
            (_report_as_json if as_json else _report_as_text)(results, checker)
    raise typer.Exit(2 if results[0].error else 1 if results[0].summary else 0)
