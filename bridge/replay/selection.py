"""Which attacks of a log to show."""

import re
from dataclasses import dataclass, field

from bridge.errors import Refusal, quoted
from bridge.inputs.models import folded
from bridge.replay.player import Step
from bridge.scene.documents import Settings


def number_ranges(text: str) -> tuple[range, ...]:
    """The numbers of attacks, as typed after --attack.

    >>> number_ranges("3, 7-9")
    (range(3, 4), range(7, 10))
    """
    found = [re.fullmatch(r"\s*#?(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", part) for part in text.split(",")]
    if not all(found):
        raise Refusal(f"--attack: expected numbers such as 3 or 3,7-9, not {quoted(text)}")
    return tuple(range(int(match[1]), int(match[2] or match[1]) + 1) for match in found if match)


@dataclass
class Selection:
    """Tokens and scenes are given by id, or by name in any case."""

    token: str | None = None
    scene: str | None = None
    numbers: tuple[range, ...] = ()
    _held_rolls: set[str | None] = field(default_factory=set, init=False, repr=False, compare=False)

    @property
    def narrows(self) -> bool:
        return bool(self.token or self.scene or self.numbers)

    def is_about(self, scene: Settings) -> bool:
        return self.scene == scene.id or folded(self.scene or "") == folded(scene.name)

    def holds(self, step: Step) -> bool:
        """Tell whether a step is chosen. What was rolled goes with the requests that came before it."""
        if self.narrows and step.message.get("type") == "roll":
            return step.roll_id in self._held_rolls
        is_held = self._matches(step)
        if self.narrows and step.roll_id:
            (self._held_rolls.add if is_held else self._held_rolls.discard)(step.roll_id)
        return is_held

    def _matches(self, step: Step) -> bool:
        if self.numbers and not (step.number and any(step.number in numbers for numbers in self.numbers)):
            return False
        if self.scene and not (step.geometry and self.is_about(step.geometry.scene.settings)):
            return False
        if self.token:
            involved = [step.attacker, *step.aimed_at, *step.inside]
            names = (name for token in involved for name in (step.name_of(token), step.title_of(token)))
            return self.token in involved or folded(self.token) in map(folded, names)
        return True
