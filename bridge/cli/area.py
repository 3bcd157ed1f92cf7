"""`area`: one area on a scene file."""

from math import isfinite
from typing import Annotated, get_args

import typer

from bridge.cli import settings
from bridge.cli.scenes import Diagonals, Foundry, SceneFile, WhichScene, load_for_attack, ruleset_fields, token_named
from bridge.cli.terminal import AsJson, say, say_area, say_json
from bridge.engine import Engine
from bridge.errors import Refusal, one_of, quoted
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs import files
from bridge.inputs.models import Json
from bridge.protocol.requests import Area
from bridge.replay import account
from bridge.replay.areas import POINTED, area_account
from bridge.replay.names import TokenNames
from bridge.replay.player import Step

_SHAPES = get_args(Area.model_fields["shape"].annotation)
#: What --area can set, with the shapes that have it.
_DETAILS = {
    "elevation": tuple(shape for shape in _SHAPES if shape != "emanation"),
    "height": ("cylinder",),
    "width": ("line",),
    "angle": ("cone",),
    "flat": ("cone",),
}
#: The flag behind each field of the message that the engine may refuse.
_FLAGS = {"area.size": "--size", "area.x": "--at", "area.y": "--at", "area.direction": "--toward", "aim.range": "--aim"}
_FLAGS |= {f"area.{name}": f"--area {name}" for name in _DETAILS}


def _check_flags(shape: str, *, caster: bool, at: bool, toward: bool, aim: bool) -> None:
    """Refuse flags that leave the area's place open, or give it twice."""
    if shape not in _SHAPES:
        raise Refusal(f"--shape: should be {one_of(_SHAPES)}, not {quoted(shape)}")
    if aim and not caster:
        raise Refusal("--aim: needs --from, the token that aims")
    if shape == "emanation":
        if not caster or at or toward or aim:
            raise Refusal(
                "an emanation needs --from, the token that it surrounds, and takes no --at, --toward or --aim"
            )
    elif shape in POINTED:
        if not (caster or at):
            raise Refusal(f"a {shape} needs --from or --at, where it starts")
        if toward == aim:
            raise Refusal(f"a {shape} needs either --toward or --aim")
    elif toward:
        raise Refusal(f"--toward: a {shape} has no direction; place it with --at")
    elif at == aim:
        raise Refusal(f"a {shape} needs either --at or --aim")


def _numbers_or_token(geometry: SceneGeometry, text: str, count: int) -> list[float] | str:
    """Return so many numbers, or else a token's id. A token whose name is a number comes first."""
    try:
        return token_named(geometry.scene, text)
    except Refusal as refusal:
        try:
            numbers = [float(part) for part in text.split(",")]
        except ValueError:
            raise refusal from None
    if len(numbers) != count or not all(map(isfinite, numbers)):
        flag, form = ("--at", "X,Y in pixels") if count == 2 else ("--toward", "degrees")
        raise Refusal(f"{flag}: expected a token or {form}, not {quoted(text)}")
    return numbers


def _origin(geometry: SceneGeometry, at: str) -> Json:
    if isinstance(given := _numbers_or_token(geometry, at, 2), list):
        return {"x": given[0], "y": given[1]}
    body = geometry.body(geometry.scene.tokens[given])
    return {"x": body.x, "y": body.y, "elevation": body.token.elevation}


def _direction(geometry: SceneGeometry, toward: str) -> Json:
    given = _numbers_or_token(geometry, toward, 1)
    return {"direction": given[0]} if isinstance(given, list) else {"toward": given}


def _details(shape: str, entries: list[str] | None) -> Json:
    found = settings.named_values("--area", entries, _DETAILS)
    for name in found:
        if shape not in _DETAILS.get(name, ()):
            raise Refusal(f"--area: {quoted(name)} is nothing that the shape {shape} has")
    return found


def _answer(engine: Engine, message: Json, names: TokenNames) -> Step:
    """Return the answer; or raise its refusal, which names the flag that is at fault."""
    exchange = engine.handle(message)
    reply = exchange.full or {}
    if (field := reply.get("field")) in _FLAGS:
        raise Refusal(_FLAGS[field] + reply["message"].removeprefix(field))
    return Step.asked(engine, message, exchange.checked(), names)


def area(
    path: SceneFile,
    size: Annotated[float, typer.Option(metavar="LENGTH", help="The radius or the length, in the scene's unit.")],
    shape: Annotated[str, typer.Option(metavar="NAME", help=f"{one_of(_SHAPES)}.")] = "sphere",
    caster: Annotated[str | None, typer.Option("--from", metavar="TOKEN", help="Who casts or throws it.")] = None,
    at: Annotated[str | None, typer.Option(metavar="TOKEN|X,Y", help="Its origin: a token, or pixels.")] = None,
    toward: Annotated[
        str | None, typer.Option(metavar="TOKEN|DEGREES", help="Where a cone, line or cube points. 90 is south.")
    ] = None,
    aim: Annotated[
        float | None,
        typer.Option(metavar="RANGE", help="Find the best places in this range. A cone or line is turned."),
    ] = None,
    spreads: Annotated[bool, typer.Option("--spreads", help="It spreads round corners.")] = False,
    details: Annotated[
        list[str] | None, typer.Option("--area", metavar="NAME=VALUE", help=f"{one_of(list(_DETAILS))}.")
    ] = None,
    weapon_name: Annotated[
        str, typer.Option(metavar="NAME", help="House rules choose their rings by it.", show_default=False)
    ] = "",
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
    """Say whom an area catches on a scene file, or where best to put it.

    With --from and --weapon, it also rates the throw to the origin.
    """
    _check_flags(shape, caster=bool(caster), at=bool(at), toward=bool(toward), aim=aim is not None)
    if weapon and not caster:
        raise Refusal("--weapon: needs --from, the token that throws it")
    engine = Engine(settings.house(rules))
    scene = load_for_attack(engine, path, which, diagonals, foundry)
    geometry = engine.geometry_of(scene.settings.id)
    message: Json = {"type": "area", "id": 1, "scene": scene.settings.id, "weaponName": weapon_name}
    with files.about(path):
        message["from"] = token_named(scene, caster) if caster else None
        where = (_origin(geometry, at) if at else {}) | (_direction(geometry, toward) if toward else {})
    message["area"] = {"shape": shape, "size": size, "spreads": spreads} | where | _details(shape, details)
    message["aim"] = None if aim is None else {"range": aim}
    message |= ruleset_fields(engine, ruleset, weapon=weapon, actor=actor, options=options)
    step = _answer(engine, message, TokenNames.of_scene(scene))
    if as_json:
        return say_json(step.now)
    told = area_account(step)
    assert told and step.area and step.rules
    say(account.manner(message, step.rules))
    say(told.summary)
    say_area(told)
    for warning in step.area[0].warnings:
        say(f"Warning: {warning.message}")
    return None
