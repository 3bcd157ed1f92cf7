"""What a token faces on a cell. docs/protocol.md describes its JSON."""

from typing import Any, NamedTuple

from bridge.records.situation import Cover, CoverLevel, LightLevel


class Regard(NamedTuple):
    """What a ruleset makes of one watcher's look at the token."""

    sees: bool
    lets_it_hide: bool
    #: What a token that is seen would have to beat by stealth, under rules that have such a figure.
    perception: int | None = None


class Opening(NamedTuple):
    """What an enemy has of a moving token on a place within its reach."""

    sees: bool
    cover: Cover | None = None


class Exposure(NamedTuple):
    #: The ids of watchers.
    seen_by: tuple[str, ...]
    #: The least that it has against any of them.
    cover: CoverLevel
    light: LightLevel
    in_reach_of: tuple[str, ...]
    can_hide: bool
    #: The highest among those who see it. A player is not told.
    perception: int | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            "seenBy": list(self.seen_by),
            "cover": self.cover,
            "light": self.light,
            "inReachOf": list(self.in_reach_of),
            "canHide": self.can_hide,
        } | ({} if self.perception is None else {"perception": self.perception})
