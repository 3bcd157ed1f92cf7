/**
 * The answers that still hold, since nothing on their scene has changed.
 *
 * The target label asks what an attack would ask. So a roll seldom has to wait, however slow the line, and an open dialog
 * keeps its values when the engine goes.
 */
import { Problem } from "../foundry/problem.js";
import { settingChanged } from "../foundry/settings.js";
import { hostsChanged, leader } from "../link/relay.js";
import { sceneChanged } from "../scene/changes.js";
import { diagonalsOf } from "../scene/reports.js";
import { answerTo } from "./ask.js";

const MOST_PER_SCENE = 200;
/** The codes of requests that an engine left unanswered. */
const SILENCES = ["slow", "notRunning", "engineStarting"];
/** Stands for the scene of a typed distance. */
const NO_SCENE = {};

/** @type {WeakMap<object, Map<string, Question>>} */
let questions = new WeakMap();
/** Counts the changes among the engines. After each, another may answer, or the same one by other rules. */
export let engineChanges = 0;

/**
 * Whether a problem says that no engine answered, and not that one refused.
 * @param {Problem} problem
 */
const isOutage = problem => SILENCES.includes(problem.code) || !leader();

/** One thing that is asked about a scene in one state. */
class Question {
	/**
	 * The last answer. It outlasts an outage, but not a refusal.
	 * @type {Answer|undefined}
	 */
	answer;
	/**
	 * For a player's roll, the label's question. Its answer differs only by creatures that the player does not see.
	 * @type {Question|undefined}
	 */
	asKnown;
	#wasRefused = false;
	#answeredAt = NaN;
	/** @type {{reply: Promise<Answer>, askedAt: number}|undefined} */
	#underWay;

	/** Whether the answer is of the engine that answers now. */
	get isSettled() {
		return Boolean(this.answer) && this.#answeredAt === engineChanges;
	}

	/** The last answer; or until there is one, the label's. */
	get bestAnswer() {
		return this.answer ?? (this.#wasRefused ? undefined : this.asKnown?.answer);
	}

	/** The answer that is there or on its way, if either is. */
	get current() {
		if (this.isSettled) return Promise.resolve(/** @type {Answer} */ (this.answer));
		return this.#underWay?.askedAt === engineChanges ? this.#underWay.reply : undefined;
	}

	/**
	 * Ask the engine, whatever is known.
	 * @param {AttackRequest} message
	 */
	async ask(message) {
		const request = { reply: answerTo(message), askedAt: engineChanges };
		this.#underWay = request;
		try {
			[this.answer, this.#answeredAt] = [await request.reply, request.askedAt];
			return this.answer;
		} catch (error) {
			if (!(error instanceof Problem && isOutage(error))) [this.answer, this.#wasRefused] = [undefined, true];
			throw error;
		} finally {
			if (this.#underWay === request) this.#underWay = undefined;
		}
	}
}

/**
 * The question that a request asks. It is the same object for all who ask the same, until the scene changes.
 * @param {AttackRequest} message
 * @returns {Question}
 */
export function questionOf(message) {
	const scene = message.type === "rate" ? undefined : game.scenes.get(message.scene);
	const countsSecrets =
		message.type === "measure" && (message.forRoll ?? !message.purpose) && Array.isArray(message.drawn);
	const asked = {
		...message,
		countsSecrets,
		forRoll: undefined,
		purpose: undefined,
		rollId: undefined,
		weaponName: undefined,
	};
	const key = JSON.stringify([
		scene && diagonalsOf(scene),
		Object.entries(asked)
			.filter(([, value]) => value)
			.sort(),
	]);
	const ofTheScene = questions.get(scene ?? NO_SCENE) ?? new Map();
	questions.set(scene ?? NO_SCENE, ofTheScene);
	/** @type {Question} */
	const question = ofTheScene.get(key) ?? new Question();
	ofTheScene.delete(key); // the one that was used last comes last
	ofTheScene.set(key, question);
	if (ofTheScene.size > MOST_PER_SCENE) ofTheScene.delete(ofTheScene.keys().next().value);
	if (countsSecrets) question.asKnown = questionOf({ ...message, forRoll: false });
	return question;
}

/**
 * The answer to a request, for which the engine is asked only if it has not been yet.
 * @param {MeasureRequest} message
 * @returns {Promise<Answer>} rejects with a Problem
 */
export function knownAnswerTo(message) {
	const question = questionOf(message);
	return (question.current ?? question.ask(message)).catch(problem => question.answer ?? Promise.reject(problem));
}

export function forgetOutdatedAnswers() {
	sceneChanged.listen(({ scene }) => questions.delete(scene));
	hostsChanged.listen(() => (engineChanges += 1));
	settingChanged.listen(key => {
		if (key === "houseRules") questions = new WeakMap();
	});
}
