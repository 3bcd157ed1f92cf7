"""`heat`, and heat in a replay."""

from typing import Annotated

import typer

from bridge.cli.terminal import AsJson, fields_of, say, say_json
from bridge.engine import Engine
from bridge.inputs.models import Json, read
from bridge.inputs.terms import terms
from bridge.inputs.units import rounded
from bridge.replay.player import Step
from bridge.replay.words import signed
from bridge.rules.heat import HeatQuery


def _effect(key: str) -> str:
    return terms()[f"heat.effect.{key}"].lower()


def _say_outlook(title: str, outlook: Json) -> None:
    say(f"{title} {rounded(outlook['heat'])}: attack {signed(outlook['attack'])}, movement {outlook['movement']} m")
    for effect, percent in outlook["risk"].items():
        say(f"  {_effect(effect):<21}{percent:>4}%")
    say(f"  {'any of them':<21}{outlook['anyEffect']:>4.0f}%")


def _external(external: Json) -> str:
    return ", ".join(f"{rounded(external[part])} {part}" for part in ("absorbed", "applied", "lost"))


def _check(check: Json) -> str:
    dice = "automatic" if check["roll"] is None else f"{check['roll']} + {check['bonus']} against {check['threshold']}"
    return f"{_effect(check['effect']):<21} {dice}: {'HAPPENS' if check['happens'] else 'passed'}"


def say_logged_heat(step: Step) -> None:
    """Print a logged end of a turn, rolled checks, or heat from outside. A mere forecast prints nothing."""
    reply = step.now or {}
    if "checks" not in reply and "external" not in reply:
        return
    query = read(HeatQuery, step.message)
    unit = step.message.get("unitName") or step.name_of(step.attacker) or "a unit"
    change = f"{rounded(query.heat)} -> {rounded(reply.get('forecast', reply)['heat'])}"
    event = "ends its turn" if "turn" in reply else "rolls checks" if "checks" in reply else "is heated from outside"
    parts = f" ({_external(reply['external'])})" if "external" in reply else ""
    say(f"Heat at {step.at[11:19]}: {unit} {event}, {change}{parts}")
    for check in reply.get("checks", ()):
        is_component = check["effect"] == "systemFailure"
        names = query.components if is_component else [box.name for box in query.ammo_boxes or ()]
        say(f"      {_check(check)}" + (f", {names[check['lost']]}" if "lost" in check else ""))


def _say_heat(reply: Json) -> None:
    if external := reply.get("external"):
        say(f"External heat: {_external(external)}")
    _say_outlook("Heat", reply)
    if speed := reply.get("speed"):
        floor = "; held at the minimum of one hex" if speed["atMinimum"] else ""
        gaits = (f"{gait} {rounded(speed[gait])} m ({speed[f'{gait}Hexes']} hexes)" for gait in ("walk", "run"))
        say(f"Speed: {', '.join(gaits)}{floor}")
    if "forecast" in reply:
        _say_outlook("At the end of the turn, heat", reply["forecast"])
    if "checks" in reply:
        say("Checks:" if reply["checks"] else "No checks are due.")
        for check in reply["checks"]:
            say(f"  {_check(check)}")


def heat(
    level: Annotated[float, typer.Argument(metavar="HEAT", help="The present heat, on BTA's scale of 0 to 150.")],
    guts: Annotated[int, typer.Option(help="The pilot's Guts.")] = 0,
    roll: Annotated[
        list[float] | None, typer.Option(help="From 0 to 1. One serves every check; repeat it for each in turn.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Draw the rolls from this seed.")] = None,
    weapon_heat: Annotated[float | None, typer.Option(help="Heat still to come from firing, for a forecast.")] = None,
    sinking: Annotated[float | None, typer.Option(help="Heat that is sunk this turn, for a forecast.")] = None,
    incoming: Annotated[float | None, typer.Option(help="Heat from outside.")] = None,
    suppression: Annotated[float, typer.Option(help="Spare cooling that soaks outside heat.")] = 0,
    neutral: Annotated[float, typer.Option(help="Outside heat stops 85 above this.")] = 0,
    walk: Annotated[float | None, typer.Option(help="Hexes of walking before heat.")] = None,
    ammo: Annotated[bool, typer.Option(help="Whether the unit carries ammunition.")] = True,
    volatile_ammo: Annotated[bool, typer.Option("--volatile-ammo", help="Adds a second ammunition check.")] = False,
    shut_down: Annotated[bool, typer.Option("--shut-down", help="It is shut down already.")] = False,
    as_json: AsJson = False,
) -> None:
    """Risks and penalties on the BattleTech Advanced heat scale."""
    message: Json = {"type": "heat", "heat": level, "guts": guts, "seed": seed, "walk": walk}
    message |= {"weaponHeat": weapon_heat, "sinking": sinking, "incoming": incoming, "suppression": suppression}
    message |= {"neutral": neutral, "ammo": ammo, "volatileAmmo": volatile_ammo, "shutDown": shut_down}
    if roll:
        message |= {"roll": roll[0]} if len(roll) == 1 else {"rolls": roll}
    reply = Engine().ask(message)
    if as_json:
        say_json(fields_of(reply))
    else:
        _say_heat(reply)
