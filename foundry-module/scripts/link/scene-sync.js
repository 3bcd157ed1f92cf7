/** Keeps the engine's scenes up to date, and never lets an answer from a stale one through. */
import { notify } from "../foundry/chat.js";
import { t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { idOf } from "../foundry/tokens.js";
import { comparePrepared, reportOf } from "../scene/changes.js";
import { diagonalsOf, sceneMessage } from "../scene/reports.js";

/** Gathers the updates of a drag. A request does not wait for it: background tabs throttle timers. */
const GATHER_MS = 200;
const MOST_SCENES = 16;

/**
 * A scene that the engine holds.
 * @typedef {object} SentScene
 * @property {Scene} scene
 * @property {Map<string, SceneChange>} unsent what has changed since, once for each document
 * @property {number} diagonals the world's rule when it was sent
 * @property {Problem} [problem] set once the engine has refused a part of it
 */

export class SceneSync {
	/**
	 * Scenes that are not sent again until they change; one that was too big, not until Foundry is reloaded.
	 * @type {Map<string, Problem>}
	 */
	refused = new Map();
	/**
	 * By id. The most recently used comes last.
	 * @type {Map<string, SentScene>}
	 */
	#sent = new Map();
	#connection;
	#onRefusal;
	#noticesShown = new Set();
	#gathering = false;

	/**
	 * @param {import("./connection.js").EngineConnection} connection
	 * @param {() => void} onRefusal called after each change of `refused`
	 */
	constructor(connection, onRefusal) {
		this.#connection = connection;
		this.#onRefusal = onRefusal;
	}

	/**
	 * Have the engine forget all other scenes.
	 * @param {(id: string) => boolean} isWanted
	 */
	keepOnly(isWanted) {
		for (const id of [...this.#sent.keys()]) if (!isWanted(id)) this.#drop(id);
	}

	/**
	 * Send a change soon, or with the next request.
	 * @param {SceneChange} change
	 */
	queue(change) {
		const { scene, kind, id } = change;
		if (this.refused.get(idOf(scene))?.code !== "tooBig" && this.refused.delete(idOf(scene))) this.#onRefusal();
		const sent = this.#sent.get(idOf(scene));
		sent?.unsent.set(kind === "all" ? kind : `${kind} ${id}`, change);
		if (!sent || this.#gathering) return;
		this.#gathering = true;
		setTimeout(() => {
			this.#gathering = false;
			for (const held of [...this.#sent.values()]) this.send(held.scene);
		}, GATHER_MS);
	}

	/**
	 * Send a scene, or what has changed on it.
	 * @param {Scene} scene
	 * @returns {SentScene|undefined} undefined where it cannot be sent
	 */
	send(scene) {
		if (this.refused.has(idOf(scene)) || this.#connection.state !== "connected") return undefined;
		const sent = this.#sent.get(idOf(scene));
		if (!sent || sent.unsent.has("all") || sent.diagonals !== diagonalsOf(scene)) return this.#load(scene);
		for (const { kind, id = "" } of sent.unsent.values()) {
			if (kind === "all") continue;
			const doc = reportOf(scene, kind, id);
			this.#change(sent, doc ? { kind, doc } : { kind, delete: id });
		}
		sent.unsent.clear();
		return sent;
	}

	/**
	 * Ask about a scene as it is now. The request follows the changes without waiting for their replies. Those come
	 * first all the same, and a refusal among them voids the answer.
	 * @param {Scene} scene
	 * @param {EngineRequest} message
	 */
	async ask(scene, message) {
		comparePrepared(scene);
		const sent = this.send(scene);
		if (!sent) throw this.refused.get(idOf(scene)) ?? new Problem(this.#connection.state);
		this.#sent.delete(idOf(scene));
		this.#sent.set(idOf(scene), sent);
		const reply = await this.#connection.ask(message).catch(problem => {
			throw sent.problem ?? problem;
		});
		if (sent.problem) throw sent.problem;
		return reply;
	}

	/** @param {string} id */
	#drop(id) {
		if (this.#sent.delete(id)) this.#connection.ask({ type: "drop", scene: id }).catch(() => {});
	}

	/** @param {Scene} scene */
	#load(scene) {
		comparePrepared(scene);
		/** @type {SentScene} */
		const sent = { scene, unsent: new Map(), diagonals: diagonalsOf(scene) };
		this.#sent.set(idOf(scene), sent);
		if (this.#sent.size > MOST_SCENES) this.#drop([...this.#sent.keys()][0]);
		this.#connection.ask(sceneMessage(scene)).catch((/** @type {Problem} */ problem) => {
			sent.problem = problem;
			if (problem.code !== this.#connection.downState) this.#refuse(scene, problem);
		});
		return sent;
	}

	/**
	 * @param {SentScene} sent
	 * @param {DocumentChange} change
	 */
	#change(sent, change) {
		const { scene } = sent;
		this.#connection.ask({ type: "change", scene: idOf(scene), ...change }).catch((/** @type {Problem} */ problem) => {
			sent.problem = problem;
			if (problem.code !== this.#connection.downState && this.#sent.get(idOf(scene)) === sent) this.#load(scene);
		});
	}

	/**
	 * @param {Scene} scene
	 * @param {Problem} problem
	 */
	#refuse(scene, problem) {
		this.refused.set(idOf(scene), problem);
		this.#drop(idOf(scene));
		const text = t("sceneRefused", { name: scene.name, why: problem.message });
		if (!this.#noticesShown.has(text)) notify(text);
		this.#noticesShown.add(text);
		this.#onRefusal();
	}
}
