"""The report of a replay, as a table or as JSON. Neither holds more than a few attacks in memory."""

import json
import shutil
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from io import StringIO
from tempfile import TemporaryFile

from bridge.cli.heat import say_logged_heat
from bridge.cli.terminal import HEADINGS, fields_of, row, say, say_area, say_target
from bridge.inputs.models import Json
from bridge.protocol.messages import rule_for
from bridge.protocol.rolls import Roll
from bridge.replay import account, areas, rolled, words
from bridge.replay.player import Step

#: An open dialog's request waits behind this many other entries for a later one to take its place.
_HELD_BACK = 200


@dataclass
class Tally:
    """What a replay has gone through so far."""

    messages: int = 0
    attacks: int = 0
    differing: int = 0

    def count(self, step: Step) -> None:
        self.messages += 1
        self.attacks += step.number is not None
        self.differing += bool(step.differences)


def _say_attack(step: Step) -> None:
    start = str(step.number), step.at[11:19], account.attacker_name(step)
    reply = step.now or {}
    for target in account.target_accounts(step):
        say_target(start, target)
    if area := areas.area_account(step):
        row((*start, area.title, area.distance, "", area.tally))
        say_area(area)
    elif not step.targets:
        outcome = f"refused: {account.refusal(step)}" if "message" in reply else "no targets"
        row((*start, "an area" if step.is_area else "", "", "", outcome))
    if step.rules:
        say(f"      {account.manner(step.message, step.rules)}")
    for warning in reply.get("warnings", ()):
        say(f"      warning: {warning['message']}")


def _say_note(step: Step) -> None:
    say(f"Note at {step.at[11:19]}: {step.message.get('text', '')}")


_REMARKS = {"note": _say_note, "heat": say_logged_heat}


def _say_step(step: Step) -> None:
    if step.number:
        _say_attack(step)
    elif step.differences:
        say(f"Line {step.line} of {step.log}, a {step.message.get('type')} message:")
    if rule_for(step.message).replayed_as == "remark":
        _REMARKS[step.message["type"]](step)
    for found in step.differences:
        say(f"      DIFFERS  {areas.difference(step, found)}")


def _printed_by(write: Callable[[], None]) -> str:
    with redirect_stdout(StringIO()) as text:
        write()
    return text.getvalue()


@dataclass(slots=True, eq=False)
class _Entry:
    text: str
    roll_id: str | None
    is_attack: bool = False
    #: The id and the title of an attack's scene.
    scene: tuple[str, str] | None = None
    #: A request whose answer differs, or that was rolled, is listed even if a later one has the same `rollId`.
    must_stay: bool = False
    is_rolled: bool = False


class _Listing:
    """Prints the entries of the table in order, a little behind the replay.

    An open dialog asks again after each change. Its last request is the one that was rolled, and replaces the others.
    """

    def __init__(self, *, merges: bool) -> None:
        self.attacks = 0
        self._merges = merges
        self._waiting: list[_Entry] = []
        self._scene_id: str | None = None
        #: Whether the log records rolls at all. Those of earlier releases do not.
        self._has_rolls = False

    def add(self, step: Step) -> None:
        if roll := rolled.roll_of(step):
            self._add_roll(step, roll)
        if not (text := _printed_by(lambda: _say_step(step))):
            return
        settings = geometry.scene.settings if step.number and (geometry := step.geometry) else None
        scene = (settings.id, settings.name or settings.id) if settings else None
        roll_id = step.roll_id if step.number else None
        if self._merges and (earlier := self._latest(roll_id)) and not earlier.must_stay:
            self._waiting.remove(earlier)
        self._waiting.append(_Entry(text, roll_id, bool(step.number), scene, must_stay=bool(step.differences)))
        self.flush(keep=_HELD_BACK)

    def _latest(self, roll_id: str | None) -> _Entry | None:
        return next((entry for entry in reversed(self._waiting) if roll_id and entry.roll_id == roll_id), None)

    def _add_roll(self, step: Step, roll: Roll) -> None:
        if not (entry := self._latest(roll.roll_id)):
            entry = _Entry(_printed_by(lambda: say(rolled.heading(step, roll))), roll.roll_id)
            self._waiting.append(entry)
        entry.must_stay = entry.is_rolled = self._has_rolls = True
        for line in rolled.lines(step, roll):
            entry.text += _printed_by(partial(say, f"      {line}"))
        self.flush(keep=_HELD_BACK)

    def flush(self, keep: int = 0) -> None:
        while len(self._waiting) > keep:
            entry = self._waiting.pop(0)
            if entry.scene and entry.scene[0] != self._scene_id:
                self._scene_id = entry.scene[0]
                say(f"Scene: {entry.scene[1]}")
            if entry.is_attack and not self.attacks:
                row(HEADINGS)
            self.attacks += entry.is_attack
            print(entry.text, end="")
            if self._has_rolls and entry.roll_id and not entry.is_rolled and not self._latest(entry.roll_id):
                say("      not rolled")


