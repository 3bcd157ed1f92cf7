"""A converted value with its alternatives and reasons, and the tables that conversions read."""

import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from bridge.inputs.models import Json
from bridge.inputs.terms import terms

Game = Literal["d20", "coda"]


def reason_for(code: str) -> str:
    """Why a choice was made, in English."""
    return terms()[f"convert.reason.{code}"]


@dataclass(slots=True, frozen=True)
class Choice:
    value: Any
    alternatives: tuple[Any, ...] = ()
    #: What `reason_for` takes.
    codes: tuple[str, ...] = ()

    def json(self) -> Json:
        reason = " ".join(map(reason_for, self.codes))
        return {
            "value": self.value,
            "alternatives": list(self.alternatives),
            "codes": list(self.codes),
            "reason": reason,
        }


@cache
def data(name: str = "tables") -> Json:
    return tomllib.loads((files("bridge.convert") / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def plain(name: str) -> str:
    """A name without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
