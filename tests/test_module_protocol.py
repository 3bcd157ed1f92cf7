"""What the module knows of the protocol, held against the engine."""

import json
import subprocess

from bridge.engine import MESSAGE_TYPES
from tests.common import ROOT


def test_the_modules_table_declares_each_of_the_engines_messages():
    table = (ROOT / "foundry-module/scripts/link/messages.js").as_uri()
    script = f"import({json.dumps(table)}).then(({{MESSAGES}}) => console.log(...Object.keys(MESSAGES)))"
    declared = subprocess.run(["node", "--eval", script], capture_output=True, text=True, check=True).stdout.split()
    assert sorted(declared) == sorted(MESSAGE_TYPES)
