"""Attacks from and to places where the tokens are not."""

import io
import json

import pytest

from bridge.protocol import wire
from bridge.replay.cut import cut
from bridge.replay.log import opening
from bridge.replay.player import replay
from bridge.viewer.attacks import Viewer
from tests.common import attack, lamp, loaded, scene, send, token, wall
from tests.geometry.test_properties import Dice
from tests.geometry.test_sight_properties import battlefield

TORCH = {"light": {"bright": 2, "dim": 4}}


@pytest.mark.parametrize("seed", range(25))
def test_a_supposed_move_gives_what_the_move_gives_and_changes_nothing(seed):
    dice = Dice(seed)
    data = battlefield(dice)
    engine, before = loaded(data), loaded(data)
    places = [{"_id": f"token{n}", "x": dice.place(), "y": dice.place(), "elevation": n % 2} for n in range(3)]
    request = attack(ruleset=dice.choice(["d20", "dsa5"]), to=[f"token{n}" for n in range(6)], **{"from": "token0"})

    supposed = send(engine, request | {"from": places[0], "to": [*request["to"][:1], *places[1:], *request["to"][3:]]})
    assert (engine.state(), send(engine, request)) == (before.state(), send(before, request))
    for doc, place in zip(data["tokens"], places, strict=False):
        doc |= place
    assert supposed == send(loaded(data), request)


def test_one_token_at_several_places_and_an_attacker_that_is_not_on_the_scene():
    engine = loaded(scene(token("ann"), token("orc", 5, **TORCH), darkness=1))
    places = [{"_id": "orc", "x": 2000}, "orc", {"_id": "orc", "x": 900, "light": {}}, {"x": 2000, "y": 0}]
    targets = send(engine, attack(to=places, **{"from": {"x": 100, "y": 0}}))["targets"]
    found = [(target["distance"], target["light"]["level"]) for target in targets]
    assert found == [(19, "bright"), (4, "bright"), (8, "dark"), (19, "dark")]


def rooms(*more):
    """Ann is west of a wall that ends level with row 3."""
    tokens = token("ann", disposition=1), token("orc", 8, 0, displayName=50), *more
    return loaded(scene(*tokens, walls=[wall("w", 500, -900, 500, 300)], lights=[lamp("secret", 850, 50, 2, 4)]))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"from": {"_id": "ann", "x": 600}}, "from: the token has no line of sight"),
        ({"to": [{"x": 600, "y": 0}]}, "to: the token has no line of sight"),
        ({"to": [{"_id": "orc", "x": 100}]}, "only a token that the attacker sees"),
        ({"from": {"x": 100, "y": 0}}, "from: needs the _id"),
        ({"to": [{"_id": "ghost", "x": 100}]}, "has no token 'ghost'"),
        ({"to": [{"_id": "nobody", "x": 100}]}, "has no token 'nobody'"),
    ],
)
def test_what_a_player_may_not_suppose(given, cause):
    assert cause in send(rooms(token("ghost", hidden=True)), attack(audience="player") | given)["message"]


def test_a_player_learns_no_name_lamp_or_sense_from_a_place_in_sight():
    around_the_corner = {"_id": "ann", "x": 600, "y": 600}
    for audience, told in (("gm", True), ("player", False)):
        reply = send(rooms(), attack(audience=audience, **{"from": around_the_corner}))
        (target,) = reply["targets"]
        assert (target["sight"]["seen"], target["nameIsPublic"], "secret" in json.dumps(reply)) == (True, told, told)
        gifted = {"_id": "ann", "detectionModes": [{"id": "senseAll", "range": 99}]}
        assert send(rooms(), attack(audience=audience, **{"from": gifted}))["targets"][0]["sight"]["seen"] == told


def test_an_unseen_creature_gives_no_cover_in_a_players_what_if():
    request = attack(ruleset="d20", to=[{"x": 0, "y": 600}])
    engine = rooms(token("lurker", 0, 3, statuses=["invisible"]))
    levels = [send(engine, request | {"audience": who})["targets"][0]["cover"]["level"] for who in ("player", "gm")]
    assert levels == ["none", "half"]


def test_an_unseen_creature_can_be_the_target_and_is_cover_again_afterwards():
    engine = loaded(scene(token("ann"), token("lurker", 20, 0, statuses=["invisible"]), token("orc", 40, 0)))
    request = attack(ruleset="d20", audience="player", to=["lurker", "orc"], **{"from": {"_id": "ann", "x": 100}})
    assert [target["cover"]["level"] for target in send(engine, request)["targets"]] == ["none", "none"]
    assert send(engine, attack(ruleset="d20"))["targets"][0]["cover"]["creatures"] == ["lurker"]


@pytest.mark.parametrize("view", [{"drawn": ["orc"], "forRoll": False}, {"witnesses": ["orc"], "forRoll": False}])
def test_a_cut_keeps_what_a_player_knew(view):
    engine = loaded(scene(token("ann"), token("orc", 9), token("lurker", 4, statuses=["invisible"]), darkness=0))
    request = attack(ruleset="d20", audience="player", **view)
    log = opening(engine.state()) + wire.encode({"in": request, "out": engine.handle(request).full}) + b"\n"
    (step,) = replay(io.BytesIO(log), print)
    assert b'"orc"' not in (small := cut(step))
    assert [again.differences for again in replay(io.BytesIO(small), print)] == [[]]


def test_a_logged_what_if_replays_is_drawn_and_can_be_cut():
    engine = rooms()
    request = attack(**{"from": {"_id": "ann", "x": 600, "y": 600, "name": "Private", "note": "Private", **TORCH}})
    log = opening(engine.state()) + wire.encode({"in": request, "out": send(engine, request)}) + b"\n"
    (step,) = replay(io.BytesIO(log), print)
    (viewer := Viewer()).add_attack(step)
    assert viewer.frames[0]["map"]["attacker"] == {"id": "ann", "x": 650, "y": 650}

    small = cut(step)
    assert (b"Private" in small, b'"ann"' in small) == (False, False)
    assert [again.differences for again in replay(io.BytesIO(small), print)] == [[]]
