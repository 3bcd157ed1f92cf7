"""The attacks of some logs as the page lists them: by roll, with what changed, and beside the logged totals."""

from contextlib import suppress
from datetime import datetime, timedelta

from bridge.errors import Refusal
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.models import Json, Model, read
from bridge.records.areas import Side
from bridge.replay import areas, rolled, words
from bridge.replay.names import TokenNames
from bridge.replay.player import Step
from bridge.viewer.backgrounds import Backgrounds, BackgroundsOf, without_backgrounds
from bridge.viewer.changes import Changes
from bridge.viewer.differences import difference_in_words
from bridge.viewer.frames import Frames
from bridge.viewer.picture import Picture
from bridge.viewer.pool import Pool

MOST_ATTACKS = 1000
_MOST_NOTICES = 10
#: Without a `rollId`, a request that repeats the last one within this time, with the same answer, is the same roll.
_REPEAT = timedelta(minutes=1)


class _LoggedModifier(Model):
    kind: str
    value: int
    effect: str | None = None


class _LoggedTarget(Model):
    modifiers: list[_LoggedModifier]
    total: int
    possible: bool = True
    roll_type: str = "Normal"
    target_number: int | None = None

    def summed(self) -> str:
        effects = (modifier.effect for modifier in self.modifiers)
        return words.summed(self.total, effects, self.roll_type, self.target_number, possible=self.possible)


class _LoggedAnswer(Model):
    targets: list[_LoggedTarget]


class _LoggedCaught(Model):
    side: Side | None = None


class _LoggedArea(Model):
    caught: list[_LoggedCaught]
    throw: _LoggedTarget | None = None


def _put_logged_area_beside(frame: Json, step: Step) -> None:
    """Mark an area that differs from the logged one in any way, and say how in its notes."""
    frame["notes"] += [f"Differs from the log: {difference_in_words(step, found)}" for found in step.differences]
    try:
        logged = read(_LoggedArea, step.logged)
    except Refusal:
        frame["loggedTotals"] = ["refused"]
        return
    throws = [logged.throw] if logged.throw else []
    frame["loggedTotals"] = [areas.tally(one.side for one in logged.caught), *(one.summed() for one in throws)]
    _put_lines_beside(frame, throws)


def _put_logged_beside(frame: Json, step: Step) -> None:
    """Add the logged totals to a frame, where they differ. Where they do not, its notes say what else does."""
    try:
        logged = read(_LoggedAnswer, step.logged).targets
    except Refusal:
        logged = []
    totals = [target.summed() for target in logged]
    if totals == [target["total"] for target in frame["targets"]]:
        frame["notes"] += [f"Differs from the log: {difference_in_words(step, found)}" for found in step.differences]
        return
    frame |= {"differs": True, "loggedTotals": totals or ["refused"]}
    _put_lines_beside(frame, logged)


def _put_lines_beside(frame: Json, logged: list[_LoggedTarget]) -> None:
    for target, was in zip(frame["targets"], logged, strict=False):
        amounts = {words.kind(one.kind): words.amount(one.value, one.effect) for one in was.modifiers}
        for line in target["lines"]:
            line["logged"] = amounts.pop(line["kind"], "")
        gone = {"value": "", "reason": "no longer counts", "spotlights": []}
        target["lines"] += [gone | {"kind": kind, "logged": amount} for kind, amount in amounts.items()]
        target["logged"] = was.summed()


def _is_soon_after(earlier: str, later: str) -> bool:
    with suppress(ValueError, TypeError):
        return timedelta() <= datetime.fromisoformat(later) - datetime.fromisoformat(earlier) <= _REPEAT
    return False


class Viewer:
    """Collects a frame for each attack, or for a scene."""

    def __init__(self, backgrounds_of: BackgroundsOf = without_backgrounds) -> None:
        self.frames: list[Json] = []
        #: What the page says above its list.
        self.notices: list[str] = []
        self._pool, self._changes = Pool(), Changes()
        self._backgrounds_of = backgrounds_of
        #: By a scene's id and name, since all exports have the same id.
        self._of_scene: dict[tuple[str, str], Frames] = {}
        self._rolls: dict[str, int] = {}
        self._last_request: object = None

    def _frames_of(self, geometry: SceneGeometry | None) -> Frames:
        if geometry is None:
            return Frames(Picture(self._pool), Backgrounds())
        scene = geometry.scene
        if (key := (scene.settings.id, scene.settings.name)) not in self._of_scene:
            self._of_scene[key] = Frames(Picture(self._pool), self._backgrounds_of(scene))
        return self._of_scene[key]

    @property
    def scene_ids(self) -> set[str]:
        return {scene_id for scene_id, _ in self._of_scene}

    @property
    def backgrounds(self) -> list[Backgrounds]:
        return [frames.backgrounds for frames in self._of_scene.values()]

    def add_scene(self, geometry: SceneGeometry, found: str | None = None) -> None:
        """Add a frame for a scene alone. `found` is the id of a token to open on."""
        names = TokenNames.of_scene(geometry.scene)
        frame = self._frames_of(geometry).of_scene(geometry, names)
        self.frames.append(frame | {"found": found, "roll": len(self.frames)})

    def _roll_of(self, step: Step) -> int:
        """The place of the first frame that belongs to the same roll."""
        request = [part | {"id": None} for part in (step.message, step.logged or {})]
        is_repeat = request == self._last_request and _is_soon_after(self.frames[-1]["at"], step.at)
        self._last_request = request
        if step.roll_id is not None:
            return self._rolls.setdefault(step.roll_id, len(self.frames))
        return self.frames[-1]["roll"] if is_repeat else len(self.frames)

    def add_attack(self, step: Step) -> None:
        frame = self._frames_of(step.geometry).of_attack(step)
        if step.differences:
            frame["differs"] = True
            (_put_logged_area_beside if step.is_area else _put_logged_beside)(frame, step)
        elif step.targets and step.logged != step.now:  # a new modifier of 0 may still bring a disadvantage
            _put_logged_beside(frame, step)
        listed = {"number": step.number, "at": step.at, "changes": self._changes.since_last(step)}
        self.frames.append(frame | listed | {"roll": self._roll_of(step)})

    def add_roll(self, step: Step) -> None:
        """Put what was rolled beside the last request for it. Any other step is passed over."""
        if not (roll := rolled.roll_of(step)):
            return
        lines, first = rolled.lines(step, roll), self._rolls.get(roll.roll_id)
        if first is None:
            if len(self.notices) < _MOST_NOTICES:
                self.notices.append(f"{rolled.heading(step, roll)}, {'; '.join(lines)}.")
            return
        frame = next(frame for frame in reversed(self.frames) if frame["roll"] == first)
        shots = zip(roll.shots, lines, strict=True)
        frame.setdefault("rolled", []).extend({"total": rolled.total(shot), "text": line} for shot, line in shots)

    def _mark_unrolled(self) -> None:
        """Mark the requests of dialogs that were cancelled. A log that records no rolls does not tell."""
        were_rolled = {frame["roll"] for frame in self.frames if "rolled" in frame}
        cancelled = set(self._rolls.values()) - were_rolled if were_rolled else set()
        for frame in self.frames:
            if frame["roll"] in cancelled:
                frame["wasNotRolled"] = True

    def data(self) -> Json:
        self._mark_unrolled()
        images = {name: url for one in self.backgrounds for name, url in one.data_urls().items()}
        return {"pool": self._pool.pieces, "frames": self.frames, "notices": self.notices, "images": images}
