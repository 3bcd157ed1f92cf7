/** A token's statuses under the engine's names. */
import { adapter } from "../foundry/adapter.js";

/** The engine's names, each with the ids that Foundry and game systems have for it besides. */
const OTHER_IDS = {
	prone: [],
	unconscious: ["sleep", "sleeping"],
	incapacitated: [],
	restrained: ["restrain"],
	paralyzed: ["paralysis", "paralysed"],
	stunned: ["stun"],
	petrified: [],
	poisoned: ["poison"],
	frightened: ["fear", "feared"],
	grappled: [],
	dodging: [],
	hiding: [],
};

/** The ids of all statuses that the engine reads. A game system chooses those of Foundry's special ones. */
function idsByStatus() {
	/** @type {Record<string, string>} Foundry itself has no `ETHEREAL`, but a package may add it. */
	const special = { ...CONFIG.specialStatusEffects };
	const { DEFEATED, INVISIBLE, BLIND, FLY, HOVER, BURROW, ETHEREAL = "ethereal" } = special;
	return {
		dead: [DEFEATED],
		invisible: [INVISIBLE],
		blind: [BLIND],
		fly: [FLY, HOVER],
		burrow: [BURROW],
		ethereal: [ETHEREAL],
		...Object.fromEntries(Object.entries(OTHER_IDS).map(([status, ids]) => [status, [status, ...ids]])),
		...adapter.statusIds,
	};
}

/** @param {TokenDocument} token */
export function statusesOf(token) {
	if (!token.actor?.statuses.size) return [];
	const statuses = Object.entries(idsByStatus());
	return statuses.flatMap(([status, ids]) => (ids.some(id => token.hasStatusEffect(id)) ? status : []));
}
