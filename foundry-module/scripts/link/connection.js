/** Requests to one engine and their replies, over any channel. A lost channel is opened again until `disconnect`. */
import { Problem } from "../foundry/problem.js";
import { Signal } from "../foundry/signal.js";

/** An engine that owes a reply and is silent for this long is hanging. A large scene gets a little longer. */
export const SILENCE_MS = 15000;
const CHARACTERS_PER_MS = 200;

export class EngineConnection {
	/** "connected", or a state of the status light that says why not. */
	state;
	/** The state of an engine that has stopped, and the code of the requests that it leaves unanswered. */
	downState;
	/** Tells that the engine has announced new house rules. */
	rulesChanged = new Signal();
	#onState;
	/** @type {OpenChannel|undefined} */
	#openChannel;
	/** @type {EngineChannel|undefined} */
	#channel;
	/** @type {Map<number, {resolve(reply: any): void, reject(problem: Problem): void, size: number}>} */
	#waiting = new Map();
	#lastId = 0;
	#recovery;
	#retries = 0;
	/** When the present channel became ready. */
	#readyAt = Infinity;
	/** @type {ReturnType<typeof setTimeout>|undefined} */
	#retryTimer;
	/** @type {ReturnType<typeof setTimeout>|undefined} */
	#silenceTimer;

	/**
	 * @param {() => void} onState called after each change of `state`
	 * @param {Recovery} recovery
	 */
	constructor(onState, recovery) {
		this.#onState = onState;
		this.state = this.downState = recovery.downState;
		this.#recovery = recovery;
	}

	/**
	 * Leave the present engine, and use this one from now on.
	 * @param {OpenChannel} openChannel
	 * @param {string} [meanwhile] the state until the channel is ready or lost
	 */
	connect(openChannel, meanwhile = this.downState) {
		this.#openChannel = openChannel;
		this.#retries = 0;
		this.#close();
		this.#setState(meanwhile);
		this.#open();
	}

	disconnect() {
		this.#close();
		this.#setState(this.downState);
	}

	/**
	 * Ask the engine. It sends at once, so messages keep the order of the calls.
	 * @template {EngineRequest} Request
	 * @param {Request} message
	 * @returns {Promise<ReplyTo<Request>>} rejects with a Problem
	 */
	ask(message) {
		return new Promise((resolve, reject) => {
			if (this.state !== "connected" || !this.#channel) throw new Problem(this.state);
			const id = ++this.#lastId;
			const text = JSON.stringify({ ...message, id });
			this.#channel.send(text);
			this.#waiting.set(id, { resolve, reject, size: text.length });
			if (this.#waiting.size === 1) this.#restartSilenceTimer();
		});
	}

	/** @param {string} state */
	#setState(state) {
		if (state === this.state) return;
		this.state = state;
		this.#onState();
	}

	#open() {
		try {
			this.#channel = this.#openChannel?.({
				onReady: () => {
					this.#readyAt = Date.now();
					this.#setState("connected");
				},
				onMessage: text => this.#receive(text),
				onLost: reason => this.#lost(reason),
			});
		} catch (error) {
			this.#lost(Problem.from(error).code);
		}
	}

	#restartSilenceTimer() {
		clearTimeout(this.#silenceTimer);
		const [oldest] = this.#waiting.values();
		if (!oldest) return;
		const patience = SILENCE_MS + Math.floor(oldest.size / CHARACTERS_PER_MS);
		this.#silenceTimer = setTimeout(() => this.#lost(this.downState), patience);
	}

	/** @param {string} text */
	#receive(text) {
		let reply;
		try {
			reply = JSON.parse(text);
		} catch {
			return this.#lost("versions");
		}
		if (reply?.type === "notice") return this.rulesChanged.emit();
		const waiting = this.#waiting.get(reply?.id);
		this.#waiting.delete(reply?.id);
		this.#restartSilenceTimer();
		if (reply?.type !== "error") return waiting?.resolve(reply);
		const { code, message, ...keys } = reply;
		return waiting?.reject(new Problem(code === "unknownType" ? "versions" : code, message, keys));
	}

	#close() {
		clearTimeout(this.#retryTimer);
		clearTimeout(this.#silenceTimer);
		this.#channel?.close();
		[this.#channel, this.#readyAt] = [undefined, Infinity];
		for (const { reject } of this.#waiting.values()) reject(new Problem(this.downState));
		this.#waiting.clear();
	}

	/** @param {string} reason */
	#lost(reason) {
		if (reason === "tooBig") {
			const [largest] = [...this.#waiting.values()].sort((a, b) => b.size - a.size);
			largest?.reject(new Problem("tooBig"));
		}
		const { retriesMs, soundAfterMs } = this.#recovery;
		if (Date.now() - this.#readyAt >= soundAfterMs) this.#retries = 0;
		this.#close();
		const delay = retriesMs[Math.min(this.#retries++, retriesMs.length - 1)];
		this.#retryTimer = setTimeout(() => this.#open(), delay);
		this.#setState(reason === "tooBig" ? this.downState : reason);
	}
}
