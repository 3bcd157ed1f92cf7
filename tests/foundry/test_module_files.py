import re

from bridge import __version__
from bridge.answers.findings import TEXTS
from bridge.convert.choice import REASONS
from bridge.rules.catalogue import BUILT_IN
from tests.common import ROOT, read_json

MODULE = ROOT / "foundry-module"
SCRIPTS = list((MODULE / "scripts").rglob("*.js"))


def texts(lang):
    def flat(node, path):
        for key, value in node.items():
            yield from flat(value, f"{path}{key}.") if isinstance(value, dict) else [(path + key, value)]

    paths = [entry["path"] for entry in read_json(MODULE / "module.json")["languages"] if entry["lang"] == lang]
    return dict(text for path in paths for text in flat(read_json(MODULE / path)["DPS"], ""))


def test_the_manifest_has_the_servers_version():
    assert read_json(MODULE / "module.json")["version"] == __version__


def test_german_has_every_text_with_the_same_placeholders():
    english, german = (
        {key: set(re.findall(r"{\w+}", text)) for key, text in texts(lang).items()} for lang in ("en", "de")
    )
    assert english == german


def test_every_key_in_use_has_a_text():
    source = "".join(path.read_text(encoding="utf-8") for path in SCRIPTS)
    used = {
        *re.findall(r'\bt\("([\w.]+)"', source),
        *(f"problem.{code}" for code in re.findall(r'Problem\("(\w+)"', source)),
    }
    findings = [*TEXTS, *(code for rules in BUILT_IN.values() for code in rules.setting_faults)]
    used |= {f"finding.{code}.remedy" for code in findings} | {f"convert.reason.{code}" for code in REASONS}
    assert len(used) > 100
    assert used - texts("en").keys() == set()


def test_the_core_names_no_game():
    core = [path for path in SCRIPTS if not {"systems", "heat"} & set(path.parts) and path.name != "main.js"]
    core += [ROOT / "bridge" / name for name in ("findings.py", "results.py", "rules/base.py")]
    core += (ROOT / "bridge" / "replay").glob("*.py")
    naming = [
        path.name
        for path in core
        if re.search(r"(?i)twodsix|dsa5|dnd5e|mgt2e|\bheat", path.read_text(encoding="utf-8"))
    ]
    assert naming == ["messages.js"]  # it lists the protocol's message `heat` among those that players may send
