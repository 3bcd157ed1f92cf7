/** Modifiers other than range, as entries of Twodsix's target modifier list, which is free text in each world. */
import { modifierOf } from "../../attack/ask.js";
import { capitalised, isOfAnotherKind, titleOf } from "../../display/words.js";
import { t } from "../../foundry/i18n.js";
import { CONDITION_ENTRIES, meaningOfLabel } from "./labels.js";

/** How the keys of the entries that the module adds begin. */
const OWN = "dpsBridge";
const COVER_LEVELS = ["partial", "half", "three-quarters", "total"];

/**
 * The list's entries by key. Twodsix replaces this object whenever the list changes, so it is never kept.
 * @returns {Record<string, TwodsixCondition>}
 */
export const targetList = () => /** @type {SystemData} */ (CONFIG).TWODSIX.TARGET_DM;

/**
 * What one of the world's own entries stands for, if it is light, cover, smoke or one of the target's conditions.
 * @param {string} key
 */
function meaningOf(key) {
	const { label = "", value = 0 } = targetList()[key] ?? {};
	return key.startsWith(OWN) ? undefined : meaningOfLabel(label, value);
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
 * The kind of part that an entry replaces when it is chosen for a target. Most rule books count smoke as worse light.
 * @param {AttackRow} row
 * @param {string} key
 */
export function slotFor({ result }, key) {
	if (!result || slotOf(key) !== "smoke" || modifierOf(result, "smoke")) return slotOf(key);
	return result.sight?.why === "smoke" || modifierOf(result, "light")?.reason.smoke ? "light" : "smoke";
}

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

/**
 * The world's entry for smoke, where it takes the place of the rule book's figure. It leaves that of house rules or of a laser.
 * @param {AttackRow} row
 * @returns {string[]}
 */
export function smokeKeysFor({ result }) {
	const [smoke, entry] = [result && modifierOf(result, "smoke"), listedEntry("smoke")];
	return smoke && entry && entry.value !== smoke.value && !smoke.houseRule && !smoke.reason.remark ? [entry.key] : [];
}

/** The world's values, as options for the engine. */
export const listedValues = () => ({
	dim: listedEntry("dim")?.value,
	dark: listedEntry("dark")?.value,
	listedCover: Object.fromEntries(COVER_LEVELS.map(level => [level, listedEntry(level)?.value])),
	listedConditions: Object.fromEntries(CONDITION_ENTRIES.map(entry => [entry, listedEntry(entry)?.value])),
});

/**
 * The key of the world's entry for a modifier, else of one that is added here.
 * Twodsix puts labels into chat unescaped, so they never hold a name.
 * @param {Modifier} modifier
 */
export function keyFor(modifier) {
	const { kind, value, reason } = modifier;
	const listed = listedEntry(kind === "smoke" ? kind : (reason.listedAs ?? reason.level));
	if (listed?.value === value) return listed.key;
	const key = [OWN, kind, reason.level, value].join("_");
	const text = isOfAnotherKind(modifier) ? titleOf(modifier) : t(`${kind}.${reason.level}`);
	targetList()[key] ??= { key, value, label: capitalised(text), statusKey: "", linkString: "" };
	return key;
}
