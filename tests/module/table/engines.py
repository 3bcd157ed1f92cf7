"""Engines for the tests under Node. Each line in is [connection, text]; each line out is what its engine answers."""

import json
import sys
from collections import defaultdict

from bridge.hosts.browser import BrowserEngine

if __name__ == "__main__":
    engines = defaultdict(BrowserEngine)
    for line in sys.stdin.buffer:
        connection, text = json.loads(line)
        print(json.dumps(engines[connection].answer(text)), flush=True)
