"""The entries of a Twodsix world's target modifier list for conditions, as rows of a table."""

from typing import Literal

from bridge.inputs.models import Json
from bridge.records.results import ConditionReason
from bridge.rules.condition_table import ConditionsTable

#: `prone` is for any attack. `moving` counts for each full stretch, and `running` and `fast` once from some distance.
Entry = Literal["prone", "proneRanged", "proneMelee", "moving", "running", "fast", "intoMelee"]


def _movement(listed: dict[Entry, int], stretch: str, fast_from: str) -> Json:
    if "moving" in listed:
        return {"moving": {"each": stretch, "ranged": listed["moving"]}}
    rows: Json = {"slow": {"under": stretch}}
    if "running" in listed:
        rows["running"] = {"ranged": listed["running"], "under": fast_from if "fast" in listed else None}
    elif "fast" in listed:
        rows["slow"] = {"under": fast_from}
    return rows | ({"fast": {"ranged": listed["fast"]}} if "fast" in listed else {})


def with_listed_entries(
    table: ConditionsTable, house_rules: Json, listed: dict[Entry, int], stretch: str, fast_from: str
) -> ConditionsTable:
    """Return a table with the world's entries in place of the built-in rows. Those of house rules stay.

    `house_rules` is their section `conditions`, and the last two are the distances for movement.
    """
    either = listed.get("prone", 0)
    prone = {"ranged": listed.get("proneRanged", either), "melee": listed.get("proneMelee", either)}
    worlds = ConditionsTable.model_validate(
        {
            "target": {"prone": prone if listed.keys() & {"prone", "proneRanged", "proneMelee"} else {}},
            "targetMoved": _movement(listed, stretch, fast_from),
            "intoMelee": listed.get("intoMelee"),
        }
    )
    has_own_prone = "prone" in map(str.casefold, house_rules.get("target", ()))
    return table.model_copy(
        update={
            "target": table.target if has_own_prone else table.target | worlds.target,
            "target_moved": (table if "targetMoved" in house_rules else worlds).target_moved,
            "into_melee": (table if "intoMelee" in house_rules else worlds).into_melee,
        }
    )


def entry_for(kind: str, reason: ConditionReason, listed: dict[Entry, int]) -> Entry | None:
    """Return the world's entry that stands for a modifier, if there is one."""
    wanted = {
        "targetProne": ["proneMelee" if reason.case == "melee" else "proneRanged", "prone"],
        "targetMoved": [reason.row or ""],
        "intoMelee": ["intoMelee"],
    }.get(kind, [])
    return next((entry for name in wanted for entry in listed if entry == name), None)
