"""The game systems' real releases: unpacked into a temporary folder, bundled, and served beside the stand-in."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.common import ROOT
from tests.foundry.hub import Hosting

PAGE = Path(__file__).parent / "page"
NODE_MODULES = ROOT / "node_modules"


@dataclass(frozen=True)
class Release:
    system: str
    version: str
    #: The version of Foundry that it is run on.
    foundry: int
    #: The script that starts it, and the folder of its manifest.
    entry: str
    static: str = "."
    #: Scripts to run before that one, where a circle of imports resolves only from them.
    first: tuple[str, ...] = ()

    @property
    def name(self):
        return f"{self.system}-{self.version}"


TWODSIX = Release(
    "twodsix", "7.5.2", 14, "src/twodsix.js", "static", ("src/module/features/chargen/CharGenRegistry.js",)
)
DND5E_5 = Release("dnd5e", "5.3.3", 13, "dnd5e.mjs")
DND5E_4 = Release("dnd5e", "4.4.4", 12, "dnd5e.mjs")
MGT2E = Release("mgt2e", "0.22.1", 14, "module/mgt2.mjs")
DSA5 = Release("dsa5", "6.1.3", 12, "modules/dsa5.js")


def unpack(release, shared, into):
    """Returns the folder of the release's source."""
    shutil.unpack_archive(shared / "systems" / f"{release.name}.tar.gz", into, filter="data")
    if release is TWODSIX:  # it imports from this folder, which the archive leaves out
        (into / "twodsix/src/migrations").mkdir()
    return into / release.system


def bundle(release, source):
    """Returns a system's scripts as one. Hooks are named after classes, so names are kept."""
    esbuild = shutil.which("esbuild", path=NODE_MODULES / ".bin")
    assert esbuild, "run `python run.py test`, which installs esbuild"
    command = [esbuild, "--bundle", "--format=esm", "--keep-names", "--log-level=error"]
    entry = "".join(f'import "./{script}";' for script in (*release.first, release.entry))
    return subprocess.run(command, input=entry.encode(), cwd=source, stdout=subprocess.PIPE, check=True).stdout


def read_json(path):
    return json.loads(path.read_bytes()) if path.is_file() else {}


def description(release, source):
    """Returns all that Foundry would fetch of a release, apart from its scripts."""
    static = source / release.static
    manifest = read_json(static / "system.json")
    for of_packs in ("dnd5e", "compendiumArtMappings"):  # flags that name entries of packs, which are not here
        manifest.get("flags", {}).pop(of_packs, None)
    templates = {
        f"systems/{release.system}/{path.relative_to(static).as_posix()}": path.read_text("utf-8")
        for path in (static / "templates").rglob("*.h*")
    }
    # Twodsix's own build writes these lists into its bundle.
    built_in = {
        "hookScriptFiles": [path.stem for path in sorted(source.glob("src/module/hooks/*.js"))],
        "handlebarsTemplateFiles": list(templates),
        "migrationFileNames": [],
    }
    return {
        "manifest": manifest,
        "template": read_json(static / "template.json"),
        "templates": templates,
        "languages": {entry["lang"]: read_json(static / entry["path"]) for entry in manifest["languages"]},
        "globals": built_in if release.system == "twodsix" else {},
    }


class ReleaseHosting(Hosting):
    """Serves a release as well as the module. Its styles, pictures and fonts are empty files."""

    def __init__(self, release, source):
        super().__init__()
        self.release, self._static = release, source / release.static
        self.url = f"/{release.name}/"
        self._made = {
            f"{self.url}bundle.js": bundle(release, source),
            f"{self.url}release.json": json.dumps(description(release, source)).encode(),
            "/handlebars.js": (NODE_MODULES / "handlebars/dist/handlebars.min.js").read_bytes(),
            **{f"/systems-page/{path.name}": path.read_bytes() for path in PAGE.iterdir()},
        }

    def content(self, path):
        if path in self._made:
            return self._made[path]
        if not path.startswith(self.url):
            return super().content(path)
        file = self._static / path.removeprefix(f"{self.url}systems/{self.release.system}/").lstrip("/")
        if file.parent.name == "creaturetype":  # DSA5's immunities, which no test has
            return b'{"types": {}}'
        return file.read_bytes() if file.suffix == ".js" else b""
