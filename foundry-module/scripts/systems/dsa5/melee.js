/** Targets that a melee attack cannot reach. */
import { targetName } from "../../display/words.js";
import { notify } from "../../foundry/chat.js";
import { t } from "../../foundry/i18n.js";
import { setting } from "../../foundry/settings.js";

export class MeleeReach {
	#opportunity;
	/** @type {Set<TokenDocument>} */
	#untargeted = new Set();
	#warned = new Set();

	/** @param {HTMLElement} root the dialog */
	constructor(root) {
		// An attack of opportunity is made at someone who has just left, and is ticked after the dialog has opened.
		this.#opportunity = /** @type {HTMLInputElement|null} */ (root.querySelector('[name="opportunityAttack"]'));
		this.#opportunity?.addEventListener("change", () => {
			if (!this.isOpportunity) return;
			for (const token of this.#untargeted) token.object?.setTarget(true, { releaseOthers: false });
			this.#untargeted.clear();
		});
	}

	get isOpportunity() {
		return Boolean(this.#opportunity?.checked);
	}

	/**
	 * Untarget those beyond reach, or warn of them, as the GM has chosen.
	 * @param {AttackRow[]} rows
	 */
	enforce(rows) {
		const untarget = setting("untarget");
		for (const row of rows) {
			const { token, result } = row;
			if (!token || result?.band !== "out" || this.isOpportunity) continue;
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
