/** Modifiers other than range, as entries of Twodsix's target modifier list, which is free text in each world. */
import { titleOf, isOfAnotherKind } from "../../display/words.js";
import { t } from "../../foundry/i18n.js";
import { anyOf, recognisedWords } from "../../foundry/languages.js";

/** How the keys of the entries that the module adds begin. */
const OWN = "dpsBridge";
const COVER_LEVELS = ["partial", "half", "three-quarters", "total"];

const words = await recognisedWords("twodsix", import.meta.url);

/**
 * Matches the word for cover beside one for its degree, in either order.
 * @param {string} degree
 */
function coverOf(degree) {
	const [noun, adjective] = [words.cover, words[degree]].map(patterns => anyOf(patterns).source);
	return `(${noun}).*(${adjective})|(${adjective}).*(${noun})`;
}

/**
 * The first pattern that matches a label gives its kind and level.
 * @type {[string, string, RegExp][]}
 */
const MEANINGS = [
	["light", "dim", anyOf(words.dim)],
	["light", "dark", anyOf(words.dark)],
	["cover", "total", anyOf([coverOf("total")])],
	["cover", "three-quarters", anyOf([coverOf("threeQuarters")])],
	["cover", "partial", anyOf(words.obscured)],
	["cover", "partial", anyOf([coverOf("partial")])],
	["cover", "half", anyOf(words.plainCover)],
];

/**
 * The list's entries by key. Twodsix replaces this object whenever the list changes, so it is never kept.
 * @returns {Record<string, TwodsixCondition>}
 */
export const targetList = () => /** @type {SystemData} */ (CONFIG).TWODSIX.TARGET_DM;

/**
 * What one of the world's own entries stands for, if it is light or cover.
 * @param {string} key
 */
function meaningOf(key) {
	const { label = "", value = 0 } = targetList()[key] ?? {};
	const found = key.startsWith(OWN) || value > 0 ? undefined : MEANINGS.find(([, , pattern]) => pattern.test(label));
	return found && { kind: found[0], level: found[1] };
}

/**
 * The kind of modifier that an entry stands for, such as "light".
 * @param {string} key
 */
const kindOf = key => (key.startsWith(OWN) ? key.split("_")[1] : meaningOf(key)?.kind);

/**
 * Entries of one slot rule each other out: the levels of light share one, as do those of cover.
 * @param {string} key
 */
export const slotOf = key => kindOf(key) ?? key;

/**
 * The keys of the entries that count in a shot.
 * @param {Shot} shot
 */
export const listedKeysOf = shot => shot.parts.flatMap(({ key, isOff }) => (key && !isOff ? key : []));

/**
 * The entries that Twodsix selects for a target's statuses and traits.
 * @param {Actor|null|undefined} actor
 * @returns {string[]}
 */
export function statusKeysOf(actor) {
	const entries = Object.values(targetList());
	/** @type {{name: string}[]} */
	const traits = actor?.itemTypes.trait ?? [];
	const linked = [
		...[...(actor?.statuses ?? [])].map(status => entries.find(entry => entry.statusKey === status)),
		...traits.map(trait => entries.find(entry => entry.linkString === trait.name)),
	];
	return [...new Set(linked.flatMap(entry => entry?.key ?? []))];
}

/**
 * The world's entry for a level of light or cover.
 * @param {unknown} level
 */
const listedEntry = level => Object.values(targetList()).find(({ key }) => level && meaningOf(key)?.level === level);

/** The world's values, as options for the engine. */
export const listedValues = () => ({
	dim: listedEntry("dim")?.value,
	dark: listedEntry("dark")?.value,
	listedCover: Object.fromEntries(COVER_LEVELS.map(level => [level, listedEntry(level)?.value])),
});

/**
 * The key of the world's entry for a modifier, else of one that is added here.
 * Twodsix puts labels into chat unescaped, so they never hold a name.
 * @param {Modifier} modifier
 */
export function keyFor(modifier) {
	const { kind, value, reason } = modifier;
	const listed = listedEntry(reason.listedAs ?? reason.level);
	if (listed?.value === value) return listed.key;
	const key = [OWN, kind, reason.level, value].join("_");
	const text = isOfAnotherKind(modifier) ? titleOf(modifier) : t(`${kind}.${reason.level}`);
	targetList()[key] ??= { key, value, label: text[0].toUpperCase() + text.slice(1), statusKey: "", linkString: "" };
	return key;
}
