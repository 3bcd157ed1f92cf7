/** Asking for a field of fire. It comes in parts, so that attacks get their turn between them. */
import { knownOn } from "../foundry/drawn.js";
import { Problem } from "../foundry/problem.js";
import { idOf } from "../foundry/tokens.js";
import { request } from "../link/relay.js";
import { sceneChanged } from "../scene/changes.js";
import { sceneInPlay, withAddOns } from "./ask.js";

const MOST_TRIES = 5;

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
 * @param {FieldRequest} message
 * @param {() => boolean} isCurrent asked before each further part
 * @returns {Promise<FieldOfFire|undefined>} undefined where it is no longer current
 */
async function gather(message, isCurrent) {
	/** @type {FieldOfFire["cells"]} */
	const cells = [];
	/** @type {Map<string, number>} */
	const indexes = new Map();
	/** @type {FieldOfFire[]} */
	const parts = [];
	for (let resumeAt = 0; isCurrent();) {
		const part = await request({ ...message, resumeAt });
		if (!Array.isArray(part.cells) || !Array.isArray(part.outcomes)) throw new Problem("versions");
		const texts = part.outcomes.map(outcome => JSON.stringify(outcome));
		for (const text of texts) if (!indexes.has(text)) indexes.set(text, indexes.size);
		for (const [x, y, index] of part.cells) cells.push([x, y, indexes.get(texts[index]) ?? 0]);
		if (part.cells.length) parts.push(part);
		if (!part.resumeAt) {
			if (resumeAt && !isCurrent()) break;
			const outcomes = [...indexes.keys()].map(text => JSON.parse(text));
			const field = { ruleset: part.ruleset, extends: part.extends, warnings: part.warnings, cells, outcomes };
			return { ...field, ...causesOf(parts) };
		}
		({ resumeAt } = part);
	}
	return undefined;
}

/**
 * A field without the cells that Foundry leaves dark for a player, and without the outcomes that only those have.
 * @param {FieldOfFire} field
 * @param {TokenDocument} from
 * @param {boolean} arePlacesToStand their outcomes tell of the target's light, and not of their own
 * @returns {FieldOfFire}
 */
function seenPartOf(field, from, arePlacesToStand) {
	const { visibility } = canvas;
	if (game.user.isGM || from.parent !== canvas.scene || !visibility?.visible) return field;
	const seen = field.cells.filter(([x, y, index]) => {
		const isPlainlyLit = !arePlacesToStand && field.outcomes[index].seen && field.outcomes[index].light === "bright";
		return isPlainlyLit || visibility.testVisibility({ x, y, elevation: from.elevation }, { tolerance: 0 });
	});
	const used = [...new Set(seen.map(([, , index]) => index))];
	return {
		...field,
		cells: seen.map(([x, y, index]) => [x, y, used.indexOf(index)]),
		outcomes: used.map(index => field.outcomes[index]),
	};
}

/**
 * Ask for a whole field. It starts again if the scene changes between its parts.
 * @param {TokenDocument} from
 * @param {FieldFields} fields
 * @param {() => boolean} [isWanted] false gives it up
 * @returns {Promise<FieldOfFire>}
 */
export async function fieldOfFire(from, fields, isWanted = () => true) {
	for (let tries = 0; tries < MOST_TRIES && isWanted(); tries += 1) {
		const { scene, id } = sceneInPlay(from);
		let hasChanged = false;
		const stopListening = sceneChanged.listen(change => (hasChanged ||= change.scene === scene));
		const actor = withAddOns(fields.actor, from);
		const known = knownOn(scene, fields.against ? [fields.against] : []);
		const message = /** @type {const} */ ({ ...fields, ...known, actor, type: "field", scene: id, from: idOf(from) });
		const field = await gather(message, () => !hasChanged && isWanted()).finally(stopListening);
		if (field) return seenPartOf(field, from, Boolean(fields.against));
	}
	throw new Problem("slow");
}
