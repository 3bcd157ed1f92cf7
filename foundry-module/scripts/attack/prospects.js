/** The shots that a token would have, before any dialog is open. */
import { adapter } from "../foundry/adapter.js";
import { shotOf } from "../shot/shot.js";
import { isConcealed, measureRequest, withSettings } from "./ask.js";
import { openAttacks } from "./pending.js";
import { knownAnswerTo } from "./questions.js";
import { withAnyWeapon } from "./unarmed.js";
import { allWeaponsOf } from "./weapons.js";

/** Each costs a request after each change, and an attack may have to wait behind them. */
const MOST_WEAPONS = 12;

/**
 * The prospects in an answer, one for each target.
 * @param {TokenDocument} from
 * @param {TokenDocument[]} tokens
 * @param {HeldWeapon} weapon
 * @param {Answer} answer
 * @returns {Prospect[]}
 */
export function prospectsIn(from, tokens, weapon, answer) {
	const item = from.actor?.items.get(weapon.id ?? "");
	return answer.targets.map((given, at) => {
		const result = weapon.name || given.band ? given : withAnyWeapon(given);
		const row = { id: tokens[at].id, token: tokens[at], result, isRated: true };
		return { token: tokens[at], weapon, answer, result, shot: shotOf(result, adapter.shareOf?.(row, item)) };
	});
}

/**
 * Ask about some targets with each weapon at hand, so that a roll with any of them finds its answer.
 * @param {TokenDocument} from
 * @param {TokenDocument[]} tokens
 * @returns {Promise<Prospect[]>[]} for the weapon in hand, and then for the others. None has to be awaited
 */
export function prospectsOf(from, tokens) {
	return allWeaponsOf(from.actor)
		.slice(0, MOST_WEAPONS)
		.map(weapon => {
			const fields = withSettings(canvas.scene, weapon.armament());
			const asked = knownAnswerTo(measureRequest(from, tokens, { purpose: "label", ...fields }));
			const prospects = asked.then(answer => prospectsIn(from, tokens, weapon, answer));
			prospects.catch(() => {});
			return prospects;
		});
}

/**
 * The shots of the dialog that was opened last; none without one, or while it has no answer.
 * @returns {Prospect[]}
 */
export function prospectsInDialog() {
	const { rows = [], weapon, answer } = [...openAttacks].at(-1) ?? {};
	return rows.flatMap(({ token, result, isRated, shot }) =>
		token && result && !isConcealed(result) && isRated && weapon && answer
			? { token, weapon, answer, result, shot }
			: []
	);
}
