"""What a `roll` message says was rolled, in English."""

from bridge.inputs.models import read
from bridge.inputs.terms import terms
from bridge.inputs.units import rounded
from bridge.protocol.rolls import Amount, Part, Roll, Shot
from bridge.replay import words
from bridge.replay.player import Step


def roll_of(step: Step) -> Roll | None:
    """Return a step's roll; None for any other message, and for one that the engine refused."""
    is_taken = step.message.get("type") == "roll" and (step.now or {}).get("type") != "error"
    return read(Roll, step.message) if is_taken else None


def _amount(amount: Amount) -> str:
    number = f"{'+' * (amount.value > 0)}{rounded(amount.value)}"
    effect = amount.effect and terms().get(f"effect.{amount.effect}", amount.effect)
    return ", ".join(filter(None, (number if amount.value or not effect else "", effect)))


def _change(part: Part) -> str:
    name = part.label or words.kind(part.kind)
    if not part.overruled:
        return f"{name} {_amount(part)}"
    if part.source == "user" and not (part.value or part.effect):
        return f"{name} left out (was {_amount(part.overruled)})"
    return f"{name} {_amount(part)} in place of {_amount(part.overruled)}"


def total(shot: Shot) -> str:
    """Return a shot's total in words, such as "-2, disadvantage"."""
    effects = (part.effect for part in shot.parts)
    return words.summed(round(shot.total), effects, shot.roll_type, None, possible=True)


def _shot_text(shot: Shot) -> str:
    by_user = [_change(part) for part in shot.parts if part.source == "user"]
    if shot.overruled_roll_type:
        by_user.append(f"{shot.roll_type} in place of {shot.overruled_roll_type}".lower())
    by_system = [_change(part) for part in shot.parts if part.source == "system"]
    lists = {"from the game system": by_system, "overruled": by_user}
    return "; ".join([total(shot), *(f"{title}: {', '.join(texts)}" for title, texts in lists.items() if texts)])


def _shortfall(code: str) -> str:
    if code == "outdated":
        return "with the values from before the last change"
    return f"without the engine's modifiers ({terms().get(f'status.{code}', words.spaced(code))})"


def lines(step: Step, roll: Roll) -> list[str]:
    """Return a line for each shot. They have to be made before the next step is taken."""
    unanswered = f"; {_shortfall(roll.unanswered)}" if roll.unanswered else ""
    return [
        f"rolled{f' at {step.title_of(shot.token)}' if shot.token else ''}: {_shot_text(shot)}{unanswered}"
        for shot in roll.shots
    ]


def heading(step: Step, roll: Roll) -> str:
    """Return who rolled and when, for a roll that the log has no request for."""
    who = " with ".join(filter(None, (step.title_of(step.attacker), roll.weapon_name)))
    return f"Roll at {step.at[11:19]}{who and f' by {who}'}"
