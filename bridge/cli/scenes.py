"""`measure`, and what all questions about a scene file share."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli import settings
from bridge.cli.scene_folders import NAME_A_FILE
from bridge.cli.terminal import HEADINGS, AsJson, complain, row, say, say_json, say_target
from bridge.engine import Engine
from bridge.errors import Refusal, one_of, quoted
from bridge.inputs import files, limits
from bridge.inputs.models import Json, folded
from bridge.records import record
from bridge.replay import account
from bridge.replay.names import TokenNames
from bridge.replay.player import Step
from bridge.rules import catalogue
from bridge.sandbox.saving import flag_of
from bridge.scene.choice import chosen_scene
from bridge.scene.exports import StoredScene, refuse_unreadable
from bridge.scene.state import Scene

SceneFile = Annotated[
    Path,
    typer.Argument(metavar="SCENE", help="A scene from Foundry 9 to 14, a pack, an adventure or a Universal VTT map."),
]
WhichScene = Annotated[str | None, typer.Option("--scene", metavar="NAME", help="Which of the file's scenes.")]
Diagonals = Annotated[int | None, typer.Option(min=0, max=6, help="The world's diagonal rule, which no export holds.")]
Foundry = Annotated[int | None, typer.Option(min=9, max=99, help="The version of Foundry to follow.")]


def stored_in(path: Path, wanted: str | None) -> StoredScene:
    """Return the scene of a file that --scene names, or its only one."""
    with files.about(path):
        if path.is_dir():
            refuse_unreadable(path)
            raise Refusal(NAME_A_FILE)
        return chosen_scene(path, wanted)


def load(engine: Engine, path: Path, stored: StoredScene, diagonals: int = 0, foundry: int | None = None) -> Scene:
    """Put a file's scene into an engine that has none yet."""
    with files.about(path):
        engine.ask({"type": "scene", "scene": stored.with_id, "diagonals": diagonals, "foundry": foundry})
    return next(iter(engine.geometries.values())).scene


def load_for_attack(engine: Engine, path: Path, which: str | None, diagonals: int | None, foundry: int | None) -> Scene:
    """Load a file's scene. One that the sandbox has saved brings its diagonal rule, and a note on what is not used."""
    stored, saved = stored_in(path, which), None
    with suppress(Refusal):  # the scene is whole without its flag
        saved = flag_of(stored.data)
    if saved:
        unused = "the rules, weapons and traits that the sandbox saved are not used"
        complain(f"note: {path}: {unused}; give them as flags, and --option conditions=true for statuses")
    if diagonals is None:
        diagonals = saved.diagonals if saved else 0
    return load(engine, path, stored, diagonals, foundry)


def token_named(scene: Scene, wanted: str) -> str:
    """The id of a token given by id, by a unique name, or by a shared name and its number."""
    if wanted in scene.tokens:
        return wanted
    tokens, names = scene.tokens.values(), TokenNames.of_scene(scene)
    found = (
        [token for token in tokens if token.name == wanted]
        or [token for token in tokens if folded(token.name) == folded(wanted)]
        or [token for token in tokens if folded(names.of(scene, token)) == folded(wanted)]
    )
    if len(found) > 1:
        choices = ", ".join(f"{names.of(scene, token)} ({token.id})" for token in found[:20])
        raise Refusal(f"{len(found)} tokens are named {quoted(wanted)}; give one of these, or its id: {choices}")
    if not found:
        listed = ", ".join(sorted({token.name or token.id for token in tokens})[:20]) or "none"
        raise Refusal(f"has no token {quoted(wanted)}; its tokens are: {listed}")
    return found[0].id


def _targets(scene: Scene, wanted: str, attacker: str) -> list[str]:
    """The ids of the named target, or of all other tokens for "all".

    A token that is itself called "all" comes first.
    """
    is_a_name = wanted in scene.tokens or any(folded(token.name) == "all" for token in scene.tokens.values())
    if folded(wanted) != "all" or is_a_name:
        return [token_named(scene, wanted)]
    if len(scene.tokens) == 1:
        raise Refusal("has no token but the attacker")
    return [token_id for token_id in scene.tokens if token_id != attacker]


def ruleset_fields(engine: Engine, ruleset: str | None, **given: list[str] | None) -> Json:
    """Return a request's `ruleset`, with its `weapon`, `actor` and `options` as their flags give them."""
    fields = {part: settings.fields(part, entries, engine.house) for part, entries in given.items()}
    if not ruleset and fields["weapon"]:
        raise Refusal(f"--weapon: needs --ruleset as well, such as {one_of(catalogue.GAMES)}")
    return {"ruleset": ruleset, **fields}


def _answers(engine: Engine, message: Json, names: TokenNames) -> list[Step]:
    """The answers to an attack on any number of targets, though one message takes only so many."""
    starts = range(0, len(message["to"]), limits.TARGETS)
    parts = (message | {"to": message["to"][start : start + limits.TARGETS]} for start in starts)
    return [Step.asked(engine, part, engine.handle(part).checked(), names) for part in parts]


def measure(
    path: SceneFile,
    attacker: Annotated[str, typer.Option("--from", metavar="TOKEN", help="An id, a unique name, or such as Orc #2.")],
    to: Annotated[
        list[str], typer.Option("--to", metavar="TOKEN", help="May be repeated. `all` is every other token.")
    ],
    ruleset: settings.Ruleset = None,
    weapon: settings.Weapon = None,
    actor: settings.Actor = None,
    options: settings.Options = None,
    rules: settings.Rules = None,
    which: WhichScene = None,
    diagonals: Diagonals = None,
    foundry: Foundry = None,
    as_json: AsJson = False,
) -> None:
    """Answer one attack on a scene file."""
    engine = Engine(settings.house(rules))
    scene = load_for_attack(engine, path, which, diagonals, foundry)
    with files.about(path):
        source = token_named(scene, attacker)
        targets = [target for name in to for target in _targets(scene, name, source)]
    message: Json = {"type": "measure", "id": 1, "scene": scene.settings.id, "from": source, "to": targets}
    message |= ruleset_fields(engine, ruleset, weapon=weapon, actor=actor, options=options)
    steps = _answers(engine, message, TokenNames.of_scene(scene))
    result, rules_used = steps[0].attack, steps[0].rules
    assert result and rules_used
    if as_json:
        whole = replace(result, targets=[target for step in steps for target in step.targets])
        return say_json({"type": "result", "id": 1, **record.as_json(whole)})
    say(account.manner(message, rules_used))
    row(("", "", *HEADINGS[2:]))
    for step in steps:
        for target in account.target_accounts(step):
            say_target(("", "", step.title_of(source)), target)
    for warning in result.warnings:
        say(f"Warning: {warning.message}")
    return None
