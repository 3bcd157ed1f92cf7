"""The Python side of the built-in engine, on CPython. tests/foundry/test_built_in*.py run it in Chromium."""

import json
import subprocess
import sys

from bridge.hosts.browser import BrowserEngine
from tests.running import KEY


def test_importing_it_loads_no_library_but_pydantic():
    script = """import sys
before = set(sys.modules)
import bridge.hosts.browser
files = {name: str(getattr(module, "__file__", "")) for name, module in sys.modules.items() if name not in before}
print(*{name.partition(".")[0] for name, file in files.items() if "site-packages" in file})
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "pydantic" in loaded
    assert set(loaded) <= {"annotated_types", "pydantic", "pydantic_core", "typing_extensions", "typing_inspection"}


def test_a_reply_comes_with_the_new_lines_of_the_log_which_keep_the_key_out():
    engine = BrowserEngine()
    engine.start_log(KEY)
    reply, header, state, entry = engine.answer(json.dumps({"type": "note", "id": 1, "text": KEY})).splitlines()
    assert json.loads(reply) == json.loads(entry)["out"] == {"type": "ok", "id": 1}
    assert (header.startswith('{"format"'), "state" in json.loads(state), KEY in entry) == (True, True, False)

    reply, entry = engine.answer('{"type": "note", "text": "no id"}').splitlines()
    assert (reply, json.loads(entry)["in"]["text"]) == ("", "no id")
