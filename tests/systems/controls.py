"""What a user does and sees in a real game system, beyond what a `Seat` has."""

import re


def dialog(seat):
    """Returns the game system's open dialog."""
    return seat.page.locator(".app:not(.dps-bridge-window)")


def button(seat, label):
    """Returns the dialog's button whose label starts so. DSA5 puts a number before it, which does not count."""
    return dialog(seat).locator("button").filter(has_text=re.compile(rf"^[^A-Za-z]*{label}\b"))


def default_button(seat):
    """Returns the button that Enter presses."""
    return dialog(seat).locator("button[autofocus]")


def roll(seat, label, count=1):
    """Presses a button, and returns the rolls in the chat messages once the dialog has gone."""
    button(seat, label).click()
    rolls = seat.rolls(count)
    dialog(seat).wait_for(state="detached")
    return rolls


def chat(seat):
    """Returns the chat log."""
    return seat.page.locator("#chat")


def set_status(seat, actor, status):
    """Gives an actor a status, as a click in its token's HUD does."""
    seat.run("([actor, id]) => { game.actors.get(actor).addStatus(id); }", [actor, status])
    seat.until(lambda: seat.run("([actor, id]) => game.actors.get(actor).statuses.has(id)", [actor, status]))
