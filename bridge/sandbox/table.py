"""Who can hit whom."""

from math import dist

from bridge.inputs.models import Json, folded
from bridge.records.results import Outcome
from bridge.replay import words
from bridge.sandbox.fight import Fight
from bridge.scene.documents import Token
from bridge.viewer.picture import SIDES, side_of

MOST_IN_TABLE = 16


def _centre(fight: Fight) -> Token | None:
    return fight.scene.tokens.get(fight.setup.table_centre or fight.setup.attacker)


def _tokens_in(fight: Fight) -> list[str]:
    """Return the tokens that fit, by side and name: the attack's own, and those nearest to the table's centre."""
    setup = fight.setup
    if not (centre := _centre(fight)):
        return []

    def remoteness(token: Token) -> tuple[bool, float, str]:
        is_involved = token.id == setup.attacker or token.id in setup.targets
        return not is_involved, dist((token.x, token.y), (centre.x, centre.y)), token.id

    nearest = {token.id for token in sorted(fight.scene.tokens.values(), key=remoteness)[:MOST_IN_TABLE]}
    tokens = [token for token in fight.scene.tokens.values() if token.id in nearest]
    return [token.id for token in sorted(tokens, key=lambda one: (-SIDES[side_of(one)], folded(one.name)))]


def table_of(fight: Fight) -> Json:
    """Return the table's tokens, and what it says if those are not all."""
    tokens, centre = _tokens_in(fight), _centre(fight)
    if not centre or len(tokens) == len(fight.scene.tokens):
        return {"tokens": tokens, "note": ""}
    return {"tokens": tokens, "note": f"These are the {len(tokens)} nearest to {fight.names.of(fight.scene, centre)}."}


def row_of(fight: Fight, attacker: str) -> list[Json]:
    """Return one token's attack on each of the others in the table, with its own weapon."""
    others = [token_id for token_id in _tokens_in(fight) if token_id != attacker]
    message = fight.setup.request("measure", fight.scene, attacker) | {"to": others}
    attack = fight.engine.handle(message).checked().attack
    assert attack
    return [
        Outcome.of(target).as_json()
        | {"token": target.token, "text": f"{words.distance(target)}, {words.total(target)}"}
        for target in attack.targets
    ]
