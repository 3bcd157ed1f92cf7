import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of reference cases and real scenes, which are other people's and not in this repository."""
    folder = os.environ.get("DPS_BRIDGE_SHARED")
    if not folder:
        pytest.skip("set DPS_BRIDGE_SHARED to the folder that holds the reference cases/ and scenes/")
    return Path(folder)
