/** An attack with no target and no typed distance. What is known of the attacker alone counts for it too. */
import { setting } from "../foundry/settings.js";
import { shotOfParts } from "../shot/shot.js";
import { withAddOns } from "./ask.js";

/**
 * Whether an attacker may have modifiers of its own, from an add-on or a status.
 * @param {TokenDocument|undefined} attacker
 */
export const hasOwnModifiers = attacker =>
	Object.values(withAddOns({}, attacker) ?? {}).some(Boolean) ||
	(setting("conditions") && Boolean(attacker?.actor?.statuses.size));

/**
 * A result at any distance, without all that depends on a target. An add-on's modifier has the name of its field.
 * @param {TargetResult} result
 * @param {TokenDocument|undefined} attacker
 * @returns {TargetResult}
 */
export function ofTheAttackerAlone({ units, higherIsWorse, modifiers: all }, attacker) {
	const modifiers = all.filter(({ kind }) => kind.startsWith("attacker") || kind in (withAddOns({}, attacker) ?? {}));
	const nowhere = { token: null, distance: null, light: null, band: null };
	const possible = !modifiers.some(({ reason }) => reason.prevents);
	const { total, rollType } = shotOfParts(modifiers.map(modifier => ({ ...modifier, source: "engine" })));
	return { ...nowhere, units, possible, rollType, modifiers, total, higherIsWorse };
}
