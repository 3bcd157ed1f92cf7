/** Reads weapons and actors by the fields that the GM has named. */
import { anyOf, recognisedWords } from "../../foundry/languages.js";
import { entriesOf, fieldAt, setting } from "../../foundry/settings.js";

const words = await recognisedWords("d20", import.meta.url);
const [CROSSBOW, PRECISE_SHOT] = [anyOf(words.crossbow), anyOf(words.preciseShot)];
const FEET_PER_CELL = 5;

/**
 * Gives the text of a setting: the stored one, or what the settings form holds.
 * @typedef {(key: TextSetting) => string} NamedFields
 */

/**
 * @param {string} text such as "Strength: system.str, Skill: system.skill"
 * @returns {Map<string, string>} each value's path, by its name
 */
export const actorValuePaths = text =>
	new Map(
		entriesOf(text).map(entry => {
			const [name, path = ""] = entry.split(/[:=]/);
			return [name.trim(), path.trim()];
		})
	);

/** @param {unknown} value */
const asText = value => (["string", "number"].includes(typeof value) ? String(value).trim() : "");

/**
 * An item's range text. Several fields make one, such as "20/40/80". A blank one counts as 0 unless it comes last.
 * @param {Item} item
 * @param {string[]} paths
 */
function rangeOf(item, paths) {
	const values = paths.map(path => fieldAt(item, path));
	const given = values.slice(0, values.findLastIndex(asText) + 1);
	return given.length > 1 ? given.map(value => asText(value) || 0).join("/") : given[0];
}

/**
 * What the rules for conditions read of a weapon. One with a range of 0 and no reach of its own reaches as far as its
 * wielder is wide.
 * @param {Item} item
 * @param {Actor|null} actor
 * @param {unknown} range
 * @param {string} reach
 */
function forConditions(item, actor, range, reach) {
	if (!setting("conditions")) return {};
	if (/[1-9]/.test(String(range))) return { crossbow: CROSSBOW.test(item.name) || undefined };
	const width = Math.max(1, (actor?.token ?? actor?.prototypeToken)?.width ?? 1);
	return { reach: reach || (parseFloat(String(range)) === 0 ? `${width * FEET_PER_CELL} ft` : undefined) };
}

/**
 * The longest reach among an actor's items, as a number of scene units.
 * @param {Actor} actor
 */
export function longestReach(actor) {
	const path = setting("reachField").trim();
	const reaches = path ? actor.items.map(item => parseFloat(fieldAt(item, path)) || 0) : [];
	return Math.max(0, ...reaches) || undefined;
}

/**
 * An item's armament. It is a weapon if it has a range or a reach; or a class, where no field is named for the range.
 * @param {NamedFields} named
 * @param {Item} item
 * @param {Actor|null} actor
 * @returns {Armament|undefined}
 */
export function armamentBy(named, item, actor) {
	const paths = entriesOf(named("rangeField"));
	const [range, weaponClass] = [rangeOf(item, paths), asText(fieldAt(item, named("classField")))];
	const reach = asText(fieldAt(item, named("reachField")) || "");
	if (!reach && (paths.length ? range === undefined : !weaponClass)) return undefined;
	const values = [...actorValuePaths(named("actorFields"))].map(([name, path]) => [
		name,
		parseFloat(fieldAt(actor, path)),
	]);
	return {
		weapon: {
			range,
			thrown: Boolean(fieldAt(item, named("thrownField"))),
			class: weaponClass || undefined,
			...forConditions(item, actor, range, reach),
		},
		actor: {
			darkvision: parseFloat(fieldAt(actor, named("darkvisionField"))) || 0,
			lowLightVision: Boolean(fieldAt(actor, named("lowLightField"))),
			preciseShot: actor?.items.some(({ name }) => PRECISE_SHOT.test(name)) || undefined,
			...Object.fromEntries(values.filter(([, value]) => Number.isFinite(value))),
		},
	};
}
