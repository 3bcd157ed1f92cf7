"""Seeded properties. Whole coordinates make rays through joints and along walls common."""

import random
from math import inf

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from bridge.geometry.attack.light import light_at
from bridge.geometry.drawing import lit_ground
from bridge.geometry.plane.buckets import Buckets
from bridge.inputs.limits import Budget
from bridge.records.situation import MeasuringOptions
from bridge.scene.state import read_document
from tests.common import attack, floor, lamp, loaded, measure, rectangle, scene, send, shade, tall, token, wall

SEEDS = range(40)
sizes = st.sampled_from([0.5, 1, 1, 2, 3, 1.5])
places = st.integers(-1500, 1500)
bodies = st.fixed_dictionaries(
    {
        "x": places,
        "y": places,
        "width": sizes,
        "height": sizes,
        "depth": sizes,
        "shape": st.integers(0, 5),
        "elevation": st.integers(-5, 5),
    }
)
grids, rules = st.integers(0, 5), st.integers(0, 6)
metrics, modes = st.sampled_from(["grid", "euclidean"]), st.sampled_from(["centre", "cell", "edge"])


@given(bodies, bodies, grids, rules, metrics, modes)
def test_distance_is_symmetric(a, b, grid, rule, metric, size):
    engine = loaded(scene(token("ann") | a, token("orc") | b, grid={"type": grid}), diagonals=rule)
    options = {"distance": metric, "size": size}
    back = measure(engine, options=options, to=["ann"], **{"from": "orc"})
    assert measure(engine, options=options)["distance"] == pytest.approx(back["distance"], abs=1e-9)


@given(bodies, grids, rules, metrics, modes, st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.integers(-2, 2)))
def test_distance_never_shrinks_as_a_target_moves_straight_away(body, grid, rule, metric, size, step):
    across, down = step[:2]
    if size == "centre":
        across, down = across * 0.37, down * 0.37
    elif grid > 1:  # from hex to hex, since a token between two of them occupies either
        across, down = (across + down / 2, down * 3**0.5 / 2)[:: 1 if grid < 4 else -1]
    body |= {"x": body["x"] + 0.3, "y": body["y"] + 0.3}
    moved = [
        {
            "x": body["x"] + n * 100 * across,
            "y": body["y"] + n * 100 * down,
            "elevation": body["elevation"] + n * step[2],
        }
        for n in range(8)
    ]
    tokens = [token(f"t{n}") | body | place for n, place in enumerate(moved)]
    engine = loaded(scene(token("ann") | body, *tokens, grid={"type": grid}), diagonals=rule)
    reply = send(engine, attack(to=[doc["_id"] for doc in tokens], options={"distance": metric, "size": size}))
    distances = [round(target["distance"], 9) for target in reply["targets"]]
    assert distances == sorted(distances)


class Dice(random.Random):
    def place(self):
        return self.randrange(-20, 21) * 50

    def emission(self, negative=0.15):
        return {
            "bright": self.choice([0, 2, 5]),
            "dim": self.choice([0, 4, 9, 60]),
            "angle": self.choice([360, 360, 90, 200]),
            "negative": self.random() < negative,
            "priority": self.choice([0, 0, 1, 2]),
            "darkness": {"min": self.choice([0, 0, 0, 0.9])},
        }

    def template(self, name):
        return {
            "_id": name,
            "t": self.choice(["circle", "circle", "cone", "rect", "ray"]),
            "x": self.place() // 2,
            "y": self.place() // 2,
            "elevation": self.choice([0, 0, 0, 2]),
            "distance": self.choice([1.5, 3, 5]),
            "direction": self.place(),
            "angle": 90,
            "width": 1,
            "flags": {"dps-bridge": {"obscures": self.choice(["light", "heavy", "darkness", "darkness"])}},
        }

    def doc(self, kind, name):
        x, y, levels = self.place(), self.place(), self.choice([[], [], ["level0"], ["level1"]])
        elevation = self.choice([0, 0, 0, 2, 4])
        if kind == "wall":
            sense, length = self.choice([0, 10, 10, 20, 20, 30, 40]), self.choice([0.2, 0.2, 1, 9])
            more = {
                "light": sense,
                "sight": sense,
                "dir": self.choice([0, 0, 1, 2]),
                "door": self.randrange(2),
                "ds": self.randrange(3),
            }
            more["threshold"] = {"light": 4, "sight": 4, "attenuation": self.random() < 0.5}
            more["flags"] = self.choice([{}, {}, tall(0, 1.3), tall(1.3, 9)])
            return wall(name, x, y, x + self.place() * length, y + self.place() * length, levels=levels, **more)
        if kind == "light":
            config = self.emission()
            config["dim"] = min(config["dim"], 4) if config["negative"] else config["dim"]
            return lamp(
                name,
                x,
                y,
                config=config,
                rotation=self.place(),
                elevation=elevation,
                levels=levels,
                hidden=self.random() < 0.1,
            )
        if kind == "token":
            light = self.emission(0) if self.random() < 0.4 else {}
            return token(
                name, x=x, y=y, elevation=elevation, light=light, width=self.choice([1, 2]), rotation=self.place()
            )
        if kind == "level":
            bottom = 3 * int(name[-1]) + self.choice([0, 0, 1])
            return {"_id": name, "elevation": {"bottom": bottom, "top": bottom + 3}, "visibility": {"levels": levels}}
        shapes = [rectangle(x, y, 900, 700), rectangle(x + 100, y + 100, 200, 200, hole=True)]
        return floor(name, shapes, 3) if self.random() < 0.5 else shade(name, shapes, self.random(), self.randrange(3))

    def scene(self):
        counts = {"token": 6, "wall": 40, "light": 8, "region": 3, "level": self.choice([0, 2])}
        return scene(
            darkness=0.8,
            **{f"{kind}s": [self.doc(kind, f"{kind}{n}") for n in range(count)] for kind, count in counts.items()},
        )


