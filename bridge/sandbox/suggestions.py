"""The clicks that the page suggests on the demo, scenes/toll-house.json."""

from dataclasses import dataclass

from bridge.inputs.models import Json

DEMO = "toll-house.json"


@dataclass(slots=True, frozen=True)
class Suggestion:
    """Its button makes all its edits as one step, whichever was clicked before."""

    button: str
    #: What happens, and how to do that by hand.
    text: str
    edits: tuple[Json, ...]
    #: The choice in the list of fields.
    field: str = "shots"


def _id(name: str) -> str:
    return name.ljust(16, "0")


def _attack(attacker: str, target: str, *, is_gate_lit: bool = True) -> tuple[Json, ...]:
    return (
        {"type": "removeArea"},
        {"type": "changeThing", "kind": "light", "id": _id("gateLamp"), "isOn": is_gate_lit},
        {"type": "aim", "attacker": _id(attacker), "targets": [_id(target)]},
    )


SUGGESTIONS = (
    Suggestion("Range", "The captain is at long range. Then drag Wren closer.", _attack("wren", "captain")),
    Suggestion(
        "Light",
        "Douse the gate's lamp, and the guard is in the dark. A click on its dot lights it.",
        _attack("wren", "gateGuard", is_gate_lit=False),
    ),
    Suggestion("Cover", "The archer ducks behind a cart. Drag Wren round it.", _attack("wren", "archer")),
    Suggestion(
        "Blast",
        "Odo's fireball catches Pip too, but not who is behind the wall. Drag it, or tick Best aims.",
        (
            *_attack("odo", "gateGuard"),
            {"type": "addArea", "x": 0, "y": 0},
            {"type": "changeArea", "x": 1200, "y": 700, "name": "Fireball"},
        ),
    ),
    Suggestion(
        "Hide",
        "Pip may hide on the dots. Point at a cell to see who would spot him, and drag him past the guard.",
        _attack("pip", "gateGuard"),
        field="exposure",
    ),
)
