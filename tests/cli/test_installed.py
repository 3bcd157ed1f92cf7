"""Installed outside the checkout, from a built wheel and from a git URL."""

import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tests import running
from tests.common import ROOT


def call(*line, cwd=None):
    done = subprocess.run(list(map(str, line)), cwd=cwd, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_demo_serve_view_and_zip_work(source, tmp_path, monkeypatch):
    if source == "wheel":
        # By way of the source archive. The install from git shows that the build's own needs are declared.
        call(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif shutil.which("git") and (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("needs git and a checkout")
    venv.create(tmp_path / "env")
    programs = tmp_path / "env" / Path(sys.executable).parent.name
    install = [sys.executable, "-m", "pip", "--python", tmp_path / "env", "install", "--no-compile", package]
    if source == "git":  # the wheel's test shows that the dependencies are declared, so these are borrowed
        install.append("--no-deps")
        (packages,) = (tmp_path / "env").rglob("site-packages")
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    call(*install)

    assert list((tmp_path / "env").rglob("bridge/py.typed"))

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # the first command compiles for the others
    monkeypatch.setattr(running, "COMMAND", [str(programs / "dps-bridge")])
    assert "no differences" in running.run_process("demo").stdout
    assert running.run_process("demo", "--out", "demo.html").returncode == 0
    assert running.run_process("module", "--zip", "module.zip").returncode == 0
    with zipfile.ZipFile("module.zip") as archive:
        assert {"module.json", "scripts/main.js", "lang/de.json", "scripts/systems/dsa5/de.json"} <= set(
            archive.namelist()
        )
    with running.Server(tmp_path / "logs") as server, server.client() as client:
        assert running.ask(client, {"type": "heat", "heat": 66})["attack"] == -3
