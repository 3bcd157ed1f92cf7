/** An attack that is about to be rolled: its shots follow the targets, the scene and the user's edits until then. */
import { adapter } from "../foundry/adapter.js";
import { isKnown } from "../foundry/drawn.js";
import { LatestRequest } from "../foundry/latest.js";
import { Problem } from "../foundry/problem.js";
import { Signal } from "../foundry/signal.js";
import { targetedTokens, tokenOf } from "../foundry/tokens.js";
import { Volley } from "../shot/volley.js";
import { measureRequest, rateRequest, withSettings } from "./ask.js";
import { attackRolled, tellOfFiring } from "./fired.js";
import { HeldQuestion } from "./held-question.js";
import { engineChanges } from "./questions.js";
import { logRoll } from "./roll-log.js";
import { hasOwnModifiers, ofTheAttackerAlone } from "./unaimed.js";
import { openViews, updateCount, updated } from "./updates.js";
import { takeInHand } from "./weapons.js";

/** After this long the system's own values hold. It leaves a busy browser room within the promised 300 ms. */
export const PATIENCE_MS = 250;

/**
 * The attacks whose dialogs are open, the newest last. The labels show its shots.
 * @type {Set<PendingAttack>}
 */
export const openAttacks = new Set();
/** Tells that the shots of an open dialog have changed, or that it has closed. */
export const shotsChanged = new Signal();

export class PendingAttack {
	/** @type {Answer|undefined} */
	answer;
	/**
	 * Why there is no answer, why it cannot be used, or why the one that is there cannot be renewed.
	 * @type {Problem|undefined}
	 */
	problem;
	/** @type {TokenDocument|undefined} */
	from;
	weapon;
	volley;
	/** Whether there is nothing to measure, so that a typed distance counts. */
	needsDistance = false;
	/** @type {number|undefined} */
	typedDistance;
	/** Whether a dialog has shown it. */
	wasShown = false;
	/**
	 * The targets of the last request, which are ahead of `rows` while its answer is awaited; and that answer.
	 * @type {{rows: AttackRow[], message?: AttackRequest, reply?: Promise<Answer>, isUnaimed?: boolean}}
	 */
	#asked = { rows: [] };
	/** Whether `rows` are of an earlier request than the last. */
	#isBehind = false;
	/** Whether `answer` is the label's, which knows nothing of creatures that the player does not see. */
	isProvisional = false;
	#question = new HeldQuestion();
	#setup;
	/** Tells a log's reader that all these requests are for one roll. */
	#rollId;
	#requests = new LatestRequest();
	/**
	 * The last question that was sent for this roll, and so is in the log of the engine that took it.
	 * @type {{question: ReturnType<HeldQuestion["of"]>, engineChanges: number}|undefined}
	 */
	#logged;
	#updatesAtRequest = Infinity;
	#hasFired = false;
	#draw = () => {};
	/** @type {(() => void)|undefined} */
	#stopListening;