def all_answers(engine, **options):
    names = sorted(engine.geometry_of("s").scene.tokens)
    replies = [send(engine, attack(ruleset="dsa5", to=names, options=options, **{"from": name})) for name in names[:3]]
    return [target for reply in replies for target in reply["targets"]]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_further_light_never_darkens(seed):
    dice = Dice(seed)
    engine = loaded(dice.scene(), foundry=dice.choice([12, 13, 14]))
    order = ["dark", "dim", "bright"]
    for number in range(4):
        before = all_answers(engine)
        doc = dice.doc("light", f"more{number}") | {"config": dice.emission(0)}
        send(engine, {"type": "change", "scene": "s", "kind": "light", "doc": doc})
        for old, new in zip(before, all_answers(engine), strict=True):
            assert new["vision"] <= old["vision"]
            assert order.index(new["light"]["level"]) >= order.index(old["light"]["level"])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_run_of_changes_equals_loading_the_final_scene(seed):
    dice = Dice(seed)
    data = dice.scene()
    engine = loaded(data, foundry=14)
    for _ in range(60):
        kind = dice.choice(["token", "wall", "wall", "light", "region", "level", "scene"])
        name = f"{kind}{dice.randrange(2 if kind == 'level' else 9)}"
        if kind == "scene":
            own = scene(darkness=dice.random(), grid={"type": dice.randrange(6), "size": dice.choice([100, 100, 70])})
            data |= {key: own[key] for key in ("grid", "environment")}
            change = {"doc": own}
        else:
            change = {"delete": name} if dice.random() < 0.25 and name != "token0" else {"doc": dice.doc(kind, name)}
            data[f"{kind}s"] = [doc for doc in data[f"{kind}s"] if doc["_id"] != name] + (
                [change["doc"]] if "doc" in change else []
            )
            dice.shuffle(data[f"{kind}s"])
        assert send(engine, {"type": "change", "scene": "s", "kind": kind, **change}) is None
        measure(engine, to=["token0"], **{"from": "token0"})
    assert all_answers(engine, cover=True) == all_answers(loaded(data, foundry=14), cover=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_index_agrees_with_a_scan_of_everything(seed, monkeypatch):
    data = Dice(seed).scene()
    indexed = all_answers(loaded(data), cover=True)
    monkeypatch.setattr(Buckets, "_places", lambda *_: None)  # nothing is put into a bucket, so all is looked at
    scanning = loaded(data)
    assert len(scanning.geometry_of("s").walls.index.at(9e6, 9e6)) == len(data["walls"])
    assert all_answers(scanning, cover=True) == indexed


@pytest.mark.parametrize("seed", range(12))
def test_the_viewers_areas_agree_with_the_answers(seed):
    dice = Dice(seed)
    geometry = loaded(dice.scene(), foundry=dice.choice([12, 13, 14])).geometry_of("s")
    measuring = MeasuringOptions(
        light_shape=dice.choice(["sphere", "cylinder", "column"]), light_reach=dice.choice([1, 1, 2])
    )
    feet = dice.choice([0, 0, 3])
    probe = geometry.body(read_document("token", {"x": 0, "y": 0, "elevation": feet}))
    storey = lit_ground.Storey(probe.feet, probe.middle, probe.level)
    drawn = {"darkness": [], "bright": [], "dim": []}
    for source in geometry.sources.values():
        bright, reach = lit_ground.lit_by(geometry, source, storey, measuring)
        drawn["darkness" if source.emission.negative else "dim"].append(reach)
        drawn["bright"] += [] if source.emission.negative else [bright]
    layers = {name: shapely.union_all(parts) for name, parts in drawn.items()}
    compared = 0
    for _ in range(250):
        point = shapely.Point(dice.uniform(-1200, 1200), dice.uniform(-1200, 1200))
        if not any(layer.boundary.distance(point) < 1 for layer in layers.values() if not layer.is_empty):
            body = geometry.body(read_document("token", {"x": point.x - 50, "y": point.y - 50, "elevation": feet}))
            shown = next((name for name, layer in layers.items() if layer.contains(point)), "none")
            assert light_at(geometry, body, measuring, Budget(inf)).light.source == shown, point
            compared += 1
    assert compared > 200


@pytest.mark.parametrize("seed", SEEDS)
def test_the_sorted_levels_agree_with_a_look_at_each(seed):
    dice = Dice(seed)
    bottoms = [dice.randrange(20) for _ in range(dice.randrange(1, 9))]
    heights = [{"bottom": dice.choice([b, b, b, None]), "top": dice.choice([b, b + 1, b + 4, None])} for b in bottoms]
    data = scene(levels=[{"_id": f"v{n}", "elevation": one} for n, one in enumerate(heights)])
    levels = loaded(data).geometry_of("s").levels
    for elevation in (half / 2 for half in range(-4, 52)):
        assert levels.at(elevation) == levels.at(elevation, tuple(levels.spans))


@pytest.mark.parametrize("seed", range(10))
def test_a_check_is_the_same_after_a_log_has_rotated(seed):
    dice = Dice(seed)
    engine = loaded(dice.scene())
    for _ in range(30):
        kind = dice.choice(["token", "wall", "light", "region", "region"])
        doc = dice.doc(kind, f"{kind}{dice.randrange(5)}") | {"restriction": {"enabled": True}}
        send(engine, {"type": "change", "scene": "s", "kind": kind, "doc": doc})
    (restored,) = engine.state()["scenes"]
    check = {"type": "check", "scene": "s"}
    assert send(loaded(restored["scene"]), check) == send(engine, check)
