"""The scenes to measure on, and random play on them."""

import json
import os
import random
from pathlib import Path

from tests.common import attack, lamp, scene, token, wall

WEAPON = {"ruleset": "twodsix", "weapon": {"range": "50/200", "meleeRangeModifier": "0", "attackType": "single"}}


def generated():
    """About the size of the real ones: 1,800 walls and 150 lights."""
    dice = random.Random(0)
    starts = [(dice.randrange(60) * 100, dice.randrange(60) * 100, dice.choice([0, 100])) for _ in range(1800)]
    walls = [wall(f"w{n}", x, y, x + d, y + 100 - d, door=int(n % 30 == 0)) for n, (x, y, d) in enumerate(starts)]
    lights = [lamp(f"l{n}", dice.randrange(6000), dice.randrange(6000), 10, 20) for n in range(150)]
    return json.dumps(scene(walls=walls, lights=lights, grid={"distance": 5, "units": "ft"}), indent=2)


def files():
    """The text of each scene file, by name."""
    if shared := os.environ.get("DPS_BRIDGE_SHARED"):
        names = {
            "nautiloid": "v13-nautiloid-large.json",
            "tomb": "v14-tomb-large.json",
            "manor": "v14-manor-levels.json",
        }
        return {name: (Path(shared) / "scenes" / file).read_text(encoding="utf-8") for name, file in names.items()}
    return {"generated": generated()}


def _shifted(doc, tile, dx, dy):
    copy = doc | ({"_id": f"{doc['_id']}-{tile}"} if "_id" in doc else {})
    for key in {"c", "points"} & doc.keys():
        copy[key] = [value + (dx, dy)[place % 2] for place, value in enumerate(doc[key])]
    if "shapes" in doc:
        copy["shapes"] = [_shifted(shape, tile, dx, dy) for shape in doc["shapes"]]
    return copy | {"x": doc["x"] + dx, "y": doc["y"] + dy} if "x" in doc else copy


def tiled(data):
    """Five by two copies."""
    width, height = (max(max(doc["c"][axis::2]) for doc in data["walls"]) for axis in (0, 1))
    return data | {
        kind: [_shifted(doc, n, n % 5 * width, n // 5 * height) for n in range(10) for doc in data[kind]]
        for kind in ("walls", "lights", "regions", "tiles")
        if kind in data
    }


def crowded(play, count=500):
    """The same play among bystanders who stand anywhere on the map."""
    crowd = [token(f"bystander{n}", **play.anywhere()) for n in range(count)]
    play.data["tokens"] += crowd
    return play


class Play:
    """Attackers stand anywhere among the walls, and targets beside a lamp."""

    def __init__(self, data, seed=0):
        self.dice = random.Random(seed)
        self.data = data | {"_id": "s", "tokens": [token("ann"), token("orc"), token("bearer")]}
        self.doors = [doc for doc in data["walls"] if doc["door"]] or data["walls"]
        self.spans = [(min(ends), max(ends)) for axis in (0, 1) for ends in [[doc["c"][axis] for doc in data["walls"]]]]

    def load(self):
        return json.dumps({"type": "scene", "id": 0, "scene": self.data})

    def anywhere(self):
        return {axis: self.dice.uniform(*span) for axis, span in zip("xy", self.spans, strict=True)}

    def change(self, what, **more):
        dice = self.dice
        if what == "door":
            kind, doc = "wall", dice.choice(self.doors) | {"ds": dice.randrange(2)}
        elif what == "attacker":
            kind, doc = "token", token("ann", **self.anywhere())
        else:
            near = dice.choice(self.data["lights"])
            place = {axis: near[axis] + dice.randint(-250, 150) for axis in "xy"}
            torch = {"light": {"bright": 20, "dim": 40}}
            kind, doc = "token", token("orc", **place) if what == "target" else token("bearer", **place, **torch)
        return json.dumps({"type": "change", "scene": "s", "kind": kind, "doc": doc, **more})

    def prone(self):
        """The change that moves the target, and has it lie down."""
        change = json.loads(self.change("target", id=1))
        return json.dumps(change | {"doc": change["doc"] | {"statuses": ["prone"]}})

    def brawl(self):
        """The changes that put a prone target who has moved beside the attacker's ally."""
        change = json.loads(self.change("target", id=1))
        orc = change["doc"] | {"statuses": ["prone"], "moved": 40}
        ally = token("bearer", x=orc["x"] + self.data["grid"]["size"], y=orc["y"], disposition=1)
        return [json.dumps(change | {"doc": doc}) for doc in (orc, ally)]

    def attack(self, *, cover=False, conditions=False, **more):
        options = {"method": "doubleBand", "meleeRange": 5, "cover": cover, "creatureCover": cover}
        options |= {"conditions": True} if conditions else {}
        return json.dumps(attack(**WEAPON, options=options, **more))

    def any_attack(self, *, cover=False):
        """Between any two tokens, however far apart."""
        attacker, target = self.dice.sample(self.data["tokens"], 2)
        return self.attack(cover=cover, to=[target["_id"]], **{"from": attacker["_id"]})
