"""Answers that have many cells, and may be asked for in parts so that attacks get their turn between them."""

from collections.abc import Callable, Hashable
from math import inf
from typing import Protocol

from bridge.errors import Refusal
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs import limits
from bridge.inputs.models import Json
from bridge.protocol.requests import ExposureOf, FieldOfFire
from bridge.rules.base import AttackRules
from bridge.scene.documents import Token

_MOST_UNFINISHED = 8


def check_size(token: Token, radius: int) -> None:
    if (2 * radius + max(token.width, token.height)) ** 2 > limits.FIELD_CELLS:
        raise Refusal(f"from: the field around so large a token would have over {limits.FIELD_CELLS:,} cells", "limit")


class InParts(Protocol):
    def part(self, start: int, steps: float) -> Json:
        """Return the answer from a place on, for about so many steps. Its `resumeAt` tells that more follows."""


class UnfinishedAnswers:
    """Keeps what the next part of an answer can share with the last. The answer is the same without it."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, InParts] = {}

    def forget(self) -> None:
        """Drop all unfinished answers, as is due before a scene changes."""
        self._answers.clear()

    def reply(
        self,
        geometry: SceneGeometry,
        request: FieldOfFire | ExposureOf,
        rules: AttackRules,
        begin: Callable[[], InParts],
    ) -> Json:
        """Return the part that a request asks for, or the whole."""
        if request.resume_at is None:
            return begin().part(0, inf)
        key = geometry, rules, repr(request.model_copy(update={"resume_at": None}))
        answer = self._answers.pop(key, None) or begin()
        reply = answer.part(request.resume_at, limits.FIELD_PART_WORK)
        if "resumeAt" in reply:
            if len(self._answers) >= _MOST_UNFINISHED:
                del self._answers[next(iter(self._answers))]
            self._answers[key] = answer
        return reply
