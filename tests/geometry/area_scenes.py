"""Asking about areas, and seeded scenes for them. Cells are 100 pixels and 5 ft."""

import random

from tests.common import loaded, scene, send, token, wall

FEET = {"distance": 5, "units": "ft"}
PIXELS_PER_FOOT = 20


def table(*tokens, grid=1, **more):
    return scene(*tokens, darkness=0, grid=FEET | {"type": grid}, **more)


def request(area, **more):
    return {"type": "area", "id": 1, "scene": "s", "from": "ann", "area": area, **more}


def ask(data, area, **more):
    reply = send(loaded(data) if isinstance(data, dict) else data, request(area, **more))
    assert reply["type"] == "result", reply
    return reply


def caught(reply):
    return {one["token"] for one in reply["caught"]}


def cells(reply):
    return {(round(x, 3), round(y, 3)) for x, y in reply["cells"]}


def sphere(x, y, size=20, **more):
    return {"shape": "sphere", "x": x, "y": y, "size": size, **more}


def polyline(*corners, name="w", **more):
    return [wall(f"{name}{n}", *corners[n], *corners[n + 1], **more) for n in range(len(corners) - 1)]


def room(left, top, right, bottom, **more):
    return polyline((left, top), (right, top), (right, bottom), (left, bottom), (left, top), **more)


class Dice(random.Random):
    def token(self, name, span, **more):
        """One of any size and height, on the lines of a square grid or off them."""
        width, height = self.choice([(1, 1), (1, 1), (1, 1), (0.5, 0.5), (2, 2), (3, 3), (2, 1), (1.5, 1.5)])
        column, row = (self.choice([self.randint, self.uniform])(-span, span) for _ in "xy")
        elevation = self.choice([0, 0, 0, 0, 7, 16, -9])
        return token(name, column, row, width=width, height=height, elevation=elevation, **more)

    def walls(self, count, span):
        """Chains with their joints on a coarse lattice, so that they meet, cross and end on each other."""
        found = []
        for number in range(count):
            corners = [(self.randint(-span, span) * 100, self.randint(-span, span) * 100)]
            for _ in range(self.randint(1, 3)):
                dx, dy = self.choice([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-2, 1)])
                length = self.choice([100, 200])
                corners.append((corners[-1][0] + dx * length, corners[-1][1] + dy * length))
            found += polyline(*corners, name=f"w{number}-")
        return found
