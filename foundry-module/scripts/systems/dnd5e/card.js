/** The list of targets on an attack's chat card, whose armour classes decide between hit and miss. */
import { targetedTokens } from "../../foundry/tokens.js";

/** @typedef {{token: TokenDocument, actor: Actor, ac: number|null}} Defender */

/**
 * Behind total cover there is no armour class, as the system has it.
 * @param {TokenDocument[]} [tokens] by default the user's targets as they are now
 * @returns {Defender[]}
 */
export const defenders = (tokens = targetedTokens()) =>
	tokens.flatMap(token => {
		const actor = /** @type {Actor|null} */ (token.actor);
		const ac = actor?.statuses.has("coverTotal") ? null : (actor?.system.attributes?.ac?.value ?? null);
		return actor ? { token, actor, ac } : [];
	});

/**
 * Up to dnd5e 5 the list is a flag and has an entry for each actor. From 6 on it has one for each token.
 * @param {SystemData} message the configuration of the roll's chat message
 * @returns {{entries: SystemData[], isByToken: boolean}|undefined}
 */
export function targetListOf({ data }) {
	const entries = data?.system?.targets ?? data?.flags?.dnd5e?.targets;
	return Array.isArray(entries) ? { entries, isByToken: Boolean(data.system?.targets) } : undefined;
}

/**
 * The system fills the list before the dialog opens.
 * @param {SystemData} message
 * @param {Defender[]} targets
 */
export function listTargets(message, targets) {
	const list = targetListOf(message);
	const entries = targets.map(({ token, actor, ac }) =>
		list?.isByToken
			? { name: token.name, ac, token: token.uuid, actor: actor.uuid, img: token.texture.src }
			: { name: token.name, ac, uuid: actor.uuid, img: actor.img }
	);
	list?.entries.splice(0, Infinity, ...new Map(entries.map(entry => [entry.token ?? entry.uuid, entry])).values());
}

/**
 * Where tokens of one actor share an entry, it is raised by the most.
 * @param {SystemData} message
 * @param {{token: TokenDocument, by: number}[]} raises
 */
export function raiseArmourClasses(message, raises) {
	const list = targetListOf(message);
	for (const entry of list?.entries ?? []) {
		const own = raises.filter(({ token }) =>
			list?.isByToken ? entry.token === token.uuid : entry.uuid === token.actor?.uuid
		);
		if (entry.ac !== null) entry.ac += Math.max(0, ...own.map(({ by }) => by));
	}
}
