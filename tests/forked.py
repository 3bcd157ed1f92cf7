"""The real command in a process of its own, forked from one that has imported `serve` and nothing of the tests."""

import multiprocessing
import os
import sys

from bridge.cli import main


def _run(arguments, output, errors):
    sys.stdout = os.fdopen(os.dup(output.fileno()), "w")
    os.dup2(os.open(errors, os.O_WRONLY | os.O_APPEND), sys.stderr.fileno())
    sys.argv = ["dps-bridge", *arguments]
    main()


class Forked:
    """As much of `subprocess.Popen` as a server needs. `errors` is the name of a file."""

    def __init__(self, arguments, errors):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, "bridge.cli.serve"])
        reading, writing = context.Pipe(duplex=False)
        with reading, writing:
            self._process = context.Process(target=_run, args=[arguments, writing, errors], daemon=True)
            self._process.start()
            self.stdout = os.fdopen(os.dup(reading.fileno()))
        self.pid, self.kill, self.returncode = self._process.pid, self._process.kill, None

    def communicate(self):
        self._process.join()
        self.stdout.close()
        self.returncode = self._process.exitcode
