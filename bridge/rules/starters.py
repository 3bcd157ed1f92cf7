"""House rules to start from: each game's own table, the worked examples, and a file to fill in for CODA."""

import re
from importlib.resources import files

from bridge.rules.catalogue import BUILT_IN, GAMES
from bridge.rules.tables import packaged_text

_EXAMPLES = files("bridge.rules") / "data" / "examples"
_OF_THE_WORLD = "# The world's own list gives these. A line without its # comes before that list.\n"


def examples() -> dict[str, str]:
    """Return the text of each worked example, by its name."""
    paths = sorted(_EXAMPLES.iterdir(), key=lambda path: path.name)
    return {path.name.removesuffix(".toml"): path.read_text(encoding="utf-8") for path in paths}


def _table_to_change(game: str) -> str:
    """Return a built-in table as house rules that change nothing yet."""
    text = re.sub(r"(?m)^title = .*$", f'extends = "{game}"', packaged_text(game))
    for section in BUILT_IN[game].sections_of_the_world:
        text = re.sub(
            rf"(?m)^(\[{section}\]\n)((?:.+\n)*)",
            lambda found: found[1] + _OF_THE_WORLD + re.sub(r"(?m)^(?=.)", "# ", found[2]),
            text,
        )
    return text


def starters() -> dict[str, str]:
    """Return all such texts, by their names."""
    return {game: _table_to_change(game) for game in GAMES} | examples() | {"coda": packaged_text("coda")}
