"""`run.py release`, and how `module` treats the engine that it builds."""

import json
import re
import shutil
import zipfile

import pytest

from bridge import __version__
from bridge.cli import module_files
from distribution.__main__ import main
from tests.common import ROOT, read_json
from tests.running import run


def test_the_manifest_takes_its_addresses_from_the_command(release):
    manifest = read_json(release.parent / "module.json")
    assert manifest == read_json(release / "module.json")
    assert manifest["manifest"] == "https://files.test/v1/module.json"
    assert manifest["download"] == "https://files.test/v1/dps-bridge.zip"
    assert (release.parent / "dps-bridge.zip").stat().st_size <= 12_000_000


@pytest.mark.usefixtures("release")
def test_no_address_is_invented(tmp_path):
    assert main(["--out", str(tmp_path), "--tag", f"v{__version__}"]) == 0
    assert "http" not in (tmp_path / "module.json").read_text()


def test_a_tag_of_another_version_is_refused(tmp_path, capsys):
    assert main(["--out", str(tmp_path / "out"), "--tag", "v99.0.0"]) == 2
    assert f"module.json has {__version__}, the tag has 99.0.0" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("url", ["files.test/v1", "https://", "https://files.test/?v=1"])
def test_an_address_that_foundry_cannot_use_is_refused(tmp_path, capsys, url):
    with pytest.raises(SystemExit):
        main(["--out", str(tmp_path), "--url", url])
    assert "--url: should be" in capsys.readouterr().err


def test_all_that_is_bundled_is_pinned_and_has_its_licence(release):
    versions, licences = read_json(release / "engine" / "versions.json"), release / "engine" / "licences"
    assert versions["pyodide"] == read_json(ROOT / "package.json")["devDependencies"]["pyodide"]
    pinned = dict(re.findall(r"(\S+)==(\S+)", (ROOT / "distribution" / "wheels.txt").read_text().replace("-", "_")))
    with zipfile.ZipFile(release / "engine" / "packages.zip") as packages:
        assert {re.split("[/.]", name)[0] for name in packages.namelist()} == {"bridge", *pinned}
    for name, version in pinned.items():
        assert versions[name] == version
        assert list((licences / name).glob("LICENSE*"))
    assert "Mozilla Public License" in (licences / "MPL-2.0.txt").read_text(encoding="utf-8")


def installed(data):
    (data / "modules").mkdir(parents=True, exist_ok=True)
    said = run("module", "--install", data).stdout
    return said, read_json(data / "modules" / "dps-bridge" / "engine" / "versions.json")


@pytest.mark.usefixtures("release")
def test_install_includes_the_engine_where_it_has_been_built(tmp_path):
    said, versions = installed(tmp_path / "Data")
    assert ("the server is optional" in said, "pyodide" in versions) == (True, True)
    assert (tmp_path / "Data" / "modules" / "dps-bridge" / "engine" / "pyodide.asm.wasm").is_file()


def test_without_a_built_engine_install_keeps_one_that_fits_and_no_other(tmp_path, monkeypatch, release):
    monkeypatch.setattr(module_files, "BUILT_ENGINE", tmp_path / "nothing")
    said, versions = installed(tmp_path / "Data")
    assert ("no built-in engine" in said, versions) == (True, {})

    engine = tmp_path / "Data" / "modules" / "dps-bridge" / "engine"
    shutil.copytree(release / "engine", engine, dirs_exist_ok=True)
    _, versions = installed(tmp_path / "Data")
    assert "pyodide" in versions

    (engine / "versions.json").write_text(json.dumps(versions | {"source": "older"}))
    said, versions = installed(tmp_path / "Data")
    assert ("of another version" in said, versions) == (True, {})
