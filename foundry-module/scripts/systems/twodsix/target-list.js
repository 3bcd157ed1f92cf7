/** Modifiers other than range, as entries of Twodsix's target modifier list, which is free text in each world. */
import { capitalised, isOfAnotherKind, titleOf } from "../../display/words.js";
import { t } from "../../foundry/i18n.js";
import { anyOf, recognisedWords } from "../../foundry/languages.js";

/** How the keys of the entries that the module adds begin. */
const OWN = "dpsBridge";
const COVER_LEVELS = ["partial", "half", "three-quarters", "total"];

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
const OF_THE_ATTACKER = anyOf(words.attacker);

/**
 * The list's entries by key. Twodsix replaces this object whenever the list changes, so it is never kept.
 * @returns {Record<string, TwodsixCondition>}
 */
export const targetList = () => /** @type {SystemData} */ (CONFIG).TWODSIX.TARGET_DM;

/**
 * What one of the world's own entries stands for, if it is light, cover or one of the target's conditions.
 * @param {string} key
 */
function meaningOf(key) {
	const { label = "", value = 0 } = targetList()[key] ?? {};
	const possible = [...(value > 0 ? [] : MEANINGS), ...(OF_THE_ATTACKER.test(label) ? [] : CONDITIONS)];
	const found = key.startsWith(OWN) ? undefined : possible.find(([, , pattern]) => pattern.test(label));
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
 * Those of them that count in a target's shot. Twodsix selects one entry for a prone target whatever the weapon, so the
 * engine's choice comes first.
 * @param {AttackRow} row
 */
export function statusKeysFor({ token, result }) {
	const isRatedAsProne = result?.modifiers.some(({ kind }) => kind === "targetProne" || kind === "concealed");
	const isForProne = (/** @type {string} */ key) =>
		targetList()[key].statusKey === "prone" && kindOf(key) === "targetProne";
	return statusKeysOf(token?.actor).filter(key => !(isRatedAsProne && isForProne(key)));
}

/**
 * The world's entry for a level of light or cover, or for a condition.
 * @param {unknown} level
 */
const listedEntry = level => Object.values(targetList()).find(({ key }) => level && meaningOf(key)?.level === level);

/** @param {string} text a weapon's name and its type of damage */
export const isLaser = text => anyOf(words.laser).test(text);

/** The world's values, as options for the engine. */
export const listedValues = () => ({
	dim: listedEntry("dim")?.value,
	dark: listedEntry("dark")?.value,
	listedCover: Object.fromEntries(COVER_LEVELS.map(level => [level, listedEntry(level)?.value])),
	listedConditions: Object.fromEntries(CONDITIONS.map(([, entry]) => [entry, listedEntry(entry)?.value])),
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
	targetList()[key] ??= { key, value, label: capitalised(text), statusKey: "", linkString: "" };
	return key;
}
