/** Keeps a dialog from following a target that the user does not see, since each change would tell of its moves. */
import { isConcealed } from "./ask.js";

export class UnseenTargets {
	/**
	 * By token: the first result since it was last seen, and the attacker's side of that question.
	 * @type {Map<string|null, {result: TargetResult, attack: string}>}
	 */
	#kept = new Map();

	/**
	 * The result to show for a target. An unseen one keeps its result, until the attacker moves or takes other arms.
	 * @param {TargetResult} result
	 * @param {AttackFields} request
	 * @param {TokenDocument|undefined} from
	 */
	shown(result, { ruleset, weapon, actor, options }, from) {
		if (!isConcealed(result)) {
			this.#kept.delete(result.token);
			return result;
		}
		const { x, y, elevation } = from?._source ?? {};
		const attack = JSON.stringify([from?.id, x, y, elevation, ruleset, weapon, actor, options]);
		const before = this.#kept.get(result.token);
		const kept = before?.attack === attack ? before : { result, attack };
		this.#kept.set(result.token, kept);
		return kept.result;
	}
}
