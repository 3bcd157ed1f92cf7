"""A converted character as it is filled in, with a note for every choice and the origin of every figure."""

from collections.abc import Sequence
from typing import Any

from bridge.convert.choice import Choice
from bridge.inputs.models import Json


def figure(field: str, value: Any = None) -> Json:
    """A term of an origin that a client puts into its own language, such as `advancements` and 10."""
    return {"field": field, "value": value}


def named(name: str, value: int | None = None) -> Json:
    """A term of an origin that is shown as it is, such as "Observe" and its rank."""
    return {"name": name, "value": value}


class StatBlock:
    def __init__(self, name: str | None) -> None:
        self.fields: Json = {} if name is None else {"name": name}
        self.origins: list[Json] = []
        self._notes: list[Json] = []
        self._unconverted: list[str] = []

    def note(self, field: str, choice: Choice, original: Any = None) -> None:
        """Note why a choice was made, if it has a reason."""
        if choice.codes:
            self._notes.append({"field": field, "from": original, **choice.json()})

    def origin(self, sources: Sequence[Json], results: Sequence[Json], choice: Choice) -> None:
        """Add a line to the account: what became what, what else it could have become, and why."""
        reasons = {"alternatives": list(choice.alternatives), "codes": list(choice.codes)}
        self.origins.append({"from": list(sources), "to": list(results), **reasons})

    def explain(
        self, field: str, choice: Choice, sources: Sequence[Json], results: Sequence[Json], original: Any = None
    ) -> None:
        """Give a choice both its note and its line in the account."""
        self.note(field, choice, original)
        self.origin(sources, results, choice)

    def leave_blank(self, field: str, code: str, blanks: Sequence[Json], sources: Sequence[Json] = ()) -> None:
        """Mark figures that no source gives, for the GM to fill in."""
        self.explain(field, Choice(None, codes=(code,)), sources, blanks)
        self.origins[-1]["blank"] = True

    def derived(self, field: str, choice: Choice, sources: Sequence[Json], original: Any = None) -> Any:
        """Explain a figure, and give its value. A dotted field is shown by its last part."""
        results = [] if choice.value is None else [figure(field.rpartition(".")[2], choice.value)]
        self.explain(field, choice, sources, results, original)
        return choice.value

    def put(self, field: str, choice: Choice, sources: Sequence[Json], original: Any = None) -> None:
        """Set a field, and explain it. One that has no value, and a reason for that, is left blank."""
        if choice.value is None and choice.codes:
            self.fields[field] = None
            self.leave_blank(field, choice.codes[0], [figure(field)], sources)
        else:
            self.fields[field] = self.derived(field, choice, sources, original)

    def carry(self, field: str, value: Any) -> None:
        """Keep a value unconverted, under a name that is still free."""
        while field in self.fields or field in ("notes", "unconverted"):
            field += " (original)"
        self.fields[field] = value
        self.note(field, Choice(None, codes=("carried",)))
        self._unconverted.append(field)

    def character(self) -> Json:
        return self.fields | {"unconverted": self._unconverted, "notes": self._notes}
