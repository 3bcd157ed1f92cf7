"""The report of a replay, as a table or as JSON. Neither holds more than one attack in memory."""

import json
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from tempfile import TemporaryFile

from bridge.cli.heat import say_logged_heat
from bridge.cli.terminal import HEADINGS, row, say, say_target
from bridge.inputs.models import Json
from bridge.protocol.messages import rule_for
from bridge.replay import account, words
from bridge.replay.player import Step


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
    if not step.targets:
        row((*start, "", "", "", f"refused: {account.refusal(step)}" if "message" in reply else "no targets"))
    if step.rules:
        say(f"      {account.manner(step.message, step.rules)}")
    for warning in reply.get("warnings", ()):
        say(f"      warning: {warning['message']}")


def _say_note(step: Step) -> None:
    say(f"Note at {step.at[11:19]}: {step.message.get('text', '')}")


_REMARKS = {"note": _say_note, "heat": say_logged_heat}


def as_table(steps: Iterable[Step]) -> Tally:
    """Print each attack as it is read, and a last line with the verdict."""
    tally, scene = Tally(), None
    for step in steps:
        tally.count(step)
        if step.number:
            if (geometry := step.geometry) and geometry.scene.settings.id != scene:
                scene = geometry.scene.settings.id
                say(f"Scene: {geometry.scene.settings.name or scene}")
            if tally.attacks == 1:
                row(HEADINGS)
            _say_attack(step)
        elif step.differences:
            say(f"Line {step.line} of {step.log}, a {step.message.get('type')} message:")
        if rule_for(step.message).replayed_as == "remark":
            _REMARKS[step.message["type"]](step)
        for found in step.differences:
            say(f"      DIFFERS  {words.difference(found)}")
    verdict = f"{words.counted(tally.differing, 'answer')} not as logged" if tally.differing else "no differences"
    say(f"{words.counted(tally.attacks, 'attack')} in {words.counted(tally.messages, 'message')}: {verdict}.")
    return tally


def _entry(step: Step) -> Json:
    reply, geometry, attacker = step.now or {}, step.geometry, step.attacker
    return {
        "number": step.number,
        "log": step.log,
        "line": step.line,
        "at": step.at,
        "scene": geometry and {"id": geometry.scene.settings.id, "name": geometry.scene.settings.name},
        "attacker": {"id": attacker, "name": step.name_of(attacker)} if attacker else None,
        "targets": [target | {"name": step.name_of(target["token"])} for target in reply.get("targets", ())],
        "warnings": reply.get("warnings", []),
        "error": reply.get("message"),
        "differences": step.differences,
    }


def as_json(steps: Iterable[Step]) -> Tally:
    """Print the attacks and differences as JSON.

    Nothing is printed until the whole log has been read, so that damage never leaves half an object.
    """
    tally = Tally()
    with TemporaryFile("w+") as attacks, TemporaryFile("w+") as differences:
        for step in steps:
            tally.count(step)
            if step.number:
                attacks.write(",\n" * (tally.attacks > 1) + json.dumps(_entry(step)))
            for found in step.differences:
                differences.write(
                    ",\n" * bool(differences.tell())
                    + json.dumps({"log": step.log, "line": step.line, "attack": step.number, **found})
                )
        for opening, spool in (('{"attacks": [', attacks), ('\n], "differences": [', differences)):
            print(opening)
            spool.seek(0)
            shutil.copyfileobj(spool, sys.stdout)
    print(f'\n], "messages": {tally.messages}}}')
    return tally
