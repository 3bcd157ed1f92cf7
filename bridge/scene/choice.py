"""Choosing one of a file's scenes."""

import re
from collections import Counter
from pathlib import Path

from bridge.errors import Refusal, quoted
from bridge.inputs.models import folded
from bridge.scene.exports import SceneFile, StoredScene

_MOST_LISTED = 100


class SeveralScenes(Refusal):
    """The user has to choose."""

    def __init__(self, cause: str, titles: list[str], *, is_damage: bool = False) -> None:
        listed = "; ".join(titles[:_MOST_LISTED])
        more = f"; and {len(titles) - _MOST_LISTED} more, which check lists" if len(titles) > _MOST_LISTED else ""
        super().__init__(f"{cause}; choose with --scene: {listed}{more}")
        self.titles = titles
        #: What is wrong with the rest of the file.
        self.damage = cause if is_damage else ""


def titles_of(names: dict[int, str]) -> dict[int, str]:
    """Return what tells a file's scenes apart: their names, with numbers where they share one.

    >>> titles_of({1: "Cave", 2: "Inn", 4: "cave"})
    {1: 'Cave #1', 2: 'Inn', 4: 'cave #2'}
    """
    sharing, so_far, titles = Counter(map(folded, names.values())), Counter[str](), {}
    for number, name in names.items():
        so_far[folded(name)] += 1
        titles[number] = f"{name} #{so_far[folded(name)]}" if sharing[folded(name)] > 1 else name
    return titles


def name_of(scene: StoredScene) -> str:
    return scene.name.strip() or "Unnamed scene"


def _may_be(scene: StoredScene, wanted: str) -> bool:
    return scene.id == wanted or folded(name_of(scene)) in (folded(wanted), folded(re.sub(r"#\d+\s*$", "", wanted)))


def chosen_scene(path: Path, wanted: str | None = None) -> StoredScene:
    """Return the scene of a file that has this id or name; without one, its only scene."""
    file, names = SceneFile(path), dict[int, str]()
    kept: dict[int, StoredScene] = {}
    for scene in file:
        names[scene.number] = name_of(scene)
        if wanted is None:
            kept = {scene.number: scene}
        elif _may_be(scene, wanted):
            kept[scene.number] = scene
    titles = titles_of({number: name for number, name in names.items() if number not in file.outdated})
    found = [
        number
        for number, title in titles.items()
        if wanted is None or (number in kept and (kept[number].id == wanted or folded(title) == folded(wanted)))
    ]
    if file.damage and (wanted is None or not found):
        if not titles:
            raise Refusal(file.damage[0])
        raise SeveralScenes(file.damage[0], list(titles.values()), is_damage=True)
    if len(found) == 1:  # the last one that was read may have been deleted since
        return kept.get(found[0]) or chosen_scene(path, titles[found[0]])
    if wanted is None:
        raise SeveralScenes(f"holds {len(titles)} scenes", list(titles.values()))
    if len(titles) == 1:
        raise Refusal(f"is the scene {quoted(*titles.values())}, not {quoted(wanted)}")
    if alike := [title for number, title in titles.items() if number in kept]:
        raise SeveralScenes(f"has no one scene {quoted(wanted)}", alike)
    raise SeveralScenes(f"has no scene {quoted(wanted)}", list(titles.values()))
