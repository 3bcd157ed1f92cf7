"""`check` on 1,000 scenes at once, against the same scenes one by one."""

import json
import random
import subprocess
from contextlib import suppress
from time import perf_counter, sleep

import psutil

from tests.running import COMMAND, run

SCENES, WHOLE_EVERY = 1000, 50


def _scenes(text):
    """Every fiftieth is the whole map, and the others are parts of it with up to a tenth of its documents."""
    dice, data = random.Random(0), json.loads(text)
    for number in range(SCENES):
        share = 1 if number % WHOLE_EVERY == 0 else dice.uniform(0, 0.1)
        lists = {key: docs[: round(share * len(docs))] for key, docs in data.items() if isinstance(docs, list)}
        yield json.dumps(
            data | lists | {"levels": data.get("levels", []), "_id": f"s{number}", "name": f"Map {number}"}
        )


def _in_a_process(path):
    """Return the command's seconds, its start included, and its peak of memory in MB."""
    started, peak = perf_counter(), 0
    with psutil.Popen([*COMMAND, "check", path], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            sleep(0.005)
    assert process.returncode in (0, 1)
    return perf_counter() - started, peak / 1e6


def _one_by_one(paths):
    """Return the seconds that they take in this process, and so without Python's start for each."""
    run("check", paths[0])
    started = perf_counter()
    assert {run("check", path).returncode for path in paths} <= {0, 1}
    return perf_counter() - started


def an_adventure(folder, text):
    (singles := folder / "scenes").mkdir()
    with (folder / "maps.db").open("w") as pack, (folder / "adventure.json").open("w") as adventure:
        adventure.write('{"name": "Adventure", "scenes": [')
        for number, scene in enumerate(_scenes(text)):
            (singles / f"{number:04d}.json").write_text(scene)
            pack.write(f"{scene}\n")
            adventure.write(f"{',' if number else ''}{scene}")
        adventure.write("]}")
    paths = sorted(singles.iterdir())
    total, (_, largest) = _one_by_one(paths), _in_a_process(paths[0])
    yield "1,000 checks, one by one", f"{total:.1f} s; {largest:.0f} MB for the largest"
    for label, path in (
        ("a folder", singles),
        ("a pack", folder / "maps.db"),
        ("an adventure", folder / "adventure.json"),
    ):
        seconds, peak = _in_a_process(path)
        yield f"at once, as {label}", f"{seconds:.1f} s, {seconds / total:.2f} ×; {peak:.0f} MB, {peak / largest:.2f} ×"
