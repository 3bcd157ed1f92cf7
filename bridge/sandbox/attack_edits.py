"""What the user can choose of an attack: who makes it, with what, and by which rules."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from bridge.errors import Refusal, quoted
from bridge.inputs import limits
from bridge.inputs.models import Id, Json, Number, Text
from bridge.protocol import wire
from bridge.rules import catalogue
from bridge.sandbox.edit import Edit
from bridge.sandbox.fight import Fight


class Aim(Edit):
    attacker: Id
    targets: Annotated[tuple[Id, ...], Field(max_length=limits.TARGETS)]
    #: True for a click in the table, which then keeps its tokens.
    keeps_table: bool = False

    def apply(self, fight: Fight) -> None:
        attacker, *targets = (fight.geometry.token(token_id, "token").id for token_id in (self.attacker, *self.targets))
        centre = (fight.setup.table_centre or fight.setup.attacker) if self.keeps_table else ""
        others = tuple(target for target in targets if target != attacker)
        fight.setup = replace(fight.setup, attacker=attacker, targets=others, table_centre=centre)


class ChooseRuleset(Edit):
    name: Text

    def apply(self, fight: Fight) -> None:
        fight.setup = fight.setup.under(catalogue.find(self.name, fight.engine.rulesets), fight.scene)


class ChooseWeapon(Edit):
    """One of the ruleset's samples."""

    token: Id
    name: Text

    def apply(self, fight: Fight) -> None:
        samples = fight.ruleset.rules_class.sample_weapons if fight.ruleset else {}
        if self.name not in samples:
            raise Refusal(f"name: the ruleset has no sample {quoted(self.name)}")
        arms = fight.setup.arms_of(fight.geometry.token(self.token, "token").id)
        fight.setup = fight.setup.with_arms({self.token: replace(arms, name=self.name, weapon=samples[self.name])})


class SetField(Edit):
    """Of the options, or of a token's weapon or actor. No value puts the default back."""

    part: Literal["weapon", "actor", "options"]
    token: Text = ""
    name: Id
    value: bool | Number | Text | None = None

    def _set_in(self, fields: Json) -> Json:
        value: Any = self.value
        if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
            with suppress(Refusal):  # the engine then says what the field needs
                value = wire.decode(b'{"value": %b}' % value.encode())["value"]
        others = {name: old for name, old in fields.items() if name != self.name}
        return others if value in (None, "") else others | {self.name: value}

    def apply(self, fight: Fight) -> None:
        setup = fight.setup
        if self.part == "options":
            fight.setup = setup.with_options(self._set_in(setup.options))
            return
        arms = setup.arms_of(fight.geometry.token(self.token, "token").id)
        if self.part == "actor":
            fight.setup = setup.with_arms({self.token: replace(arms, actor=self._set_in(arms.actor))})
        else:
            fight.setup = setup.with_arms({self.token: replace(arms, name="", weapon=self._set_in(arms.weapon))})


ATTACK_EDITS: dict[str, type[Edit]] = {
    "aim": Aim,
    "chooseRuleset": ChooseRuleset,
    "chooseWeapon": ChooseWeapon,
    "setField": SetField,
}
