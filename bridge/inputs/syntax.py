"""Parsing the TOML or JSON that a person has typed. A slip is told by its line, and by what usually causes it."""

import json
import re
import tomllib
from typing import Any

from bridge.errors import Refusal, quoted
from bridge.inputs import limits
from bridge.inputs.mistakes import Mistake

_LONG_DOTTED_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{limits.NESTING}}}""")
#: What a word processor makes of quotes and of a minus.
_TYPOGRAPHIC = re.compile(r"[\u2018-\u201e«»\N{MINUS SIGN}\N{EN DASH}]")
#: A line with a sound key and a brace. Whatever key it lacks was looked for inside the braces.
_ROW = re.compile(r"""(?:[\w.-]|"[^"]*")+\s*=\s*\{""", re.ASCII)
#: The words for a slip, by what tomllib says of it.
_SLIPS = {
    "givenTwice": "Cannot |Duplicate ",
    "openBrace": "Unclosed inline table",
    "openList": "Unclosed array",
    "openSection": r"Expected '\]",
    "noKey": "Expected '='|Invalid statement|Invalid initial character",
    "afterValue": "Expected newline",
    "openQuote": 'Unterminated string|Illegal character|Found invalid character|Expected "',
    "backslash": "Unescaped |Invalid hex|Escaped character",
}


def _at_line(text: str, number: int, case: str) -> Refusal:
    lines = text.rstrip().split("\n")
    number = min(number, len(lines))
    line = lines[number - 1].strip()
    if case == "noKey" and _ROW.match(line):
        case = "openBrace"
    if case != "givenTwice" and _TYPOGRAPHIC.search(re.sub(r'"[^"]*"|#.*', "", line)):
        case = "typographic"
    refusal = Mistake("syntax", case=case, bound=number, found=quoted(line)).refusal()
    return refusal.reworded(f"line {number}, {quoted(line)}: {refusal}", "")


def _long_number(text: str) -> Refusal:
    """Return the refusal for a whole number of more digits than Python converts."""
    longest = max(re.finditer(r"[\d_]+", text), key=lambda digits: len(digits[0]))
    return _at_line(text, text.count("\n", 0, longest.start()) + 1, "noValue")


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML within the limit of nesting.

    A long dotted key is refused unparsed, since its cost grows with the square.
    """
    if _LONG_DOTTED_KEY.search(text):
        raise limits.too_deep()
    try:
        content = tomllib.loads(text)
    except RecursionError:
        raise limits.too_deep() from None
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        case = next((case for case, start in _SLIPS.items() if re.match(start, str(error))), "noValue")
        raise _at_line(text, int(place[1]) if place else len(text), case) from None
    except ValueError:
        raise _long_number(text) from None
    limits.check_nesting(content)
    return content


def parse_json(text: str) -> Any:
    """Parse JSON within the limit of nesting."""
    limits.check_json_nesting(text.encode())
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise _at_line(text, error.lineno, "notJson") from None
    except ValueError:
        raise _long_number(text) from None
