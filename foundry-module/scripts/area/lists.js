/** Settings that list items, such as the spells that make smoke. */
import { entriesOf, setting } from "../foundry/settings.js";

/** @type {(text: string) => string[]} */
const wordsOf = text => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * Whether one of an item's names has all the words of one of a list's entries, in any order and case.
 * So "smoke grenade" holds for "Grenade, Smoke (TL 6)", and "Fog Cloud" for "fog-cloud".
 * @param {string[]} names
 * @param {TextSetting} list
 */
export const isListed = (names, list) =>
	entriesOf(setting(list))
		.map(wordsOf)
		.some(entry => entry.length && names.some(name => entry.every(word => wordsOf(name).includes(word))));

/**
 * The mark that an item's template gets, if it is smoke or darkness.
 * @param {AreaSource} source
 */
export function veilOf({ names }) {
	if (isListed(names, "darknessItems")) return "darkness";
	return isListed(names, "smokeItems") ? "heavy" : undefined;
}
