/** Asking about many cells. The answer comes in parts, so that attacks get their turn between them. */
import { Problem } from "../foundry/problem.js";
import { request } from "../link/relay.js";
import { sceneChanged } from "../scene/changes.js";

const MOST_TRIES = 5;

/**
 * @template {FieldRequest|ExposureRequest} Request
 * @param {Request} message
 * @param {() => boolean} isCurrent asked before each further part
 * @returns {Promise<ReplyTo<Request>[]|undefined>} undefined where it is no longer current
 */
async function gather(message, isCurrent) {
	/** @type {ReplyTo<Request>[]} */
	const parts = [];
	for (let resumeAt = 0; isCurrent();) {
		const part = /** @type {ReplyTo<Request>} */ (await request({ ...message, resumeAt }));
		if (!Array.isArray(part.cells) || !Array.isArray(part.outcomes)) throw new Problem("versions");
		parts.push(part);
		if (!part.resumeAt) return resumeAt && !isCurrent() ? undefined : parts;
		({ resumeAt } = part);
	}
	return undefined;
}

/**
 * Ask for all parts of an answer. It starts again if the scene changes between them.
 * @template {FieldRequest|ExposureRequest} Request
 * @param {() => Request} requestNow
 * @param {() => boolean} isWanted false gives it up
 */
export async function partsOf(requestNow, isWanted) {
	for (let tries = 0; tries < MOST_TRIES && isWanted(); tries += 1) {
		const message = requestNow();
		let hasChanged = false;
		const stopListening = sceneChanged.listen(change => (hasChanged ||= change.scene.id === message.scene));
		const parts = await gather(message, () => !hasChanged && isWanted()).finally(stopListening);
		if (parts) return parts;
	}
	throw new Problem("slow");
}

/**
 * Whether Foundry shows the user the ground at a point, at a token's height.
 * @param {XY} point
 * @param {TokenDocument|undefined} from
 */
export function isGroundShown({ x, y }, from) {
	const { visibility } = canvas;
	const hasFog = !game.user.isGM && from?.parent === canvas.scene && visibility?.visible;
	return !hasFog || visibility.testVisibility({ x, y, elevation: from.elevation }, { tolerance: 0 });
}

/**
 * The cells of all parts, without those that Foundry leaves dark for a player, and with each of their outcomes once.
 * @template Rating
 * @param {RatedCells<Rating>[]} parts
 * @param {TokenDocument|undefined} from
 * @param {(outcome: Rating) => boolean} isPlainlyLit such a cell needs no test
 * @returns {RatedCells<Rating>}
 */
export function seenCellsOf(parts, from, isPlainlyLit) {
	/** @type {Map<string, number>} */
	const indexes = new Map();
	/** @type {RatedCells<Rating>["cells"]} */
	const cells = [];
	for (const part of parts) {
		const texts = part.outcomes.map(outcome => JSON.stringify(outcome));
		for (const [x, y, index] of part.cells) {
			if (!isPlainlyLit(part.outcomes[index]) && !isGroundShown({ x, y }, from)) continue;
			if (!indexes.has(texts[index])) indexes.set(texts[index], indexes.size);
			cells.push([x, y, indexes.get(texts[index]) ?? 0]);
		}
	}
	const [{ ruleset, extends: base, warnings }] = parts;
	return { ruleset, extends: base, warnings, cells, outcomes: [...indexes.keys()].map(text => JSON.parse(text)) };
}
