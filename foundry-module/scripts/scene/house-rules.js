/** The house rules that the world keeps. */
import { ID, setting } from "../foundry/settings.js";

/**
 * The world's house rules. They are stored as a list, since Foundry would read a dot in an object's key as a path.
 * @returns {RulesTexts}
 */
export const worldRules = () =>
	new Map(setting("houseRules").map((/** @type {HouseRulesEntry} */ { name, text }) => [name, text]));

/**
 * @param {string} name
 * @param {string} [text] left out to delete them
 */
export function storeWorldRules(name, text) {
	const rules = worldRules();
	if (text === undefined) rules.delete(name);
	else rules.set(name, text);
	const entries = [...rules].map(([name, text]) => ({ name, text }));
	return game.settings.set(ID, "houseRules", entries);
}
