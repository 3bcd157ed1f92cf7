"""The field of fire, exposure and the way of a dragged token, with the words that the module has for them."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import fields, replace
from math import isfinite
from typing import Literal

from bridge.answers.attacks import prepare_on_scene
from bridge.geometry.indexed.cells import dropped_at, standing_on
from bridge.inputs.models import Id, Json, Number, read
from bridge.inputs.terms import terms
from bridge.protocol.requests import RulesetFields
from bridge.replay import words
from bridge.sandbox.fight import Fight
from bridge.sandbox.question import Question
from bridge.scene.documents import Senses, Token
from bridge.viewer.picture import side_of

_FIELD_RADIUS, _PLACES_RADIUS, _EXPOSURE_RADIUS = 20, 6, 12
_MOST_NAMES = 6
_WORDS_OF_A_LEGEND = ("field.", "exposure.", "effect.", "light.", "cover.", "sight.", "label.unseen", "shot.noRange")


def _for_the_legend(fight: Fight, radius: int) -> Json:
    grid, units = fight.geometry.grid, fight.scene.settings.grid.units
    return {
        "grid": {"type": grid.type, "size": grid.size},
        "extent": f"{radius * grid.distance:g} {units}".strip(),
        "words": {key: text for key, text in terms().items() if key.startswith(_WORDS_OF_A_LEGEND)},
    }


class AskField(Question):
    #: True asks where to stand against the first target.
    places: bool
    resume_at: int

    def answer(self, fight: Fight) -> Json:
        setup = fight.setup
        message = setup.request("field", fight.scene, setup.attacker) | {"resumeAt": self.resume_at}
        if self.places and setup.targets:
            message |= {"against": setup.targets[0], "radius": _PLACES_RADIUS}
        else:
            message |= {"radius": _FIELD_RADIUS}
        field = fight.engine.ask(message | {"stopAtWalls": True})
        outcomes, everywhere = field["outcomes"], field.get("everywhere", ())
        return _for_the_legend(fight, message["radius"]) | {
            "field": field,
            "everywhere": {one["kind"]: _with_its_amount(one) for one in everywhere},
            "bands": {one["band"]: words.band(one["band"], field["extends"]) for one in outcomes if one["band"]},
            "kinds": {kind: _short_name(kind) for one in outcomes for kind in one.get("causes", ())},
        }


def _short_name(kind: str) -> str:
    return terms().get(f"label.kind.{kind}") or words.kind(kind)


def _with_its_amount(modifier: Json) -> str:
    name, amount = words.kind(modifier["kind"]), (modifier["value"], modifier.get("effect"))
    return f"{name} ({words.amount(*amount)})" if any(amount) else name


def _as_armed(fight: Fight, token: Token) -> Token:
    """Return a token with the senses among its traits and the reach of its weapon, as the module would report it."""
    message = read(RulesetFields, fight.setup.request("measure", fight.scene, token.id))
    rules = prepare_on_scene(fight.geometry, message, fight.engine.rulesets)
    traits = {one.name: getattr(rules.actor, one.name) for one in fields(Senses) if hasattr(rules.actor, one.name)}
    limits = [rules.measuring.melee_reach, *(band.limit for band in rules.bands)] if rules.is_melee else []
    reach = next((limit for limit in (token.reach, *limits) if limit is not None and isfinite(limit)), None)
    return replace(token, senses=replace(token.senses, **traits), reach=reach)


def _all_armed(fight: Fight) -> AbstractContextManager[None]:
    return fight.geometry.supposing([_as_armed(fight, token) for token in fight.scene.tokens.values()])


def _names(fight: Fight, ids: Iterable[str]) -> str:
    names = [fight.names.of(fight.scene, fight.scene.tokens[token_id]) for token_id in ids]
    more = [terms()["exposure.more"].format(count=len(names) - _MOST_NAMES)] if names[_MOST_NAMES:] else []
    return ", ".join([*names[:_MOST_NAMES], *more])


def _exposure_text(fight: Fight, outcome: Json) -> str:
    """Return such as "Seen by Orc, Goblin · half cover"."""
    said, seen_by, in_reach_of = terms(), outcome["seenBy"], outcome["inReachOf"]
    parts = [
        said["exposure.seenBy"].format(names=_names(fight, seen_by)) if seen_by else said["exposure.unseen"],
        seen_by and said.get(f"cover.{outcome['cover']}"),
        seen_by and outcome["light"] != "bright" and outcome["light"],
        "perception" in outcome and said["exposure.perception"].format(**outcome),
        in_reach_of and said["exposure.inReachOf"].format(names=_names(fight, in_reach_of)),
        outcome["canHide"] and said["exposure.canHide"],
    ]
    return " · ".join(part for part in parts if part)


class AskExposure(Question):
    """The attacker's exposure, also on its places to stand; or the blind spots of all foes."""

    of: Literal["attacker", "places", "foes"]

    def answer(self, fight: Fight) -> Json:
        setup = fight.setup
        message = setup.request("exposure", fight.scene, setup.attacker) | {"radius": _EXPOSURE_RADIUS}
        if self.of == "places":
            message |= {"against": next(iter(setup.targets), None), "radius": _PLACES_RADIUS}
        if self.of == "foes":
            # The first of them gives the height, so that has to be the one whose floor is shown.
            height = fight.scene.tokens[setup.attacker].elevation
            foes = [token for token in fight.scene.tokens.values() if side_of(token) == "foe"]
            if not (by := [token.id for token in foes if token.elevation == height]):
                return _for_the_legend(fight, 0)
            message |= {"from": None, "by": by}
        with _all_armed(fight):
            exposure = fight.engine.ask(message)
        for outcome in exposure["outcomes"]:
            outcome["text"] = _exposure_text(fight, outcome)
        watchers = _names(fight, (one["token"] for one in exposure["watchers"]))
        return {"exposure": exposure, "watchers": watchers} | _for_the_legend(fight, message["radius"])


class AskWay(Question):
    """Who sees a token that has been dragged, and whom it has provoked on a straight way from where its centre was."""

    token: Id
    start: tuple[Number, Number]

    def _blow(self, fight: Fight, provoked: Json) -> str:
        """Return an enemy's name, with what its weapon gets where the token left its reach."""
        geometry, enemy = fight.geometry, provoked["token"]
        there = standing_on(
            geometry.grid, geometry.body(fight.scene.tokens[self.token]), (provoked["x"], provoked["y"])
        )
        target = {"_id": self.token, "x": there.x, "y": there.y}
        exchange = fight.engine.handle(fight.setup.request("measure", fight.scene, enemy) | {"to": [target]})
        if not (exchange.attack and exchange.rules and exchange.rules.is_melee):
            return _names(fight, [enemy])
        return f"{_names(fight, [enemy])} ({words.total(exchange.attack.targets[0])})"

    def answer(self, fight: Fight) -> Json:
        geometry = fight.geometry
        now = geometry.body(geometry.token(self.token, "token"))
        message = fight.setup.request("exposure", fight.scene, self.token) | {"radius": 0, "path": [[now.x, now.y]]}
        with _all_armed(fight), geometry.supposing([dropped_at(geometry.grid, now, *self.start)]):
            exposure = fight.engine.ask(message)
        if not exposure["watchers"]:
            return {}
        blows = ", ".join(self._blow(fight, provoked) for provoked in exposure["provokes"])
        lines = [_exposure_text(fight, exposure["atEnd"]), blows and terms()["exposure.provokes"].format(names=blows)]
        return {"way": {"lines": list(filter(None, lines)), "provokes": exposure["provokes"]}}
