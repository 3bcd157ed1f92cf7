/** What the engine is told about a unit. */
import { targetedTokens } from "../foundry/tokens.js";
import { chosenRuleset } from "../scene/options.js";
import { partsLeft, recordOf } from "./record.js";
import { amount, areTurnsAutomated, flagsOf, heatValuesOf } from "./values.js";
import { heatOfAll, readyWeapons } from "./weapons.js";

/** A seed for the dice. The log keeps it, so the checks replay the same. */
export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * A unit as it stands, with no weapons to come.
 * @param {TokenDocument} token
 * @returns {HeatRequest}
 */
export function unitMessage(token) {
	const { heat = 0, guts = 0, sinking = 0 } = heatValuesOf(token);
	/** @type {HeatRequest} */
	const message = { type: "heat", ruleset: chosenRuleset(), heat, guts: Math.floor(guts), weaponHeat: 0, sinking };
	Object.assign(message, { scene: token.parent?.id, from: token.id, unitName: token.name });
	if (!areTurnsAutomated()) return message;
	const { shutDown, suppression } = recordOf(token);
	const { walk, makesChecks } = flagsOf(token);
	const ammoBoxes = partsLeft(token, "ammoBox").map(({ name, damage, volatile }) => ({ name, damage, volatile }));
	return { ...message, shutDown, suppression, walk: amount(walk), makesChecks, ammoBoxes };
}

/**
 * The message for a forecast. The weapons' heat counts while something is targeted.
 * @param {TokenDocument} token
 * @returns {HeatRequest}
 */
export function forecastMessage(token) {
	const chosen = areTurnsAutomated() ? heatOfAll(readyWeapons(token)) : (heatValuesOf(token).weaponHeat ?? 0);
	return { ...unitMessage(token), weaponHeat: targetedTokens().length ? chosen : 0 };
}
