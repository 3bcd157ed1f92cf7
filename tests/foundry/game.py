"""A game: the stand-in's pages for a GM and players, and the real server or the built-in engine."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.common import ROOT, lamp, scene, token, wall
from tests.foundry.hub import PAGE, Hosting
from tests.running import PATIENCE, eventually, messages_in

expect.set_options(timeout=PATIENCE * 1000)

VERSIONS = (12, 13, 14)
#: For a test of a game system's dialog, which has a release for each version of Foundry.
EVERY_VERSION = pytest.mark.parametrize("version", VERSIONS)
#: What every world has, here and under Node: Twodsix's settings, and Ann's weapons by game system.
SETTINGS, ITEMS = json.loads((PAGE / "world.json").read_bytes()).values()
#: Gives half cover to the target at 30 m in `range_scene`.
CRATE = wall("crate", 3000, 0, 3000, 1000, sight=0, light=0, flags={"dps-bridge": {"cover": "half"}})


def range_scene(darkness=0.8, **more):
    """Ann looks east at targets 8, 30 and 70 m away. Only the one at 30 is lit, dimly and through an open door.

    So that is the only one that she sees, and whose name her player is told.
    """
    tokens = [token("ann", 2, 5), token("near", 10, 5), token("orc", 32, 5), token("far", 72, 5)]
    tokens = [doc | {"displayName": 50, "disposition": 1 if doc["_id"] == "ann" else -1} for doc in tokens]
    return scene(*tokens, darkness=darkness) | {
        "walls": [wall("door", 3400, 400, 3400, 700, door=1, ds=1)],
        "lights": [lamp("lamp", 3650, 550, 2, 6)],
        **more,
    }


def world(system, version, scenes, settings=(), items=(), actors=(), modules=(), combats=(), drawn=False):
    """The token `ann` belongs to the user `player`, and `orc` to nobody. Only a world that is `drawn` has PixiJS."""
    owned = [{"_id": item["name"], **item} for item in [*ITEMS[system], *items]]
    for data in scenes:
        for doc in data["tokens"]:
            doc["actorId"] = doc["_id"].partition("-")[0]
    users = [{"id": name, "isGM": name.startswith("gm")} for name in ("gm", "gm2", "other")]
    return {
        "system": system,
        "version": version,
        "modules": modules,
        "drawn": drawn,
        "combats": combats,
        "users": [*users, {"id": "player", "isGM": False, "character": "ann"}],
        "settings": SETTINGS | dict(settings),
        "scenes": [data | {"active": place == 0} for place, data in enumerate(scenes)],
        "actors": [
            {"_id": "ann", "name": "Ann", "owners": ["player"], "items": owned},
            {"_id": "orc"},
            {"_id": "near"},
            {"_id": "far"},
            *actors,
        ],
    }


class Seat:
    """One browser tab."""

    def __init__(self, page):
        self.page, self.console, self.errors = page, [], []
        self.reusable = True
        #: How the errors begin that a test has the browser report.
        self.expected_errors = ("WebSocket connection",)
        page.on("pageerror", self._failed)
        page.on("console", self._logged)
        self.run = page.evaluate
        self.status = page.locator("#dps-bridge-status")
        self.panel = page.locator(".dps-bridge-panel")
        self.labels = page.locator(".dps-bridge-label")
        self.window = page.locator(".dps-bridge-window").last
        self.notices = page.locator("#notifications")

    def leave(self):
        self.page.remove_listener("pageerror", self._failed)
        self.page.remove_listener("console", self._logged)

    def _failed(self, error):
        self.errors.append(error.stack or error.message)

    def _logged(self, message):
        self.console.append(message.text)
        if message.type == "error" and not message.text.startswith(self.expected_errors):
            self.errors.append(message.text)

    def stop_clock(self):
        """From here on, the page's timers fire only in `page.clock.run_for`."""
        self.reusable = False
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)  # the clock runs until this call, so the moment has to lie well ahead

    def loaded_files(self):
        return self.run("performance.getEntriesByType('resource').map(entry => entry.name)")

    def field(self, name):
        return self.page.locator(f'.app [name="{name}"]')

    def press(self, action):
        self.page.locator(f'.app [data-action="{action}"]').last.click()

    def until(self, condition):
        return eventually(condition, lambda seconds: self.page.wait_for_timeout(seconds * 1000))

    def target(self, *names):
        self.run(
            """names => {
                for (const token of [...game.user.targets]) token.setTarget(false);
                for (const name of names) canvas.scene.tokens.get(name).object.setTarget(true, {releaseOthers: false});
            }""",
            names,
        )

    def select(self, name):
        self.run("name => canvas.scene.tokens.get(name).object.control()", name)

    def attack(self, weapon, **how):
        self.run("([name, how]) => { standIn.attack(game.actors.get('ann').items.getName(name), how); }", [weapon, how])

    def rolls(self, count=1):
        self.until(lambda: self.run("standIn.rolls.length") >= count)
        return self.run("standIn.rolls.splice(0)")

    def roll(self, count=1):
        self.press("roll")
        return self.rolls(count)

    def update(self, collection, name, changes, scene="s"):
        script = """async ([scene, collection, name, changes]) => {
            await game.scenes.get(scene)[collection].get(name).update(changes);
        }"""
        self.run(script, [scene, collection, name, changes])

    def update_scene(self, changes):
        self.run("async changes => { await canvas.scene.update(changes); }", changes)

    def set_statuses(self, actor, *statuses):
        self.run("async ([id, statuses]) => { await game.actors.get(id).update({statuses}); }", [actor, statuses])

    def set(self, key, value, space="dps-bridge"):
        self.run("async ([space, key, value]) => { await game.settings.set(space, key, value); }", [space, key, value])

    def ask(self, **given):
        """The API's first target, or the code of the problem."""
        script = """given => game.modules.get("dps-bridge").api.measure(given)
            .then(answer => answer.targets[0], error => error.code ?? error.message)"""
        return self.run(script, {"from": "ann", "to": "orc"} | given)

    def rate(self):
        """A request that needs no scene: its answer, or the code of the problem."""
        return self.run("game.modules.get('dps-bridge').api.rate({distance: 1}).catch(error => error.code)")

    def shows(self, state):
        expect(self.status).to_have_attribute("data-state", state)

    def open_tool(self, title):
        self.status.click()
        self.window.get_by_role("button", name=title).click()

    def download_log(self, folder):
        with self.page.expect_download() as download:
            self.open_tool("Download log")
        self.press("close")
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def stored_log(self):
        """The text of the built-in engine's log."""
        script = "import(game.hub.world.moduleUrl + 'scripts/link/built-in/log.js').then(log => log.browserLog.read())"
        return self.run(script)

    def wait_until_loaded(self):
        self.until(
            lambda: self.errors or self.run("globalThis.game?.ready && !!document.getElementById('dps-bridge-status')")
        )
        assert not self.errors


