/** What the tests of DSA5's dialog share. */
import { textOf } from "./seat.js";

export const onButton = seat => textOf(seat.one('[data-action="roll"]'));

/** The value that the dialog rolls against. */
export const rolledValue = async seat => (await seat.roll())[0].value;

export const targeted = seat => [...seat.window.game.user.targets].map(token => token.id);

/** What the list of situational modifiers offers. */
export const extras = seat => seat.texts("option", seat.field("situationalModifiers"));
