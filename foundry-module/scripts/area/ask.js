/** Asking who is in an area. */
import { withAddOns } from "../attack/ask.js";
import { knownOn } from "../foundry/drawn.js";
import { Problem } from "../foundry/problem.js";
import { idOf } from "../foundry/tokens.js";
import { request } from "../link/relay.js";
import { comparePrepared } from "../scene/changes.js";
import { isEnabled } from "../scene/options.js";

/**
 * @param {Scene} scene
 * @param {TokenDocument|undefined} from which only a GM may leave out
 * @param {Area} area
 * @param {AreaFields} fields
 * @returns {AreaRequest}
 */
export function areaRequest(scene, from, area, fields) {
	if (!isEnabled(scene)) throw new Problem("off");
	if (!from && !game.user.isGM) throw new Problem("noToken");
	comparePrepared(scene);
	const caster = { from: from && idOf(from), actor: withAddOns(fields.actor, from) };
	return {
		...fields,
		...knownOn(scene, area.toward ? [area.toward] : []),
		...caster,
		type: "area",
		scene: idOf(scene),
		area,
	};
}

/**
 * @param {AreaRequest} message
 * @returns {Promise<AreaAnswer>} rejects with a Problem
 */
export async function areaAnswerTo(message) {
	const reply = /** @type {AreaAnswer & {type?: string, id?: unknown}} */ (await request(message));
	if (![reply.cells, reply.caught, reply.spared].every(Array.isArray)) throw new Problem("versions");
	delete reply.type;
	delete reply.id;
	return reply;
}

/**
 * The answers about the areas of one effect, as one. A token that several catch counts once, with its least cover.
 * @param {AreaAnswer[]} answers at least one
 * @returns {AreaAnswer}
 */
export function together(answers) {
	/** @type {<Entry extends {token: string}>(entries: Entry[]) => Entry[]} */
	const once = entries => entries.filter((one, at) => entries.findIndex(({ token }) => token === one.token) === at);
	const all = answers.flatMap(answer => answer.caught);
	/** @param {Caught} one */
	const isBeaten = one =>
		all.some(other => other.token === one.token && Number(other.saveBonus) < Number(one.saveBonus));
	const caught = once(all.filter(one => !isBeaten(one)));
	const spared = once(answers.flatMap(answer => answer.spared)).filter(
		one => !all.some(({ token }) => token === one.token)
	);
	return { ...answers[0], cells: answers.flatMap(answer => answer.cells), caught, spared };
}
