"""What a player learns of other tokens."""

import pytest

from tests.common import attack, loaded, measure, reason, scene, send, token, wall

TORCH = {"bright": 9}


@pytest.mark.parametrize(
    ("fields", "lamp"),
    [
        ({}, {"kind": "token", "id": "duke", "name": ""}),
        ({"displayName": 40, "disposition": 0}, {"kind": "token", "id": "duke", "name": ""}),
        *(
            (shown, {"kind": "token", "id": "duke", "name": "Duke"})
            for shown in ({"disposition": 1}, {"displayName": 30}, {"displayName": 50})
        ),
        ({"disposition": 1, "statuses": ["invisible"]}, None),
        ({"displayName": 50, "delta": {"effects": [{"statuses": ["invisible"]}]}}, None),
        ({"displayName": 50, "light": {"dim": 2, "negative": True}}, None),
    ],
)
def test_the_carrier_of_a_light(fields, lamp):
    engine = loaded(scene(token("ann"), token("orc", 9), token("duke", 9, 1, light=TORCH) | fields))
    assert reason(measure(engine), "light")["lamp"]["name"] == "Duke"
    assert reason(measure(engine, audience="player"), "light").get("lamp") == lamp
    assert ("duke" in str(send(engine, attack(audience="player"))).lower()) == bool(lamp)


def test_the_attackers_own_light_is_named():
    data = scene(token("ann", light=TORCH, statuses=["invisible"]), token("orc", 5))
    assert reason(measure(data, audience="player"), "light")["lamp"]["name"] == "Ann"


@pytest.mark.parametrize(
    ("fields", "public"),
    [
        ({}, False),
        ({"disposition": 1}, True),
        ({"displayName": 50}, True),
        ({"displayName": 50, "statuses": ["invisible"]}, False),
    ],
)
def test_whether_a_targets_name_may_be_shown(fields, public):
    assert (
        measure(scene(token("ann"), token("orc", 5, **fields), darkness=0), audience="player")["nameIsPublic"] is public
    )


def test_a_token_of_the_secret_disposition_is_never_named():
    data = scene(token("ann"), token("orc", 5, disposition=-2, displayName=50, light=TORCH))
    target = measure(data, audience="player")
    assert (target["nameIsPublic"], reason(target, "light")["lamp"]["name"]) == (False, "")


def test_a_friend_behind_bars_that_foundry_does_not_see_through_is_not_named():
    bars = wall("bars", 300, -900, 300, 900, flags={"dps-bridge": {"cover": "half"}})
    target = measure(scene(token("ann"), token("orc", 5, disposition=1), darkness=0, walls=[bars]), audience="player")
    assert (target["sight"]["seen"], target["nameIsPublic"]) == (True, False)


@pytest.mark.parametrize(
    ("ann", "fields", "is_known"),
    [
        ({}, {}, False),
        ({"sight": {"range": 9}}, {}, True),
        ({"detectionModes": [{"id": "feelTremor"}]}, {"ruleset": "dnd5e"}, True),
        ({}, {"ruleset": "dsa5", "actor": {"darksight": 1}}, True),
        ({}, {"drawn": ["orc"]}, True),
        ({}, {"drawn": "all"}, True),
        ({"sight": {"range": 9}}, {"drawn": []}, False),
        ({}, {"witnesses": ["ann", "scout"]}, True),
        ({"sight": {"range": 9}}, {"witnesses": ["sleeper"]}, False),
    ],
)
def test_whom_a_player_knows_of_in_the_dark(ann, fields, is_known):
    others = token("scout", 5, 2, sight={"range": 3, "visionMode": "darkvision"}), token("sleeper", 5, 3)
    engine = loaded(scene(token("ann", **ann), token("orc", 5), *others, darkness=0.8))
    for question in ({"purpose": "label"}, {"forRoll": False}, {"type": "field", "against": "orc", "radius": 1}):
        reply = send(engine, attack(audience="player", **fields) | question)
        assert reply.get("cause") == (None if is_known else "outOfSight"), question


