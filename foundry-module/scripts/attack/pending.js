/** An attack that is about to be rolled: its answer follows the targets and the scene until then. */
import { LatestRequest } from "../foundry/latest.js";
import { Problem } from "../foundry/problem.js";
import { targetedTokens, tokenOf } from "../foundry/tokens.js";
import { measure, rate, withSettings } from "./ask.js";
import { tellOfFiring } from "./fired.js";
import { openViews, scheduleUpdate, updateCount, updated } from "./updates.js";

/** After this long the system's own values hold. It leaves a busy browser room within the promised 300 ms. */
const PATIENCE_MS = 250;

/**
 * The weapon that each actor used last, for the target label. Unlinked tokens of one actor differ in their actors' uuid.
 * @type {Map<string|undefined, HeldWeapon>}
 */
export const lastWeapons = new Map();

export class PendingAttack {
	/** @type {Answer|undefined} */
	answer;
	/** @type {Problem|undefined} */
	problem;
	/** @type {TokenDocument|undefined} */
	from;
	/**
	 * The targets as of the last request, in the order in which they were chosen.
	 * @type {AttackRow[]}
	 */
	rows = [];
	/** Whether there is nothing to measure, so that a typed distance counts. */
	needsDistance = false;
	/** @type {number|undefined} */
	typedDistance;
	#setup;
	/** Tells a log's reader that all these requests are for one roll. */
	#rollId = foundry.utils.randomID();
	#requests = new LatestRequest();
	#updatesAtRequest = Infinity;
	#hasFired = false;
	#onAnswer = () => {};
	/** @type {(() => void)|undefined} */
	#stopListening;

	/** @param {AttackSetup} setup */
	constructor(setup) {
		this.#setup = setup;
	}

	/**
	 * The rows that have a result, provided that it comes from this ruleset or from one that extends it.
	 * @param {string} ruleset
	 */
	rowsRatedBy(ruleset) {
		return this.answer?.extends === ruleset ? this.rows.filter(row => row.result) : [];
	}

	/** Have the target label go by this weapon. */
	rememberWeapon() {
		lastWeapons.set(this.#setup.actor?.uuid, this.#setup.weapon);
		scheduleUpdate();
	}

	/**
	 * @param {(tokens: TokenDocument[]) => void} onTargets told at once which tokens are asked about
	 * @returns {Promise<Answer|undefined>}
	 */
	async #ask(onTargets) {
		const { actor, weapon, tokenId, audience, against = targetedTokens } = this.#setup;
		let unclearAttacker;
		try {
			this.from = tokenOf(actor, tokenId);
		} catch (error) {
			[this.from, unclearAttacker] = [undefined, error];
		}
		const chosen = this.from ? against(this.from) : targetedTokens();
		const tokens = chosen.filter(token => audience !== "player" || !token.hidden);
		this.needsDistance = !this.from || !tokens.length;
		const fields = {
			audience,
			rollId: this.#rollId,
			weaponName: weapon.name,
			...withSettings(canvas.scene, weapon.armament()),
		};
		if (this.needsDistance && this.typedDistance !== undefined) return rate(this.typedDistance, fields, this.from);
		onTargets(tokens);
		if (!tokens.length) return undefined;
		if (!this.from) throw unclearAttacker;
		return measure(this.from, tokens, fields);
	}

	/**
	 * Ask again. Never rejects, and never takes longer than PATIENCE_MS; a later answer still arrives through `follow`.
	 * @returns {Promise<void>}
	 */
	refresh() {
		const isLatest = this.#requests.begin();
		this.#updatesAtRequest = updateCount;
		/** @type {AttackRow[]} */
		let rows = [{ id: null }];
		return new Promise(resolve => {
			/** @param {{answer?: Answer, problem?: Problem}} outcome */
			const settle = ({ answer, problem }) => {
				clearTimeout(timer);
				resolve();
				if (!isLatest()) return;
				Object.assign(this, { answer, problem });
				this.rows = rows.map((row, index) => ({ ...row, result: answer?.targets[index] }));
				this.#onAnswer();
			};
			const timer = setTimeout(() => settle({ problem: new Problem("slow") }), PATIENCE_MS);
			this.#ask(tokens => {
				rows = tokens.map(token => ({ id: token.id, token }));
			}).then(
				answer => settle({ answer }),
				error => settle({ problem: Problem.from(error) })
			);
		});
	}

	/** Ask again whenever something changes, until `stop`; and now, if something has since the last request. */
	keepFresh() {
		openViews.add(this);
		this.#stopListening ??= updated.listen(() => this.refresh());
		if (updateCount > this.#updatesAtRequest) this.refresh();
	}

	/**
	 * Like `keepFresh`, with something to show the answers.
	 * @param {() => void} onAnswer called now, and after each answer
	 */
	follow(onAnswer) {
		this.#onAnswer = onAnswer;
		this.keepFresh();
		onAnswer();
	}

	/** The attack is being rolled. Its further shots count as the same one. */
	fire() {
		const { actor, weapon, tokenId } = this.#setup;
		if (!this.#hasFired) tellOfFiring({ actor, itemId: weapon.id, tokenId: this.from?.id ?? tokenId });
		this.#hasFired = true;
	}

	/** The answer stays as it is from here on. */
	stop() {
		this.#requests.abandon();
		this.#stopListening?.();
		openViews.delete(this);
	}
}
