import re
from pathlib import PurePosixPath

from bridge import __version__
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


def test_the_manifest_and_the_changelog_have_the_servers_version():
    newest = re.search(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.M)[1]
    assert read_json(MODULE / "module.json")["version"] == newest == __version__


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
    findings = re.findall(r'_finding\(\s*"(\w+)"', (ROOT / "bridge/answers/findings.py").read_text(encoding="utf-8"))
    findings += [code for rules in BUILT_IN.values() for code in (*rules.setting_faults, *rules.weapon_faults.values())]
    used |= {f"finding.{code}.remedy" for code in findings}
    assert len(used) > 100
    assert used - texts("en").keys() == set()


def test_the_core_names_no_game():
    core = [path for path in SCRIPTS if not {"systems", "heat"} & set(path.parts) and path.name != "main.js"]
    core += [ROOT / "bridge" / name for name in ("answers/findings.py", "records/results.py", "rules/base.py")]
    core += (ROOT / "bridge" / "replay").glob("*.py")
    naming = [
        path.name
        for path in core
        if re.search(r"(?i)twodsix|dsa5|dnd5e|mgt2e|\bheat", path.read_text(encoding="utf-8"))
    ]
    assert naming == ["messages.js"]  # it lists the protocol's message `heat` among those that players may send


def test_a_rulesets_words_lie_beside_its_adapter_and_load_under_every_game_system():
    entries = read_json(MODULE / "module.json")["languages"]
    homes = {
        (name, PurePosixPath(entry["path"]).parent.name, entry.get("system"))
        for entry in entries
        for name in read_json(MODULE / entry["path"])["DPS"].get("ruleset", {})
    }
    adapters = {path.parent.name for path in MODULE.glob("scripts/systems/*/adapter.js")}
    assert homes == {(name, name if name in adapters else "generic", None) for name, *_ in homes}
    assert {"dsa5", "d20", "house"} <= {name for name, *_ in homes}
    common = "".join(path.read_text(encoding="utf-8") for path in MODULE.glob("lang/*.json"))
    assert re.findall(r"(?i)twodsix|dsa5|d&d|d20|traveller|coda|battletech", common) == []


#: Regular expressions that hold words of no human language: addresses, file types, JSON and the engine's keys.
TECHNICAL_WORDS = {"localhost", "local", "lan", "home", "arpa", "http", "toml", "txt", "true", "false", "increment"}


def words_of_a_language(source):
    """Words in a script's regular expressions, letters beyond ASCII, and codes of languages."""
    code = re.sub(r"(?s)/\*.*?\*/|(?<=\s)// [^\n]*", "", source)
    literals = re.findall(r"(?<=[\s(\[!])/(?![\s*/])((?:\\.|\[(?:\\.|[^\]\n])*\]|[^/\n])+)/", code)
    patterns = [
        re.sub(r"\\p{\w+}|\\u\w{4}|\\.", " ", pattern) for pattern in literals + re.findall(r'RegExp\("(.*?)"', code)
    ]
    words = {word for pattern in patterns for word in re.findall("[A-Za-z]{3,}", pattern)} - TECHNICAL_WORDS
    return words | set(re.findall(r'\w*[À-ÖØ-öø-ÿ]\w*|"(?:en|de)"', code))


def test_no_script_holds_a_pattern_of_a_language():
    planted = 'const a = [/\\bdim\\b|finster/i, "Zauberschütze"]; // the /half/ of it\nif (lang === "en") a / b / c;'
    assert words_of_a_language(planted) == {"dim", "finster", "Zauberschütze", '"en"'}
    found = {path.name: words_of_a_language(path.read_text(encoding="utf-8")) for path in SCRIPTS}
    assert {name: words for name, words in found.items() if words} == {}
