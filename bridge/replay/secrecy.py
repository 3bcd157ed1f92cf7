"""Keeping the server's key out of scene logs, without changing what a replay computes."""

import json
import re
from typing import Any
from urllib.parse import quote, quote_plus

from bridge.inputs.models import Json
from bridge.protocol import wire
from bridge.protocol.messages import rule_for

BLANK = "[key]"

#: Fields whose text no result depends on.
_FREE_TEXT = frozenset(("name", "owner", "title", "message", "raw", "label"))
#: The fields of messages and replies that hold texts which the engine acts on. All others are free text too.
_ACTED_ON = frozenset(
    [
        "type",
        "id",
        "scene",
        "kind",
        "doc",
        "delete",
        "from",
        "to",
        "audience",
        "drawn",
        "witnesses",
        "purpose",
        "ruleset",
        "extends",
        "weapon",
        "weapons",
        "actor",
        "options",
        "units",
        "light",
        "cover",
        "statuses",
        "area",
        "caught",
        "spared",
        "throw",
        "character",
        "characters",
        "text",
        "attribute",
        "spell",
        "calling",
        "code",
        "targets",
        "shots",
        "warnings",
        "findings",
        "lookUp",
        "checks",
        "happens",
        "scenes",
        "rules",
        "connectionRules",
    ]
)
# A key this long, or one with letters and digits, is not also a token's id, a unit or a word of the protocol.
_UNMISTAKABLE = re.compile(r"(?![\d.,/ ]*$).{12,}|(?=.*\d)(?=.*[^\W\d]).{6,}")
_NOTHING = "(?!)"


class KeyBlanker:
    """Replaces the key in texts, as it is typed or percent-encoded. Numbers and the names of fields stay.

    A key such as `orc` or `10` can also be an id or a range. In texts that the engine acts on, such a key is replaced
    only where it ends a connection string. An empty key replaces nothing.
    """

    def __init__(self, key: str) -> None:
        encoded = {quote(key, safe=""), quote(key), quote(key, safe="!*'()"), quote_plus(key)}
        lower_case = {re.sub("%..", lambda escape: escape[0].lower(), form) for form in encoded}
        forms = sorted({key, json.dumps(key)[1:-1], *encoded, *lower_case} - {""}, key=len, reverse=True)
        self.longest = len(forms[0].encode()) if forms else 0
        self._in_json = [wire.encode(form)[1:-1] for form in forms]
        self._anywhere = re.compile("|".join(map(re.escape, forms)) or _NOTHING)
        self._in_acted_on = (
            self._anywhere if _UNMISTAKABLE.fullmatch(key) else re.compile(f"(?<=#)(?:{self._anywhere.pattern})")
        )

    def may_be_in(self, line: bytes) -> bool:
        return any(map(line.__contains__, self._in_json))

    def text(self, text: str) -> str:
        return self._anywhere.sub(BLANK, text)

    def message(self, message: Json) -> Json:
        """A copy of a message, a reply or a state without the key."""
        rule = rule_for(message)
        acted_on = {"type", "id"} if rule.is_free_text else _ACTED_ON | {"name"} if rule.acts_on_name else _ACTED_ON
        return {field: self._blanked(value, field not in acted_on) for field, value in message.items()}

    def _blanked(self, value: Any, is_free: bool) -> Any:
        if isinstance(value, str):
            return (self._anywhere if is_free else self._in_acted_on).sub(BLANK, value)
        if isinstance(value, dict):
            return {field: self._blanked(inner, is_free or field in _FREE_TEXT) for field, inner in value.items()}
        return [self._blanked(item, is_free) for item in value] if isinstance(value, list | tuple) else value
