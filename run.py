"""Run DPS Bridge from a checkout. What is needed goes into .venv, and for the tests into node_modules.

python run.py demo            or any other dps-bridge command
python run.py test [ARGS]     every check, and all but the slowest tests; with arguments, pytest alone
python run.py test --slow     those slowest tests
python run.py bench [ARGS]    the benchmarks
python run.py release --out DIR [--url BASE]    the module's zip and manifest, with the engine inside
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
#: These are left to `test --slow`, so that the others stay within five minutes. All that need a release are here.
SLOW_TESTS = (
    "tests/systems",
    "tests/cli/test_installed.py",
    "tests/cli/test_release.py",
    "tests/foundry/test_built_in.py",
    "tests/foundry/test_built_in_log.py",
    "tests/foundry/test_end_to_end.py",
    "tests/foundry/test_field.py",
    "tests/foundry/test_link.py",
    "tests/foundry/test_sandbox.py",
    "tests/foundry/test_second_gm.py",
    "tests/foundry/test_self_test.py",
)
USUAL_TESTS = tuple(f"--ignore={path}" for path in SLOW_TESTS)
ON_EVERY_CORE = ("--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal")


def call(*line: object) -> None:
    if status := subprocess.call([str(part) for part in line], cwd=ROOT):
        sys.exit(status)


def once(marker: Path, source: str, *line: object) -> None:
    """Install, unless that has been done in this folder since the source file last changed."""
    stamp = hashlib.sha256((ROOT / source).read_bytes() + os.fsencode(ROOT)).hexdigest()
    if not marker.exists() or marker.read_text() != stamp:
        print(f"Installing what {source} lists. This happens once.", file=sys.stderr)
        call(*line)
        marker.write_text(stamp)


def install(extra: str = "") -> None:
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    once(ENVIRONMENT / f"installed{extra}", "pyproject.toml", *pip, "--editable", f".[{extra}]" if extra else ".")


def install_node_packages() -> str:
    """Install what package-lock.json lists, and return npm's path."""
    npm = shutil.which("npm") or sys.exit("The tests and a release need Node.js 20 or newer, with npm.")
    once(ROOT / "node_modules" / ".installed", "package-lock.json", npm, "ci")
    return npm


def install_for_tests() -> str:
    """Install all that the tests need, and return npm's path."""
    with ThreadPoolExecutor() as beside:
        node_packages = beside.submit(install_node_packages)
        install("dev")
    npm = node_packages.result()
    if os.environ.get("DPS_BRIDGE_CHROMIUM") or any(map(shutil.which, CHROMIUMS)):
        return npm
    if sys.platform == "linux" and os.geteuid() == 0 and Path("/etc/debian_version").exists():
        print("The browser tests need Chromium. Installing chromium-headless-shell with apt-get.", file=sys.stderr)
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-y", "-qq", "chromium-headless-shell")
    else:
        call(PYTHON, "-m", "playwright", "install", "chromium")
    return npm


def failed_checks(npm: str, *, slow: bool) -> list[str]:
    """What each failing check printed. They run beside pytest, which leaves cores idle while it waits for browsers."""
    of_python = [check.split() for check in ("ruff check", "ruff format --check", "mypy", "lint-imports")]
    lines = [[str(PROGRAMS / program), *arguments] for program, *arguments in of_python]
    lines += [[npm, "run", script] for script in ("lint", "types")]

    def run(line: list[str]) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(line, cwd=ROOT, capture_output=True, text=True, errors="replace")

    with ThreadPoolExecutor(max_workers=2) as pair:  # the module's tests take longest, and so start first
        results = list(
            pair.map(run, [[npm, "run", "test", "--", "--slow"]] if slow else [[npm, "run", "test"], *lines])
        )
    return [f"FAILED: {' '.join(done.args)}\n{done.stdout}{done.stderr}" for done in results if done.returncode]


def main() -> None:
    if sys.hexversion < 0x030B0000:
        sys.exit("DPS Bridge needs Python 3.11 or newer.")
    command, *rest = sys.argv[1:] or ["--help"]
    if command == "test":
        npm = install_for_tests()
        with ThreadPoolExecutor() as beside:
            slow = rest == ["--slow"]
            checks = beside.submit(failed_checks, npm, slow=slow) if slow or not rest else None
            # Both once, and not in each process that the tests start.
            if rest:
                call(PYTHON, "-m", "distribution.engine")
            subprocess.call([str(PYTHON), "-m", "compileall", "-qq", "bridge"], cwd=ROOT)
            chosen = SLOW_TESTS + ON_EVERY_CORE if slow else rest or USUAL_TESTS + ON_EVERY_CORE
            status = subprocess.call([str(PYTHON), "-m", "pytest", *chosen], cwd=ROOT)
        failures = checks.result() if checks else []
        if checks and not failures:
            print(
                "The module's tests passed." if slow else "The linters, the type checks and the module's tests passed."
            )
        sys.exit("\n".join(failures) or status)
    elif command == "bench":
        install_for_tests()
        call(PYTHON, "-m", "tests.benchmarks", *rest)
    elif command == "release":
        install_node_packages()
        install()
        sys.exit(
            subprocess.call([str(PYTHON), "-m", "distribution", *rest], env=os.environ | {"PYTHONPATH": str(ROOT)})
        )
    else:
        install()
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the command, which stops by itself
        sys.exit(subprocess.call([str(PYTHON), "-m", "bridge", command, *rest]))


if __name__ == "__main__":
    main()
