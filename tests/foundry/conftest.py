from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import sync_playwright

from tests.foundry.browsers import Browsers
from tests.foundry.game import VERSIONS, Game, range_scene, world
from tests.foundry.hub import Hosting, Hub
from tests.running import QuickServer


@pytest.fixture(scope="package")
def browsers():
    """Ends before other folders' asyncio tests."""
    with sync_playwright() as playwright, closing(Browsers(playwright, thrifty=True)) as running:
        yield running


@pytest.fixture(scope="package")
def common_server(tmp_path_factory):
    with QuickServer(tmp_path_factory.mktemp("logs")) as server:
        yield server


@pytest.fixture(scope="package")
def common_hub():
    with closing(Hub()) as hub:
        yield hub


@pytest.fixture(params=[min(VERSIONS), max(VERSIONS)])
def version(request):
    """For a test of something in which Foundry's versions differ. The one between is that of all other tests."""
    return request.param


@pytest.fixture
def released(release):
    """The unpacked release, under a route prefix."""
    return Hosting(release, "/game")


@pytest.fixture
def play(browsers, common_hub, tmp_path, request):
    """Sets up a game; `serve=None` has no server, and `player=False` only the GM.

    No page may report an error, and no name may run as a script.
    """
    games = []
    with ExitStack() as stack:

        def server_for(arguments):
            if arguments:
                return stack.enter_context(QuickServer(tmp_path / "logs", *arguments))
            return None if arguments is None else request.getfixturevalue("common_server").reused()

        def set_up(system, version=13, *, scenes=None, serve=(), start=True, lang="en", tls=None, host=None, **more):
            hub = stack.enter_context(closing(Hub(tls))) if tls else common_hub
            hosting, player = more.pop("hosting", None), more.pop("player", True)
            hub.open_world(world(system, version, [range_scene()] if scenes is None else scenes, **more), hosting)
            games.append(game := stack.enter_context(closing(Game(browsers, server_for(serve), hub, host))))
            return game.start(lang, player=player) if start else game

        yield set_up
        for seat in (seat for game in games for seat in game.seats):
            assert seat.errors == []
            assert seat.page.is_closed() or seat.run("window.hacked") is None
        assert not any(game.server and "Traceback" in game.server.errors for game in games)