def as_table(steps: Iterable[Step], *, merges: bool = True) -> Tally:
    """Print each roll once, and a last line with the verdict. Without `merges`, each of its requests is printed."""
    tally, listing = Tally(), _Listing(merges=merges)
    try:
        for step in steps:
            tally.count(step)
            listing.add(step)
    finally:
        listing.flush()
    verdict = f"{words.counted(tally.differing, 'answer')} not as logged" if tally.differing else "no differences"
    say(f"{words.counted(listing.attacks, 'attack')} in {words.counted(tally.messages, 'message')}: {verdict}.")
    return tally


def _area_entry(step: Step) -> Json:
    """Return an area as it was asked; and where it has an answer, its origin and that answer, with names."""
    asked = {key: step.message.get(key) for key in ("weaponName", "aim")} | {"asked": step.message.get("area")}
    if not (step.area and step.now):
        return asked
    at = step.area[1]
    origin = {"x": at.x, "y": at.y, "elevation": at.elevation, "direction": areas.direction_of(at)}
    answer = {key: value for key, value in fields_of(step.now).items() if key != "warnings"}
    named = {key: [one | {"name": step.name_of(one["token"])} for one in answer[key]] for key in ("caught", "spared")}
    return asked | {"origin": origin} | answer | named


def _entry(step: Step) -> Json:
    reply, geometry, attacker = step.now or {}, step.geometry, step.attacker
    return {
        "number": step.number,
        "rollId": step.roll_id,
        "log": step.log,
        "line": step.line,
        "at": step.at,
        "scene": geometry and {"id": geometry.scene.settings.id, "name": geometry.scene.settings.name},
        "attacker": {"id": attacker, "name": step.name_of(attacker)} if attacker else None,
        "targets": [target | {"name": step.name_of(target["token"])} for target in reply.get("targets", ())],
        "area": _area_entry(step) if step.is_area else None,
        "warnings": reply.get("warnings", []),
        "error": reply.get("message"),
        "differences": step.differences,
    }


def as_json(steps: Iterable[Step]) -> Tally:
    """Print the attacks, the rolls and the differences as JSON.

    Nothing is printed until the whole log has been read, so that damage never leaves half an object.
    """
    tally = Tally()
    with TemporaryFile("w+") as attacks, TemporaryFile("w+") as rolls, TemporaryFile("w+") as differences:
        for step in steps:
            tally.count(step)
            if step.number:
                attacks.write(",\n" * (tally.attacks > 1) + json.dumps(_entry(step)))
            if roll := rolled.roll_of(step):
                where = {"log": step.log, "line": step.line, "at": step.at}
                rolls.write(",\n" * bool(rolls.tell()) + json.dumps(where | roll.model_dump(by_alias=True)))
            for found in step.differences:
                differences.write(
                    ",\n" * bool(differences.tell())
                    + json.dumps({"log": step.log, "line": step.line, "attack": step.number, **found})
                )
        spools = {'{"attacks": [': attacks, '\n], "rolls": [': rolls, '\n], "differences": [': differences}
        for opening, spool in spools.items():
            print(opening)
            spool.seek(0)
            shutil.copyfileobj(spool, sys.stdout)
    print(f'\n], "messages": {tally.messages}}}')
    return tally
