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


def point(seat, x, y):
    """Moves an area's preview, once there is one."""
    seat.until(lambda: seat.errors or seat.run("standIn.isPlacing()"))
    assert not seat.errors, seat.errors[0]
    seat.run("position => standIn.point(position)", {"x": x, "y": y})


def areas(seat):
    """Returns the stored data of the scene's templates, or on Foundry 14 of its regions."""
    return seat.run("canvas.scene[game.release.generation < 14 ? 'templates' : 'regions'].map(one => one.toObject())")


def confirm(seat):
    """Puts the preview down, and waits until its document is there."""
    before = len(areas(seat))
    seat.run("standIn.confirmPlacing()")
    seat.until(lambda: len(areas(seat)) > before)


def targets(seat):
    """Returns the ids of the user's targets."""
    return set(seat.run("[...game.user.targets].map(token => token.id)"))