class Game:
    def __init__(self, browsers, server, hub, host=None):
        assert (ROOT / "node_modules").is_dir(), "run `python run.py test`, which installs jQuery for the stand-in"
        self.browsers, self.server, self.hub = browsers, server, hub
        self.origin = f"{hub.scheme}://{host or '127.0.0.1'}:{hub.port}"
        self.seats = []

    def join(self, user, lang="en", beside=None, first=None, expected_errors=()):
        """In a browser of its own, or in another tab beside a seat. `first` is a script to run before the page's.

        Such a script stays with the page, so that page gets a profile which no other test has used or will use.
        """
        open_page = self.browsers.new_page if first else self.browsers.take_page
        seat = Seat(beside.page.context.new_page() if beside else open_page())
        self.seats.append(seat)
        seat.expected_errors += expected_errors
        if first:
            seat.reusable = False
            seat.page.add_init_script(first)
        seat.page.goto(f"{self.origin}/page/index.html?user={user}&lang={lang}", wait_until="commit")
        seat.wait_until_loaded()
        return seat

    def start(self, lang="en", *, player=True):
        first = None
        if self.server and self.hub.hosting.folder != Hosting.folder:  # as for a GM who has pasted the string before
            first = f"localStorage['dps-bridge.connection'] ??= JSON.stringify({json.dumps(self.server.string)})"
        self.gm = self.join("gm", lang, first=first)
        if player:
            self.player = self.join("player", lang)
        if self.server and not first:
            self.gm.set("connection", self.server.string)
        expect(self.seats[-1].status).to_have_attribute("data-state", re.compile("connected|unknownRuleset"))
        if self.hub.world["scenes"]:
            self.gm.until(lambda: self.received("scene"))
        return self

    def received(self, *types):
        """The messages in the server's logs; or without a server, in that of the GM's browser."""
        return self.server.received(*types) if self.server else messages_in(self.gm.stored_log().encode(), types)

    def close(self):
        for seat in self.seats:
            seat.leave()
            self.browsers.give_back(seat.page, reusable=seat.reusable)
