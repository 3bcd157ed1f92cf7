"""The one table of the messages that an engine takes, and of what the engine, the log and the replay do with each.

The module's link/messages.js says who may send them.
"""

from dataclasses import dataclass
from typing import Literal

from bridge.inputs.models import Json


@dataclass(frozen=True, slots=True, kw_only=True)
class MessageRule:
    """How one type of message is treated. What a log and a replay do has no default, so a new type has to say."""

    #: "asRead" keeps only what the engine read of it, and a refused one as raw text.
    logged: Literal["whole", "asRead", "never"]
    #: A replay computes every logged message again. It also numbers and lists an "attack", which a what-if can change;
    #: prints a "remark"; and leaves "rules" out of force where a what-if has its own of that name.
    replayed_as: Literal["attack", "remark", "rules", "silent"]
    changes_scenes: bool = False
    #: It may take long, however small it is.
    is_long_work: bool = False
    #: For keeping the key out of logs: no text in it decides anything; or its `name` does, unlike that of others.
    is_free_text: bool = False
    acts_on_name: bool = False


MESSAGES = {
    "scene": MessageRule(logged="asRead", replayed_as="silent", changes_scenes=True, is_long_work=True),
    "change": MessageRule(logged="asRead", replayed_as="silent", changes_scenes=True),
    "drop": MessageRule(logged="whole", replayed_as="silent", changes_scenes=True),
    "measure": MessageRule(logged="whole", replayed_as="attack"),
    "field": MessageRule(logged="never", replayed_as="silent", is_long_work=True),  # large, and no part of a roll
    "exposure": MessageRule(logged="never", replayed_as="silent", is_long_work=True),
    "area": MessageRule(logged="whole", replayed_as="attack", is_long_work=True),
    "rate": MessageRule(logged="whole", replayed_as="attack"),
    "check": MessageRule(logged="whole", replayed_as="silent", is_long_work=True),
    "heat": MessageRule(logged="whole", replayed_as="remark"),
    "convert": MessageRule(logged="whole", replayed_as="silent", is_long_work=True),
    "rules": MessageRule(logged="whole", replayed_as="rules", is_long_work=True, acts_on_name=True),
    "rulesets": MessageRule(logged="whole", replayed_as="silent"),
    "roll": MessageRule(logged="whole", replayed_as="silent"),  # a replay shows it beside the attack of its `rollId`
    "note": MessageRule(logged="whole", replayed_as="remark", is_free_text=True),
}
#: A message of any other type is refused, and the log shows that.
_UNKNOWN = MessageRule(logged="whole", replayed_as="silent")


def rule_for(message: Json) -> MessageRule:
    """Return the rule for a message, whatever its `type` holds."""
    kind = message.get("type")
    return MESSAGES.get(kind, _UNKNOWN) if isinstance(kind, str) else _UNKNOWN


def is_logged(message: Json) -> bool:
    """Tell whether a message goes into the log. Labels are asked for at each move, and would push the attacks out."""
    rule = rule_for(message)
    return rule.logged != "never" and not (rule.replayed_as == "attack" and message.get("purpose") == "label")


def is_attack(message: Json) -> bool:
    """Tell whether a message is an attack, and not a question for a label or the self-test."""
    return rule_for(message).replayed_as == "attack" and message.get("purpose") in (None, "attack")
