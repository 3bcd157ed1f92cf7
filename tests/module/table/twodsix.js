/** What the tests of Twodsix's dialog share. */
export const RANGE = "rollModifiers.weaponsRange";
export const [DARK, DIM] = [{ Darkness: -2 }, { "Dim Light": -1 }];

export const burst = shots => ({ type: "auto-full", shots });

export const summary = rolls => rolls.map(roll => [roll.range, roll.conditions]);
