/** The fields that the world's weapons and actors really have. */
import { anyOf, recognisedWords } from "../../foundry/languages.js";

const words = await recognisedWords("generic", import.meta.url);

/**
 * Matches the names that game systems commonly give to a thing.
 * @param {"weapon"|"range"|"reach"|"thrown"|"class"|"darkvision"|"lowLight"} thing
 */
export const namesOf = thing => anyOf(words[thing]);

/** A large world's fields repeat, so this many documents show them all. */
const MOST_DOCUMENTS = 500;
const MOST_CHARACTERS = 40;
const DEEPEST = 5;

/** @typedef {{path: string, owner: string, value: unknown}} Sample */

/** The world's items, those of actors first. Where the system has a type of item for weapons, only these. */
export function worldWeapons() {
	const all = [...[...game.actors].flatMap(actor => [...actor.items]), ...game.items];
	const weapons = all.filter(item => namesOf("weapon").test(item.type));
	return weapons.length ? weapons : all;
}

/**
 * @param {unknown} data
 * @param {string[]} path
 * @returns {[string, unknown][]}
 */
function leavesOf(data, path) {
	if (data?.constructor !== Object) return [[path.join("."), data]];
	return path.length > DEEPEST ? [] : Object.entries(data).flatMap(([key, value]) => leavesOf(value, [...path, key]));
}

/** Whether a field's value is set, and is of some use as this kind of value. */
export const VALUE_IS = {
	/** @param {unknown} value */
	figure: value => /^[^<]*[1-9]/.test(String(value)) && (typeof value === "number" || VALUE_IS.word(value)),
	/** @param {unknown} value */
	word: value => typeof value === "string" && value !== "" && value.length <= MOST_CHARACTERS,
	/** @param {unknown} value */
	switch: value => value === true,
};

/**
 * One sample of each field.
 * @param {SystemData[]} docs
 * @param {(value: unknown) => boolean} fits
 * @param {RegExp} likely paths that come first
 * @returns {Sample[]}
 */
export function samplesOf(docs, fits, likely) {
	const samples = new Map();
	for (const doc of docs.slice(0, MOST_DOCUMENTS)) {
		for (const [path, value] of leavesOf(doc._source.system, ["system"])) {
			if (!samples.has(path) && fits(value)) samples.set(path, { path, owner: doc.name, value });
		}
	}
	return [...samples.values()].sort((a, b) => Number(likely.test(b.path)) - Number(likely.test(a.path)));
}
