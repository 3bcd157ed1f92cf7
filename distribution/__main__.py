"""`python run.py release`: the zip and the manifest from which Foundry installs the module."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

from bridge import __version__
from bridge.cli.module_files import BUILT_ENGINE, contents, write_zip
from bridge.errors import Refusal
from bridge.inputs import files
from distribution.engine import HERE, build_engine

ZIP, MANIFEST = "dps-bridge.zip", "module.json"


def _web_folder(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", text.strip()):
        raise argparse.ArgumentTypeError("should be a folder's address that begins with https://, and has no ? or #")
    return text.strip().rstrip("/")


def _arguments(line: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="run.py release", description=f"Write {ZIP} and {MANIFEST}.")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--url", type=_web_folder, metavar="BASE", help="where both files will be published")
    parser.add_argument(
        "--latest-url", type=_web_folder, metavar="BASE", help="where Foundry is to look for updates; by default --url"
    )
    parser.add_argument("--tag", help="refuse unless this tag, such as v1.2.3, names the version")
    arguments = parser.parse_args(line)
    if arguments.latest_url and not arguments.url:
        parser.error("--latest-url needs --url as well")
    return arguments


def _check_versions(of_module: str, tag: str | None) -> None:
    versions = {"bridge/__init__.py": __version__, f"foundry-module/{MANIFEST}": of_module}
    if tag is not None:
        versions["the tag"] = tag.removeprefix("v")
    if len(set(versions.values())) > 1:
        raise Refusal("the versions differ: " + ", ".join(f"{place} has {one}" for place, one in versions.items()))


def _release(arguments: argparse.Namespace) -> None:
    manifest = json.loads(contents(None)[MANIFEST])
    _check_versions(manifest["version"], arguments.tag)
    if arguments.url:
        manifest["manifest"] = f"{arguments.latest_url or arguments.url}/{MANIFEST}"
        manifest["download"] = f"{arguments.url}/{ZIP}"
    written = (json.dumps(manifest, indent=2) + "\n").encode()
    with files.about(arguments.out):
        arguments.out.mkdir(parents=True, exist_ok=True)
        build_engine()
        licence = (HERE.parent / "LICENSE").read_bytes()
        write_zip(arguments.out / ZIP, contents(BUILT_ENGINE) | {MANIFEST: written, "LICENSE": licence})
        (arguments.out / MANIFEST).write_bytes(written)
    print(f"Wrote {arguments.out / ZIP} ({(arguments.out / ZIP).stat().st_size / 1e6:.1f} MB) and {MANIFEST}.")
    if arguments.url:
        print(f"Once both are published, Foundry installs the module from {manifest['manifest']}")
    else:
        print("Without --url, the manifest names no address: the zip is for unpacking by hand.")


def main(line: list[str] | None = None) -> int:
    """Build a release, and return the exit status."""
    try:
        _release(_arguments(line))
    except (Refusal, subprocess.CalledProcessError) as error:
        print(f"release: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