def test_a_roll_at_a_token_that_is_not_drawn_has_its_modifiers_and_no_place():
    data = scene(token("ann"), token("orc", 3, light=TORCH), token("bo", 2), walls=[wall("w", 300, 70, 300, 900)])
    arms = {"ruleset": "dsa5", "weapon": {"kind": "melee"}, "options": {"cover": True, "creatureCover": True}}
    whole, told = (measure(data, audience="player", drawn=drawn, **arms) for drawn in ("all", ["bo"]))
    secrets = ["cells", "lamp", "creatures", "friendInLine", "sight"]
    assert [key for key in secrets if f"'{key}'" in str(whole)] == secrets
    assert [key for key in secrets if f"'{key}'" in str(told)] == []
    assert (told["distance"], told["light"]) == (None, None)
    assert [told[key] for key in ("band", "total", "possible")] == [whole[key] for key in ("band", "total", "possible")]


def told_of(data, **more):
    """The modifiers for conditions that a player is given, and the whole reply as text."""
    arms = {"ruleset": "d20", "weapon": {"increment": 90}, "options": {"conditions": True}}
    reply = send(loaded(data), attack(audience="player", **arms | more))
    modifiers = reply["targets"][0]["modifiers"]
    return {one["kind"]: one["value"] for one in modifiers if one["kind"] not in ("range", "light", "cover")}, str(
        reply
    )


def test_an_ally_whom_a_player_does_not_see_counts_in_a_roll_alone_and_has_no_name():
    data = scene(token("ann", disposition=1), token("orc", 5), token("ghost", 6, disposition=1), darkness=0)
    assert told_of(data, drawn="all")[0] == {"intoMelee": -4}
    assert told_of(data, drawn=["orc"], purpose="label")[0] == {}
    rolled, text = told_of(data, drawn=["orc"])
    assert (rolled, "ghost" in text) == ({"concealed": -4}, False)


@pytest.mark.parametrize(("orc", "drawn"), [({}, []), ({"disposition": -2}, "all")])
def test_the_status_of_an_unseen_or_secret_target_is_not_named(orc, drawn):
    data = scene(token("ann", statuses=["prone"]), token("orc", 5, statuses=["prone"], **orc), darkness=0)
    assert told_of(data, drawn=drawn)[0] == {"attackerProne": 0, "concealed": -4}


@pytest.mark.parametrize("status", ["prone", "paralyzed", "unconscious", "blind", "dodging", "hiding", "restrained"])
def test_a_secret_targets_status_changes_nothing_for_a_player_but_a_roll(status):
    def answers(statuses, disposition=-2):
        orc = token("orc", 1, statuses=statuses, disposition=disposition)
        engine = loaded(scene(token("ann"), orc, darkness=0, grid={"distance": 5, "units": "ft"}))
        asked = attack(audience="player", ruleset="dnd5e", weapon={"kind": "melee"}, options={"conditions": True})
        field = asked | {"type": "field", "against": "orc", "radius": 2}
        return [send(engine, message) for message in (asked | {"purpose": "label"}, field, asked)]

    def unchanged(**more):
        return [a == b for a, b in zip(answers([status], **more), answers([], **more), strict=True)]

    assert (unchanged(), unchanged(disposition=-1)) == ([True, True, False], [False, False, False])


@pytest.mark.parametrize(
    ("orc", "others", "drawn", "kinds"),
    [
        ({"statuses": ["blind"]}, [], "all", ["unseenAttacker"]),
        ({"statuses": ["blind"], "disposition": -2}, [], "all", ["concealedAdvantage"]),
        ({"statuses": ["blind", "invisible"]}, [], [], ["unseenTarget", "concealedAdvantage"]),
        ({}, [token("imp", 0, 1)], "all", ["enemyNearby"]),
        ({}, [token("imp", 0, 1, statuses=["invisible"])], ["orc"], ["concealedDisadvantage"]),
    ],
)
def test_who_sees_the_attacker_is_not_told_of_an_unknown_token(orc, others, drawn, kinds):
    data = scene(token("ann", disposition=1), token("orc", 5, **orc), *others, darkness=0)
    told, text = told_of(data, drawn=drawn, ruleset="dnd5e", weapon={"range": "90"})
    assert (list(told), "invisible" in text) == (kinds, False)


def test_how_far_a_target_has_moved_is_not_told():
    data = scene(token("ann"), token("orc", 5, moved=17.25), darkness=0)
    told, text = told_of(data, ruleset="mgt2e", weapon={"range": 9})
    assert (told, "17.25" in text) == ({"targetMoved": -1}, False)
