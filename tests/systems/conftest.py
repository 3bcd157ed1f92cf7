import os
from functools import cache
from pathlib import Path

import pytest

from tests.foundry.conftest import browsers, common_hub, common_server, play  # noqa: F401
from tests.systems.releases import DSA5, ReleaseHosting, unpack
from tests.systems.worlds import with_release


@pytest.fixture(scope="session")
def hosting_of(request, tmp_path_factory):
    """Returns a function that unpacks and bundles a release when it is first asked for."""

    @cache
    def prepare(release):
        if release is not DSA5:
            source = unpack(release, request.getfixturevalue("shared"), tmp_path_factory.mktemp(release.name))
        elif not (source := os.environ.get("DPS_BRIDGE_DSA5")):
            pytest.skip(f"set DPS_BRIDGE_DSA5 to a folder with the source of DSA5 {DSA5.version}")
        return ReleaseHosting(release, Path(source))

    return prepare


@pytest.fixture
def play_real(play, hosting_of):  # noqa: F811
    """Sets up a game as `play` does, with a real release in place of the imitation."""

    def set_up(release, *, items=(), actors=(), lang="en", player=True, **more):
        hosting = hosting_of(release)
        table = play(release.system, release.foundry, hosting=hosting, start=False, **more)
        table.hub.world = with_release(table.hub.world, hosting, items, actors)
        return table.start(lang, player=player)

    return set_up
