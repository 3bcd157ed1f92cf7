"""What the tokens themselves tell of an attack: their statuses, their movement, and who else is in the fight."""

from typing import Literal, NamedTuple

Status = Literal[
    "dead",
    "invisible",
    "blind",
    "prone",
    "unconscious",
    "fly",
    "incapacitated",
    "burrow",
    "ethereal",
    "restrained",
    "paralyzed",
    "stunned",
    "petrified",
    "poisoned",
    "frightened",
    "grappled",
    "dodging",
    "hiding",
]
SizeClass = Literal["tiny", "small", "medium", "large", "huge"]
#: Who can flank: one beside the target who sees it, or one whose own reach gets to it.
Flanking = Literal["beside", "inReach"]

#: One who has any of these makes no attack, and so helps and hinders nobody.
CANNOT_ACT: frozenset[Status] = frozenset(("dead", "unconscious", "incapacitated", "paralyzed", "stunned", "petrified"))


class Combatant(NamedTuple):
    """The attacker or the target."""

    statuses: tuple[Status, ...] = ()
    immunities: tuple[Status, ...] = ()
    #: The distance of its last or present turn, in scene units; None where that is unknown.
    moved: float | None = None
    size_class: SizeClass | None = None
    #: For one who is hiding: whether a sense of the other would find it even if it were invisible.
    is_found_hiding: bool = False


class Melee(NamedTuple):
    """The ids of those who are at the target and can fight. The attacker is never among them."""

    #: The target's enemies beside it, and the attacker's allies beside it.
    enemies: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()
    #: The attacker's allies on the target's other side.
    flankers: tuple[str, ...] = ()
    #: How far the farthest cell of a large target is from those allies beside it, in scene units.
    clearance: float = 0


class Conditions(NamedTuple):
    attacker: Combatant = Combatant()
    target: Combatant = Combatant()
    melee: Melee = Melee()
    #: Whether the target's own reach gets to the attacker; given where that is grappled.
    is_in_targets_reach: bool = False
