"""Every result that a worked example of house rules states, on a map."""

import re

import pytest

from bridge.engine import HouseRules
from bridge.replay import words
from bridge.rules import starters
from bridge.rules.catalogue import house_rules_from_text
from tests.common import attack, lamp, loaded, scene, token, wall


def examples():
    for name, text in starters.examples().items():
        lines = text.split("# What these rules give:\n")[1].splitlines()
        headings, *rows = ([cell.strip() for cell in line[1:].split("|")] for line in lines)
        for number, row in enumerate(rows, 1):
            yield pytest.param(text, dict(zip(headings, row, strict=True)), id=f"{name} {number}")


def state_of(cell):
    return {"moved": int(cell.split()[1])} if cell.startswith("moved") else {"statuses": cell.split()}


def map_of(row, units):
    distance, size = int(row.get("Distance", 5)), float(row.get("Size", 1))
    middle = distance * 100 + 50
    cover, light = row.get("Cover", "none"), row.get("Lamp", "none")
    return scene(
        token("ann", disposition=1, **state_of(row.get("Attacker", ""))),
        token("orc", distance, width=size, height=size, **state_of(row.get("Target", ""))),
        *(token("bo", int(column), disposition=1) for column in row.get("Ally at", "").split()),
        darkness=float(row.get("Darkness", 0)),
        grid={"distance": 1.5, "units": "yd"} if units == "cells" else {"units": units},
        walls=[] if cover == "none" else [wall("w", 100, -99, 100, 199, flags={"dps-bridge": {"cover": cover}})],
        lights=[] if light == "none" else [lamp("l", middle, 50, **{light: 1})],
    )


@pytest.mark.parametrize(("text", "row"), list(examples()))
def test_an_example(text, row):
    ruleset = house_rules_from_text("ours", text)
    engine = loaded(map_of(row, ruleset.table.units), HouseRules({"ours": ruleset}))
    given = {part.lower(): dict(re.findall(r"(\w+)=(\S+)", row.get(part, ""))) for part in ("Weapon", "Actor")}
    exchange = engine.handle(attack(ruleset="ours", **given)).checked()
    target = exchange.full["targets"][0]
    said = [words.total(exchange.attack.targets[0])]
    said += [f"damage {target['damage']:+d}"] if target["damage"] else []
    said += [f"{target['missChance']}% miss chance"] if target.get("missChance") else []
    assert (", ".join(said), exchange.full["warnings"]) == (row["Result"], [])
