"""Small scenes with round numbers: cells are 100 pixels and 1 m unless a test says otherwise."""

import json
from datetime import datetime, timedelta
from pathlib import Path

from bridge.engine import Engine
from bridge.protocol import wire
from bridge.replay.log import opening

ROOT = Path(__file__).parent.parent
SCENES = ROOT / "scenes"
MARKUP = "<img src=x onerror=window.hacked=1>"
SHARED_SCENES = [
    "v9-mountain-pass-square-ft",
    "v9-t2k-ambush-hex-m",
    "v10-dsa5-ship-dark-square",
    "v10-dsa5-tower-hexrows",
    "v10-dsa5-town-gridless",
    "v12-hilltop-darkness-source",
    "v12-twodsix-pyramid-square-m",
    "v13-attic-darkness-region",
    "v13-nautiloid-large",
    "v14-manor-levels",
    "v14-tomb-large",
]


def token(name, /, column=0, row=0, **more):
    return {"_id": name, "name": name.title(), "x": column * 100, "y": row * 100, **more}


def wall(name, *c, **more):
    return {"_id": name, "c": list(c), **more}


def tall(bottom, top):
    return {"wall-height": {"bottom": bottom, "top": top}}


def lamp(name, /, x, y, bright=0, dim=0, config=(), **more):
    return {"_id": name, "x": x, "y": y, "config": {"bright": bright, "dim": dim, **dict(config)}, **more}


def rectangle(x, y, width, height, **more):
    return {"type": "rectangle", "x": x, "y": y, "width": width, "height": height, **more}


def shade(name, /, shapes, modifier, mode=0, **more):
    behavior = {"_id": "b", "type": "adjustDarknessLevel", "system": {"mode": mode, "modifier": modifier}}
    return {"_id": name, "shapes": shapes, "behaviors": [behavior], **more}


def floor(name, shapes, bottom):
    behavior = {"type": "defineSurface", "system": {"placement": "bottom", "light": True, "sight": True}}
    return {"_id": name, "shapes": shapes, "elevation": {"bottom": bottom, "top": bottom}, "behaviors": [behavior]}


def scene(*tokens, darkness=1, grid=(), **more):
    return {
        "_id": "s",
        "name": "Test",
        "grid": {"type": 1, "size": 100, "distance": 1, "units": "m", **dict(grid)},
        "environment": {"darknessLevel": darkness},
        "tokens": list(tokens),
        **more,
    }


def send(engine, message):
    """The reply as a client would read it."""
    reply = engine.receive(json.dumps(message).encode()).reply
    return reply and json.loads(wire.encode(reply))


def loaded(data, house=None, **more):
    engine = Engine(house)
    assert send(engine, {"type": "scene", "scene": data, **more}) is None
    return engine


def attack(**more):
    return {"type": "measure", "id": 1, "scene": "s", "from": "ann", "to": ["orc"], **more}


def measure(data, diagonals=0, foundry=None, house=None, **more):
    """The first target of an attack by ann on orc."""
    engine = data if isinstance(data, Engine) else loaded(data, house, diagonals=diagonals, foundry=foundry)
    reply = send(engine, attack(**more))
    assert reply["type"] == "result", reply
    return reply["targets"][0] | {"warnings": [warning["code"] for warning in reply["warnings"]]}


def rate(ruleset, distance, units="m", house=None, **more):
    reply = send(
        Engine(house), {"type": "rate", "id": 1, "ruleset": ruleset, "distance": distance, "units": units, **more}
    )
    assert reply["type"] == "result", reply
    return reply["targets"][0] | {"warnings": [warning["code"] for warning in reply["warnings"]]}


def value(target, kind):
    return sum(modifier["value"] for modifier in target["modifiers"] if modifier["kind"] == kind)


def reason(target, kind):
    return next(modifier["reason"] for modifier in target["modifiers"] if modifier["kind"] == kind)


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def write_log(folder, data, *messages, name="game.jsonl"):
    """The log of a scene and some messages, which come a second apart."""
    engine = loaded(data)
    lines = [opening(engine.state())]
    for second, message in enumerate(messages):
        exchange, at = engine.handle(message), datetime(2026, 1, 1, 20) + timedelta(seconds=second)
        lines.append(wire.encode({"at": at.isoformat(), "in": exchange.message, "out": exchange.full}) + b"\n")
    (path := folder / name).write_bytes(b"".join(lines))
    return path
