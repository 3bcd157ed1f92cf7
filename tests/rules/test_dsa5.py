import pytest

from tests.common import attack, lamp, loaded, measure, rate, scene, send, token

BOW = {"kind": "ranged", "reach": "10/50/80"}


def seen(darkness, source="none", kind="ranged", actor=(), **options):
    return rate(
        "dsa5",
        1,
        light={"darkness": darkness, "source": source},
        weapon=BOW | {"kind": kind},
        actor=dict(actor),
        options=options,
    )


def test_report_7_bright_light_removes_two_levels_or_as_the_gm_says():
    assert (seen(0.95, "bright")["vision"], seen(0.95, "bright", brightRemoves=4)["vision"]) == (2, 0)
    assert seen(0.95, "bright", brightRemoves=0, dimRemoves=3)["vision"] == 1


def test_report_8_a_lamp_two_away():
    data = scene(token("ann"), token("orc", 5), lights=[lamp("l", 350, 50, 4, 8)])
    assert measure(data, ruleset="dsa5", weapon=BOW)["vision"] == 2


def test_report_9_darksight():
    assert [seen(darkness, actor={"darksight": rank})["vision"] for darkness in (0.85, 1) for rank in (1, 2)] == [
        2,
        0,
        4,
        4,
    ]
    assert [seen(darkness, actor={"sightModifier": 1})["vision"] for darkness in (0, 0.5)] == [0, 2]


def test_report_12_each_target_has_its_own_band():
    engine = loaded(scene(token("ann"), token("a", 8), token("b", 30), token("c", 70)))
    targets = send(engine, attack(ruleset="dsa5", weapon=BOW, to=["a", "b", "c"]))["targets"]
    assert [(t["token"], t["band"], t["damage"]) for t in targets] == [
        ("a", "short", 1),
        ("b", "medium", 0),
        ("c", "long", -1),
    ]


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("ranged", [0, -2, -4, -6, "criticalOnly"]),
        ("melee", [0, -1, -2, -3, "halve"]),
        ("defence", [0, -1, -2, -3, "criticalOnly"]),
        ("spell", [0, -1, -2, -3, -4]),
    ],
)
def test_vision_modifiers(kind, expected):
    modifiers = [seen(darkness, kind=kind)["modifiers"][-1] for darkness in (0.49, 0.5, 0.7, 0.85, 0.95)]
    assert [modifier["value"] or modifier.get("effect", 0) for modifier in modifiers] == expected


def test_only_bright_global_light_counts():
    assert [rate("dsa5", 1, light={"darkness": 1, "global": light})["vision"] for light in ("dim", "bright")] == [4, 2]
    assert seen(0.3, thresholds="0,1|0,2|0,3|0,4")["vision"] == 3


@pytest.mark.parametrize(
    ("distance", "units", "weapon", "options", "band"),
    [
        (30, "ft", {}, {}, "short"),
        (30.1, "ft", {}, {}, "medium"),
        (0.05, "mi", {}, {}, "medium"),
        (90, "m", {"reach": "10/50/80/90"}, {"veryFarFactor": 2}, "extreme"),
        (91, "m", {"reach": "10/50/80/90"}, {}, "out"),
        (160, "m", {}, {"veryFarFactor": 2}, "extreme"),
        (15, "m", {"reach": "10 – 50 – 80 Schritt", "ammoMultiplier": "1,5"}, {}, "short"),
        (9, "m", {"reach": "10/50"}, {}, None),
        (9, "m", {"reach": "80/50/10"}, {}, None),
    ],
)
def test_bands(distance, units, weapon, options, band):
    target = rate("dsa5", distance, units, weapon=BOW | weapon, options=options)
    assert (target["band"], target["warnings"]) == (band, [] if band else ["unreadableRange"])


@pytest.mark.parametrize(
    ("orc", "possible"),
    [
        (token("orc", 2), True),
        (token("orc", 1, 1), True),
        (token("orc", 2, 1), False),
        (token("orc", 2, width=4, height=4), True),
        (token("orc", 2, elevation=1), False),
    ],
)
def test_melee_reaches_two_squares(orc, possible):
    data = scene(token("ann"), orc, grid={"distance": 5, "units": "ft"})
    assert measure(data, ruleset="dsa5", weapon={"kind": "melee"})["possible"] is possible


@pytest.mark.parametrize(
    ("text", "distance", "expected"),
    [
        ("QS x 5 Schritt", 10, {"qualityNeeded": 2, "possible": True}),
        ("5 × QL yards", 10.1, {"qualityNeeded": 3}),
        ("QS Schritt", 7, {"qualityNeeded": 7, "possible": False}),
        ("FW x 50 Meilen", 120_000, {"ratingNeeded": 3, "possible": True}),
        ("16 STEP", 17, {"band": "out"}),
        ("BERÜHRUNG", 1, {"band": "touch"}),
        ("nach Meisterentscheid", 1, {"band": None, "warnings": ["unreadableRange"]}),
    ],
)
def test_spell_ranges(text, distance, expected):
    assert rate("dsa5", distance, weapon={"kind": "spell", "reach": text}).items() >= expected.items()


def test_no_distance_hinders_an_attack_of_opportunity():
    shots = [rate("dsa5", 8, weapon={"kind": "melee", "opportunity": is_one}) for is_one in (False, True)]
    assert [(shot["possible"], shot["band"]) for shot in shots] == [(False, "out"), (True, None)]
