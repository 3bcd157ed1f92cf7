/** Where a unit's heat is kept: in its actor's fields where the GM has named them, else in its token's flags. */
import { ID, namedField, setting } from "../foundry/settings.js";

export const HEAT_VALUES = /** @type {const} */ (["heat", "guts", "weaponHeat", "sinking"]);

/** @typedef {Partial<Record<typeof HEAT_VALUES[number], number>>} HeatValues */

/**
 * @param {SystemData} doc
 * @returns {StoredData} the module's own
 */
export const flagsOf = doc => doc.flags[ID] ?? {};

/**
 * A typed or stored number of 0 or more; undefined for anything else.
 * @param {unknown} value
 */
export function amount(value) {
	const read = parseFloat(String(value).replace(",", "."));
	return read >= 0 ? read : undefined;
}

/**
 * A game system's heat on BTA's scale. It is rounded, since heat that was divided by the factor can come back a hair too low.
 * @param {number} heat
 */
export const scaled = heat => Number((heat * setting("heatScale")).toFixed(6));

/**
 * @param {TokenDocument} token
 * @returns {HeatValues}
 */
export function valuesFromActor(token) {
	const heat = amount(namedField(token.actor, "heatField"));
	return { heat: heat && scaled(heat), guts: amount(namedField(token.actor, "gutsField")) };
}

/**
 * @param {TokenDocument} token
 * @returns {HeatValues}
 */
export function heatValuesOf(token) {
	const own = valuesFromActor(token);
	return Object.fromEntries(HEAT_VALUES.map(name => [name, own[name] ?? amount(flagsOf(token)[name])]));
}

/** Whether weapons add heat and turns end by themselves. */
export const areTurnsAutomated = () => setting("heat") && setting("heatTurns");

/**
 * Write a unit's flags, and its heat to where that is kept.
 * @param {TokenDocument} token
 * @param {object} flags
 * @param {number} [heat]
 */
export async function store(token, flags, heat) {
	const { actor } = token;
	const isOnActor = actor && heat !== undefined && valuesFromActor(token).heat !== undefined;
	/** @type {Promise<unknown>[]} */
	const writes = [token.update({ flags: { [ID]: heat === undefined || isOnActor ? flags : { ...flags, heat } } })];
	if (isOnActor) {
		const path = setting("heatField").trim();
		const field = typeof foundry.utils.getProperty(actor, path) === "object" ? `${path}.value` : path;
		writes.push(actor.update({ [field]: heat / (setting("heatScale") || 1) }));
	}
	await Promise.all(writes);
}
