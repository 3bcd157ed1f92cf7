/** Reads weapons and actors by the fields that the GM has named. */
import { entriesOf, fieldAt } from "../../foundry/settings.js";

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
 * An item's armament. It is a weapon if it has a range; or a class, where no field is named for the range.
 * @param {NamedFields} named
 * @param {Item} item
 * @param {Actor|null} actor
 * @returns {Armament|undefined}
 */
export function armamentBy(named, item, actor) {
	const paths = entriesOf(named("rangeField"));
	const [range, weaponClass] = [rangeOf(item, paths), asText(fieldAt(item, named("classField")))];
	if (paths.length ? range === undefined : !weaponClass) return undefined;
	const values = [...actorValuePaths(named("actorFields"))].map(([name, path]) => [
		name,
		parseFloat(fieldAt(actor, path)),
	]);
	return {
		weapon: { range, thrown: Boolean(fieldAt(item, named("thrownField"))), class: weaponClass || undefined },
		actor: {
			darkvision: parseFloat(fieldAt(actor, named("darkvisionField"))) || 0,
			lowLightVision: Boolean(fieldAt(actor, named("lowLightField"))),
			...Object.fromEntries(values.filter(([, value]) => Number.isFinite(value))),
		},
	};
}
