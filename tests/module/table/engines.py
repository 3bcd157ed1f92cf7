"""Engines for the tests under Node.

Each line in is [connection, text, the server's files of house rules]. Each line out is the reply and the new log lines.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bridge.engine import Engine, HouseRules
from bridge.hosts.browser import LOG_FILE_BYTES
from bridge.replay.log import LogInMemory
from bridge.replay.recorded import RecordedEngine
from bridge.rules.folder import RuleFolder


def house_rules(files):
    with TemporaryDirectory() as path:
        for name, text in files.items():
            Path(path, name).write_text(text, encoding="utf-8")
        folder = RuleFolder(Path(path))
    return HouseRules(folder.rulesets, folder.problems, folder.faults)


if __name__ == "__main__":
    engines = {}
    for line in sys.stdin.buffer:
        connection, text, files = json.loads(line)
        if connection not in engines:
            log = LogInMemory(LOG_FILE_BYTES)
            engines[connection] = RecordedEngine(Engine(house_rules(files)), log, ""), log
        engine, log = engines[connection]
        engine.log.rotate()
        reply = engine.answer(text.encode()) or b""
        print(json.dumps([reply.decode(), log.take().decode()]), flush=True)
