"""The sandbox's page, without a browser."""

import io
import json
from functools import partial

import pytest

from bridge.protocol import wire
from bridge.replay.player import replay
from bridge.sandbox.openings import Opener, at_attack
from bridge.sandbox.session import Session
from bridge.scene.exports import StoredScene
from bridge.viewer.backgrounds import Backgrounds

KEY = "key-of-the-test"
GROUND = {"feet": 0, "middle": 0.5, "level": ""}


class Page:
    """Does what page/link.js does with a reply."""

    def __init__(self, session):
        self.session, self.pieces = session, []

    @classmethod
    def on(cls, data, house=(), **more):
        opener = Opener(dict(house), Backgrounds())
        return cls(Session(KEY, opener, opener.stored(StoredScene(1, data)), **more))

    @classmethod
    def on_log(cls, path):
        def take_up(content, number):
            return at_attack(replay(io.BytesIO(content), print), number, Backgrounds())

        return cls(Session(KEY, Opener({}, Backgrounds()), None, partial(take_up, path.read_bytes())))

    def _resolved(self, value):
        if isinstance(value, dict):
            return self.pieces[value["$"]] if "$" in value else {k: self._resolved(v) for k, v in value.items()}
        return [self._resolved(item) for item in value] if isinstance(value, list) else value

    def __call__(self, type, **fields):
        reply = json.loads(wire.encode(self.session.answer({"type": type, **fields})))
        pool = reply.pop("pool")
        del self.pieces[pool["start"] :]
        for piece in pool["pieces"]:
            self.pieces.append(self._resolved(piece))
        return self._resolved(reply.get("state", reply))

    def send(self, name, content, type="open"):
        self("upload", name=name, size=len(content))
        self.session.receive_piece(content[:100])
        self.session.receive_piece(content[100:])
        return self(type)

    def steps(self):
        return list(replay(io.BytesIO(self.session.log()), pytest.fail))

    def table(self):
        """Who can hit whom, by names and in the order of the page."""
        state = self("show")
        names = {one["id"]: one["name"] for one in state["frame"]["map"]["tokens"]}
        return [
            (names[one], [shot | {"token": names[shot["token"]]} for shot in self("row", token=one)["shots"]])
            for one in state["table"]["tokens"]
        ]

    def saved(self):
        return json.loads(self.session.scene())


def totals(state):
    return [target["total"] for target in state["frame"]["targets"]]


def token_in(state, token_id):
    return next(one for one in state["tokens"] if one["id"] == token_id)
