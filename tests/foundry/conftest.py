from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.foundry.table import VERSIONS, Table, launch, range_scene, world
from tests.running import Server


@pytest.fixture(scope="package")
def playwright():
    """It keeps an event loop running, so it has to end before the asyncio tests of other folders."""
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright):
    """The names under .test lead to this machine, and stand for a hosted game."""
    running = launch(playwright, "--host-resolver-rules=MAP *.test 127.0.0.1")
    yield running
    running.close()


@pytest.fixture(params=VERSIONS)
def version(request):
    return request.param


@pytest.fixture
def play(browser, tmp_path):
    """Sets up a table. No page may report an error, and no name may have run as a script."""
    tables = []
    with ExitStack() as stack:

        def set_up(system, version=13, *, scenes=None, serve=(), start=True, lang="en", site=(), **more):
            server = stack.enter_context(Server(tmp_path / "logs", *serve))
            data = world(system, version, [range_scene()] if scenes is None else scenes, **more)
            tables.append(table := Table(browser, server, data, **dict(site)))
            stack.callback(table.close)
            return table.start(lang) if start else table

        yield set_up
        for seat in (seat for table in tables for seat in table.seats):
            assert seat.errors == []
            assert seat.page.is_closed() or seat.run("window.hacked") is None
