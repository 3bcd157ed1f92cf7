"""What a fight needs beside its scene: the rules, each token's weapon, and who attacks whom."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import hypot
from typing import Self

from bridge.inputs.models import Json
from bridge.inputs.units import unit_of
from bridge.protocol.requests import Area
from bridge.rules import catalogue
from bridge.rules.base import Ruleset
from bridge.scene.state import Scene

_USUAL_AIM_CELLS = 30


@dataclass(slots=True, frozen=True)
class Arms:
    """A request's `weapon` and `actor`, and the weapon's name."""

    name: str = ""
    weapon: Json = field(default_factory=dict)
    actor: Json = field(default_factory=dict)


@dataclass(slots=True, frozen=True)
class PlacedArea:
    """An area of the attacker's."""

    area: Area
    #: House rules choose their rings by it.
    name: str = ""
    #: Whether the attacker's weapon gets it to its origin.
    is_thrown: bool = False
    #: How far from the attacker the best aims may lie, in scene units; None is the usual range for its shape.
    aim_range: float | None = None

    def range_of_aims(self, cell: float) -> float:
        usual = round(_USUAL_AIM_CELLS * cell, 6) if self.area.shape in ("sphere", "cylinder") else 0
        return usual if self.aim_range is None else self.aim_range


@dataclass(slots=True, frozen=True)
class Setup:
    """It is replaced and never changed, so that undoing only has to keep the old one."""

    ruleset: str = "none"
    options: Json = field(default_factory=dict)
    #: By the token's id; all others have the usual ones.
    arms: Mapping[str, Arms] = field(default_factory=dict)
    usual_arms: Arms = field(default_factory=Arms)
    attacker: str = ""
    targets: tuple[str, ...] = ()
    #: While there is one, it takes the place of the attack on the targets.
    area: PlacedArea | None = None

    def arms_of(self, token: str) -> Arms:
        return self.arms.get(token, self.usual_arms)

    def request(self, kind: str, scene: Scene, attacker: str) -> Json:
        """The start of a `measure`, `field` or `area` message."""
        arms = self.arms_of(attacker)
        message = {"type": kind, "scene": scene.settings.id, "from": attacker, "ruleset": self.ruleset}
        return message | {"weaponName": arms.name, "weapon": arms.weapon, "actor": arms.actor, "options": self.options}

    def attack(self, scene: Scene) -> Json | None:
        """Return the message for the area, or else for the attack on the targets; None without either."""
        if not (placed := self.area):
            return self.request("measure", scene, self.attacker) | {"to": list(self.targets)} if self.attacker else None
        message = self.request("area", scene, self.attacker) | {
            "from": self.attacker or None,
            "weaponName": placed.name,
        }
        area = placed.area.model_dump(by_alias=True, exclude_defaults=True)
        return message | {"area": area} | ({} if placed.is_thrown else {"weapon": {}})

    def under(self, ruleset: Ruleset, scene: Scene) -> Self:
        """This setup with a ruleset's samples in place of all weapons and options.

        Cover is on, so that no shot passes a wall; and conditions are, as in the module.
        """
        rules_class = ruleset.rules_class
        samples = {"cover": True, "conditions": True} | rules_class.sample_options(scene.settings.grid.distance)
        options = {name: value for name, value in samples.items() if name not in ruleset.table.options}
        usual = Arms(*next(iter(rules_class.sample_weapons.items()), ()))
        return replace(self, ruleset=ruleset.name, options=options, arms={}, usual_arms=usual)


def first_setup(scene: Scene) -> Setup:
    """The setup to open on: a game in the scene's unit, and the first token against the nearest of another side."""
    games = [catalogue.built_in(name) for name in catalogue.GAMES]
    ruleset = next((game for game in games if game.table.units == unit_of(scene.settings.grid.units)), games[0])
    setup = Setup().under(ruleset, scene)
    if not scene.tokens:
        return setup
    first, *others = scene.tokens.values()
    others.sort(key=lambda t: (t.hidden, t.disposition == first.disposition, hypot(t.x - first.x, t.y - first.y)))
    return replace(setup, attacker=first.id, targets=tuple(token.id for token in others[:1]))
