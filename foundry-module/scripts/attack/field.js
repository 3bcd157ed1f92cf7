/** Asking for a field of fire. */
import { knownOn } from "../foundry/drawn.js";
import { idOf } from "../foundry/tokens.js";
import { sceneInPlay, withAddOns } from "./ask.js";
import { partsOf, seenCellsOf } from "./cells.js";

/**
 * The causes of a whole field, from those of its parts.
 * @param {FieldOfFire[]} parts
 */
function causesOf(parts) {
	/** @type {(part: FieldOfFire, where: "everywhere"|"somewhere") => string[]} */
	const textsOf = (part, where) => (part[where] ?? []).map(modifier => JSON.stringify(modifier));
	const all = [...new Set(parts.flatMap(part => [...textsOf(part, "everywhere"), ...textsOf(part, "somewhere")]))];
	const common = all.filter(text => parts.every(part => textsOf(part, "everywhere").includes(text)));
	const causes = { everywhere: common, somewhere: all.filter(text => !common.includes(text)) };
	const given = Object.entries(causes).filter(([, texts]) => texts.length);
	return Object.fromEntries(given.map(([where, texts]) => [where, texts.map(text => JSON.parse(text))]));
}

/**
 * @param {TokenDocument} from
 * @param {FieldFields} fields
 * @param {() => boolean} [isWanted] false gives it up
 * @returns {Promise<FieldOfFire>}
 */
export async function fieldOfFire(from, fields, isWanted = () => true) {
	/** @returns {FieldRequest} */
	function requestNow() {
		const { scene, id } = sceneInPlay(from);
		const known = knownOn(scene, fields.against ? [fields.against] : []);
		return { ...fields, ...known, actor: withAddOns(fields.actor, from), type: "field", scene: id, from: idOf(from) };
	}
	const parts = await partsOf(requestNow, isWanted);
	// The outcome of a place to stand tells of the target's light, and not of its own.
	const cells = seenCellsOf(parts, from, ({ seen, light }) => !fields.against && seen && light === "bright");
	return { ...cells, ...causesOf(parts.filter(part => part.cells.length)) };
}
