/** An attack with no target and no typed distance. What add-ons know of the attacker counts for it too. */
import { withAddOns } from "./ask.js";

/** @param {TokenDocument|undefined} attacker */
export const hasAddOns = attacker => Object.values(withAddOns({}, attacker) ?? {}).some(Boolean);

/**
 * A result at any distance, without all that depends on the distance. An add-on's modifier has the name of its field.
 * @param {TargetResult} result
 * @param {TokenDocument|undefined} attacker
 * @returns {TargetResult}
 */
export function ofAddOnsAlone({ units, higherIsWorse, modifiers: all }, attacker) {
	const modifiers = all.filter(({ kind }) => kind in (withAddOns({}, attacker) ?? {}));
	const total = modifiers.reduce((sum, { value }) => sum + value, 0);
	const nowhere = { token: null, distance: null, light: null, band: null };
	return { ...nowhere, units, possible: true, rollType: "Normal", modifiers, total, higherIsWorse };
}