	/** @param {AttackSetup} setup */
	constructor(setup) {
		this.#setup = setup;
		this.#rollId = setup.landing?.rollId ?? foundry.utils.randomID();
		this.weapon = setup.weapon;
		this.volley = new Volley(setup, () => this.#redraw());
	}

	get rows() {
		return this.volley.rows;
	}

	/** Whether it is rated to a place, and not to the user's targets. */
	get isThrow() {
		return Boolean(this.#setup.landing);
	}

	/** The targets of the last request. */
	get askedRows() {
		return this.#asked.rows;
	}

	get lastRequest() {
		return this.#asked.message;
	}

	/** Why the shots are not those of the last request, or a target has no modifiers; undefined where all is well. */
	get shortfall() {
		const { rows, reply } = this.#asked;
		if (this.#isBehind && this.rows.some(row => row.isRated)) return new Problem("outdated");
		const isMissed =
			rows.some(({ token }) => token || reply || this.isThrow) && (this.#isBehind || !this.rows[0]?.isRated);
		return isMissed ? (this.problem ?? new Problem("slow")) : undefined;
	}

	/**
	 * The shots by the answer to the last request, once that is there; undefined if it never comes.
	 * @returns {Promise<{answer: Answer, rows: ShotRow[]}|undefined>}
	 */
	async lateShots() {
		const answer = await this.#asked.reply?.catch(() => undefined);
		return answer && { answer, rows: this.volley.shotsAt(this.#rowsBy(answer)) };
	}

	/** Have the target label and the field of fire go by this weapon. */
	rememberWeapon() {
		takeInHand(this.#setup.actor, this.weapon);
	}

	/**
	 * What to ask now. It notes the attacker and the targets.
	 * @returns {AttackRequest|undefined} undefined where there is nothing to ask
	 */
	#request() {
		const { actor, tokenId, audience, landing, against = targetedTokens } = this.#setup;
		this.#asked = { rows: [{ id: null }] };
		let unclearAttacker;
		try {
			this.from = tokenOf(actor, tokenId);
		} catch (error) {
			[this.from, unclearAttacker] = [undefined, error];
		}
		const ofTheRoll = { audience, rollId: this.#rollId, weaponName: this.weapon.name };
		const allFields = () => ({ ...ofTheRoll, ...withSettings(canvas.scene, this.weapon.armament()) });
		if (landing && !this.from) throw unclearAttacker;
		if (landing) return landing.request(allFields());
		const chosen = this.from ? against(this.from) : targetedTokens();
		const tokens = chosen.filter(token => audience !== "player" || !token.hidden);
		this.needsDistance = !this.from || !tokens.length;
		const distance = this.needsDistance ? this.typedDistance : undefined;
		const isUnaimed = distance === undefined && !tokens.length;
		if (isUnaimed && !hasOwnModifiers(this.from)) return undefined;
		if (isUnaimed) this.#asked.isUnaimed = true;
		else if (distance === undefined) this.#asked.rows = tokens.map(token => ({ id: token.id, token }));
		const fields = allFields();
		if (isUnaimed) return rateRequest(0, { ...fields, purpose: "label" }, this.from);
		if (distance !== undefined) return rateRequest(distance, fields, this.from);
		if (!this.from) throw unclearAttacker;
		const isMereLook = this.#setup.hasNoDice && !game.user.isGM && tokens.every(isKnown);
		return measureRequest(this.from, tokens, isMereLook ? { ...fields, forRoll: false } : fields);
	}

	/**
	 * Ask, and return the question. One that the label has asked already is sent all the same, once, so that it is logged.
	 * @param {AttackRequest} message
	 */
	#ask(message) {
		const question = this.#question.of(message);
		const known = question.current;
		const isLogged = question === this.#logged?.question && engineChanges === this.#logged.engineChanges;
		const own = known && isLogged ? known : question.ask(message);
		this.#logged = { question, engineChanges };
		own.catch(() => {}); // where it is not the reply, the known answer stands for it
		Object.assign(this.#asked, { message, reply: known ?? own });
		return question;
	}

	/**
	 * Whether the dialog can take an answer's results.
	 * @param {Answer|undefined} answer
	 */
	#fits(answer) {
		const { dialogsNeed } = adapter;
		return !answer || !dialogsNeed || this.#setup.hasNoDice || answer.extends === dialogsNeed;
	}

	/**
	 * The targets of the last request, with their results.
	 * @param {Answer|undefined} answer
	 * @returns {AttackRow[]}
	 */
	#rowsBy(answer) {
		return this.#asked.rows.map((row, at) => {
			const given = answer?.targets[at];
			const result = given && this.#asked.isUnaimed ? ofTheAttackerAlone(given, this.from) : given;
			return { ...row, result, isRated: Boolean(result) && this.#fits(answer) };
		});
	}

	/**
	 * @param {Answer|undefined} answer
	 * @param {Problem} [problem]
	 */
	#adopt(answer, problem) {
		this.answer = answer;
		this.problem = this.#fits(answer) ? problem : new Problem("otherRuleset");
		this.#isBehind = false;
		this.volley.aimAt(this.#rowsBy(answer));
		this.#redraw();
	}

	#redraw() {
		this.#draw();
		if (openAttacks.has(this)) shotsChanged.emit();
	}

	/**
	 * Bring the shots up to date: at once where the answer is known, and otherwise within PATIENCE_MS.
	 * A later answer still counts, until `stop`. Never rejects.
	 * @returns {Promise<void>}
	 */
	refresh() {
		const isLatest = this.#requests.begin();
		this.#updatesAtRequest = updateCount;
		return new Promise(resolve => {
			/** @type {ReturnType<HeldQuestion["of"]>|undefined} */
			let question;
			/** @param {unknown} [error] */
			const show = error => {
				this.isProvisional = question?.bestAnswer !== question?.answer;
				this.#adopt(question?.bestAnswer, error ? Problem.from(error) : undefined);
			};
			/** @param {unknown} [error] */
			const settle = error => {
				clearTimeout(timer);
				resolve();
				if (isLatest()) show(error);
			};
			const timer = setTimeout(() => settle(question?.asKnown?.isSettled ? null : new Problem("slow")), PATIENCE_MS);
			try {
				const message = this.#request();
				question = message && this.#ask(message);
			} catch (error) {
				return settle(error);
			}
			if (!question || question.isSettled) return settle();
			const hasLostItsTargets = this.needsDistance && this.rows.some(row => row.token);
			if (!this.rows.length || hasLostItsTargets) this.#adopt(undefined);
			this.#isBehind = !question.answer || question.answer !== this.answer;
			if (!question.answer && question.asKnown?.isSettled) show();
			return this.#asked.reply?.then(() => settle(), settle);
		});
	}

	/** Refresh whenever something changes, until `stop`; and now, unless nothing has since the last time. */
	keepFresh() {
		openViews.add(this);
		this.#stopListening ??= updated.listen(() => this.refresh());
		if (updateCount !== this.#updatesAtRequest) this.refresh();
	}

	/**
	 * Like `keepFresh`, with something that shows the shots.
	 * @param {() => void} draw called now, and after each change of them
	 */
	follow(draw) {
		this.keepFresh();
		this.#draw = draw;
		this.wasShown = true;
		this.#redraw();
	}

	/**
	 * Like `follow`, for the dialog of an attack on the user's targets. Their labels then show the same shots.
	 * @param {() => void} draw
	 */
	open(draw) {
		openAttacks.add(this);
		this.follow(draw);
	}

	/**
	 * Log what is being rolled, and tell of it. The further shots of a burst count as the same attack.
	 * @param {(AttackRow & {shot: Shot})[]} rows with the shots as they go into the dice
	 */
	fire(rows) {
		const { actor, tokenId, isDefence } = this.#setup;
		logRoll(this.#rollId, this, rows);
		if (this.#hasFired) return;
		this.#hasFired = true;
		if (!isDefence) tellOfFiring({ actor, itemId: this.weapon.id, tokenId: this.from?.id ?? tokenId });
		attackRolled.emit(this);
	}

	/** Log the shots as a roll that is made by hand. What is asked from here on is for another. */
	logAsRolled() {
		logRoll(this.#rollId, this, this.rows);
		[this.#rollId, this.#logged] = [foundry.utils.randomID(), undefined];
	}

	/** The shots stay as they are from here on. */
	stop() {
		this.#requests.abandon();
		this.#stopListening?.();
		openViews.delete(this);
		if (openAttacks.delete(this)) shotsChanged.emit();
	}
}
