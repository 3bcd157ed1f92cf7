"""`python run.py bench`. docs/performance.md gives the method and the figures."""

import argparse
import asyncio
import os
import platform
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import areas, browser, built_in, checking, exposure, field, limits, maps, sandbox, server

PARTS = (
    "attacks",
    "loading",
    "tables",
    "replay",
    "limits",
    "browser",
    "built-in",
    "field",
    "crowd",
    "exposure",
    "dragging",
    "areas",
    "placing",
    "sandbox",
    "view",
    "check",
)
WITHOUT_ASYNCIO = {
    "browser": browser.in_the_browser,
    "built-in": built_in.built_in_engine,
    "dragging": exposure.in_the_browser,
    "placing": areas.in_the_browser,
    "sandbox": sandbox.in_the_sandbox,
    "view": sandbox.viewing,
    "check": checking.an_adventure,
}


async def collected(rows):
    return [row async for row in rows]


def measured(part, folder, text, seconds):
    if part in WITHOUT_ASYNCIO:
        return list(WITHOUT_ASYNCIO[part](folder, text))
    if part == "field":
        return [*asyncio.run(collected(field.on_the_server(folder, text))), *field.in_the_browser(folder, text)]
    if part == "crowd":
        return asyncio.run(collected(field.among_a_crowd(folder)))
    if part == "tables":
        return asyncio.run(collected(server.many_tables(folder, text, seconds)))
    work = {
        "attacks": server.round_trips,
        "loading": server.loading,
        "replay": server.replaying,
        "limits": limits.large_input,
        "exposure": exposure.on_the_server,
        "areas": areas.on_the_server,
    }[part]
    return asyncio.run(collected(work(folder, text)))


def is_measured_on(scene, part):
    """The crowd has a map of its own, so once is enough."""
    return part == "view" if scene == "manor" else scene != "tomb" or part != "crowd"


def main():
    parser = argparse.ArgumentParser(prog="python run.py bench")
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--seconds", type=int, default=60, help="how long the 100 tables play")
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for name, text in maps.files().items():
        print(f"\n{name}")
        for part in [part for part in arguments.only or PARTS if is_measured_on(name, part)]:
            with TemporaryDirectory() as folder:
                for label, figure in measured(part, Path(folder), text, arguments.seconds):
                    print(f"  {label:<34}{figure}", flush=True)


if __name__ == "__main__":
    main()
