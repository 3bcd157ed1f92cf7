/** Reads the labels of a world's target modifier list, in each of the module's languages. */
import { anyOf, recognisedWords } from "../../foundry/languages.js";

const words = await recognisedWords("twodsix", import.meta.url);

/**
 * Matches a word beside another, in either order.
 * @param {string} noun
 * @param {string} degree
 */
function both(noun, degree) {
	const [one, other] = [words[noun], words[degree]].map(patterns => anyOf(patterns).source);
	return anyOf([`(${one}).*(${other})|(${other}).*(${one})`]);
}

/**
 * The first pattern that matches a label gives its kind and level.
 * @type {[string, string, RegExp][]}
 */
const MEANINGS = [
	["light", "dim", anyOf(words.dim)],
	["light", "dark", anyOf(words.dark)],
	["cover", "total", both("cover", "total")],
	["cover", "three-quarters", both("cover", "threeQuarters")],
	["cover", "partial", anyOf(words.obscured)],
	["cover", "partial", both("cover", "partial")],
	["cover", "half", anyOf(words.plainCover)],
	["smoke", "smoke", anyOf(words.smoke)],
];

/**
 * The same for conditions, by the engine's names of the entries. Unlike those, these may be bonuses.
 * @type {[string, string, RegExp][]}
 */
const CONDITIONS = [
	["targetProne", "proneMelee", both("prone", "melee")],
	["targetProne", "proneRanged", both("prone", "ranged")],
	["targetProne", "prone", anyOf(words.prone)],
	["intoMelee", "intoMelee", anyOf(words.intoMelee)],
	["targetMoved", "fast", both("moving", "fast")],
	["targetMoved", "running", both("moving", "normal")],
	["targetMoved", "running", anyOf(words.running)],
	["targetMoved", "moving", anyOf(words.moving)],
];
export const CONDITION_ENTRIES = CONDITIONS.map(([, entry]) => entry);

const [OF_THE_ATTACKER, FIRING_FROM, STANDING_STILL] = [words.attacker, words.firingFrom, words.standingStill].map(
	anyOf
);

/** Matches each word that is denied, with its denial, as in "not moving". */
const DENIED = (() => {
	const terms = ["dim", "dark", "cover", "obscured", "smoke", "prone", "intoMelee", "moving", "running"];
	const term = anyOf(terms.flatMap(key => words[key] ?? [])).source;
	const [before, after] = [words.negationBefore, words.negationAfter].map(patterns => anyOf(patterns).source);
	return new RegExp(`(${before})(${term})|(${term})(${after})`, "gi");
})();

/**
 * What an entry stands for; undefined where it is about the attacker, or about nothing that the engine rates.
 * @param {string} label
 * @param {number} value
 */
export function meaningOfLabel(label, value) {
	if (FIRING_FROM.test(label)) return undefined;
	const conditions = CONDITIONS.filter(([kind]) => kind !== "targetMoved" || !STANDING_STILL.test(label));
	const possible = [...(value > 0 ? [] : MEANINGS), ...(OF_THE_ATTACKER.test(label) ? [] : conditions)];
	const affirmed = label.replace(DENIED, " ");
	const found = possible.find(([, , pattern]) => pattern.test(affirmed));
	return found && { kind: found[0], level: found[1] };
}

/** @param {string} text a weapon's name and its type of damage */
export const isLaser = text => anyOf(words.laser).test(text);
