/** Targets that a melee attack cannot reach. */
import { targetName } from "../../display/words.js";
import { notify } from "../../foundry/chat.js";
import { t } from "../../foundry/i18n.js";
import { setting } from "../../foundry/settings.js";

const OPPORTUNITY = '[name="opportunityAttack"]';

/**
 * Whether an open dialog is for an attack of opportunity, which is made at someone who has just left.
 * @param {HTMLElement} root
 */
export const isOpportunity = root => root.isConnected && Boolean(root.querySelector(`${OPPORTUNITY}:checked`));

export class MeleeReach {
	/** @type {Set<TokenDocument>} */
	#untargeted = new Set();
	#warned = new Set();

	/**
	 * @param {HTMLElement} root the dialog
	 * @param {() => void} askAgain
	 */
	constructor(root, askAgain) {
		// The box is ticked after the dialog has opened, and so after the target was found too far away.
		root.querySelector(OPPORTUNITY)?.addEventListener("change", () => {
			for (const token of isOpportunity(root) ? this.#untargeted : []) {
				token.object?.setTarget(true, { releaseOthers: false });
				this.#untargeted.delete(token);
			}
			askAgain();
		});
	}

	/**
	 * Untarget those beyond reach, or warn of them, as the GM has chosen.
	 * @param {AttackRow[]} rows
	 */
	enforce(rows) {
		const untarget = setting("untarget");
		for (const row of rows) {
			const { token, result } = row;
			if (!token || result?.band !== "out") continue;
			if (untarget ? token.object?.isTargeted : !this.#warned.has(token)) {
				notify(t(untarget ? "dsa5.untargeted" : "dsa5.tooFar", { name: targetName(row, rows) }));
			}
			this.#warned.add(token);
			if (!untarget) continue;
			this.#untargeted.add(token);
			token.object?.setTarget(false, { releaseOthers: false });
		}
	}
}
