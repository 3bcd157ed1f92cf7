/** One engine, with the table's scenes and house rules kept up to date in it. */
import { EngineConnection } from "./connection.js";
import { SceneSync } from "./scene-sync.js";

/** @typedef {import("../foundry/problem.js").Problem} Problem */

export class EngineLink {
	connection;
	scenes;
	/**
	 * The rulesets that the engine answers by, once it has listed them.
	 * @type {Host["rulesets"]}
	 */
	rulesets;
	/**
	 * The house rules in a server's folder. They outlast the connection, for the engine that takes over.
	 * @type {RulesTexts}
	 */
	folderRules = new Map();
	/**
	 * By name, the house rules that were sent, and the problem of any that the engine refused.
	 * @type {Map<string, {text: string, problem?: Problem}>}
	 */
	#sentRules = new Map();
	#wantedRules;
	#onChange;

	/**
	 * @param {Recovery} recovery
	 * @param {() => RulesTexts} wantedRules
	 * @param {() => void} onChange called after a change of the state, the rulesets or the refused scenes
	 */
	constructor(recovery, wantedRules, onChange) {
		this.#wantedRules = wantedRules;
		this.#onChange = onChange;
		this.connection = new EngineConnection(() => this.#startAfresh(), recovery);
		this.scenes = new SceneSync(this.connection, onChange);
		this.connection.rulesChanged.listen(() => {
			this.folderRules = new Map();
			this.#listRulesets();
		});
	}

	get isConnected() {
		return this.connection.state === "connected";
	}

	/** Forget what a lost or new engine had. The rules go first, so that no request is ahead of them. */
	#startAfresh() {
		this.rulesets = undefined;
		this.#sentRules.clear();
		if (this.isConnected) this.sendRules();
		else this.scenes.keepOnly(() => false);
		this.#onChange();
	}

	/** Send the house rules that have changed. */
	sendRules() {
		if (!this.isConnected) return;
		const wanted = this.#wantedRules();
		for (const name of [...this.#sentRules.keys()].filter(sent => !wanted.has(sent))) {
			this.#sentRules.delete(name);
			this.connection.ask({ type: "rules", name, delete: true }).catch(() => {});
		}
		for (const [name, text] of wanted) {
			if (this.#sentRules.get(name)?.text === text) continue;
			const sent = { text };
			this.#sentRules.set(name, sent);
			this.connection.ask({ type: "rules", name, text }).catch(problem => Object.assign(sent, { problem }));
		}
		this.#listRulesets();
	}

	/** Announce the engine's rulesets. Every open dialog then asks again, as it must after a change of house rules. */
	async #listRulesets() {
		const reply = await this.connection.ask({ type: "rulesets", files: true }).catch(() => undefined);
		if (!reply?.rulesets) return;
		this.rulesets = reply.rulesets.filter(({ name }) => !this.#sentRules.get(name)?.problem);
		this.folderRules = new Map(Object.entries(reply.files ?? {}));
		this.#onChange();
	}

	/**
	 * Ask this engine.
	 * An engine that refused the world's house rules may hold others of that name, so its answer by them is void.
	 * @param {EngineRequest} message
	 * @param {Scene} [scene] the one that the message is about
	 * @returns {Promise<object>} rejects with a Problem
	 */
	async ask(message, scene) {
		const rules = "ruleset" in message ? this.#sentRules.get(message.ruleset ?? "") : undefined;
		const reply = await (scene ? this.scenes.ask(scene, message) : this.connection.ask(message)).catch(problem => {
			throw rules?.problem ?? problem;
		});
		if (rules?.problem) throw rules.problem;
		return reply;
	}
}
