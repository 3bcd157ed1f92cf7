import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from distribution.__main__ import ZIP, main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# As in the server: scenes make many objects and no cycles, and each collection would look at all collected tests too.
gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def shared():
    """The folder of reference cases and real scenes, which are other people's and not in this repository."""
    folder = os.environ.get("DPS_BRIDGE_SHARED")
    if not folder:
        pytest.skip("set DPS_BRIDGE_SHARED to the folder that holds the reference cases/ and scenes/")
    return Path(folder)


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The module's folder as Foundry unpacks it from a release."""
    out = tmp_path_factory.mktemp("release")
    assert main(["--out", str(out), "--url", "https://files.test/v1/"]) == 0
    shutil.unpack_archive(out / ZIP, out / "dps-bridge")
    return out / "dps-bridge"
