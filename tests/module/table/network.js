/** The two servers that a tab talks to, in memory: Foundry's, as in tests/foundry/hub.py, and `dps-bridge serve`. */
import { newEngine, replay } from "./engines.js";

/** A tab's end of a connection, as far as the stand-in and the module use a WebSocket. */
export class Socket {
	constructor(url, peer) {
		this.url = url;
		this.peer = peer;
		peer.accept(this);
	}
	send(text) {
		this.peer.receive(this, text);
	}
	close() {
		this.peer.drop(this);
	}
}

export class Hub {
	/** How long a message takes on the module's channel. */
	latencyMs = 0;
	/** Given such a message, whether it is lost. */
	loses = () => false;
	#world;
	#clock;
	#history = [];
	/** Each tab's user, and when the last message to it arrives, so that none overtakes another. */
	#tabs = new Map();

	constructor(world, time) {
		this.#world = world;
		this.#clock = time.clock;
	}

	#send(message, isWanted, delayMs = 0) {
		const data = JSON.stringify(message);
		for (const [socket, tab] of this.#tabs) {
			if (!isWanted(socket, tab.user)) continue;
			tab.arrival = Math.max(tab.arrival, this.#clock.now + delayMs);
			this.#clock.setTimeout(() => this.#tabs.has(socket) && socket.onmessage({ data }), tab.arrival - this.#clock.now);
		}
	}

	/** The changes to documents and settings that the tabs have sent. */
	get changes() {
		return [...this.#history];
	}

	get #users() {
		return [...this.#tabs.values()].map(tab => tab.user);
	}

	#announce(user, active) {
		if (!this.#users.includes(user)) this.#send({ op: "presence", user, active }, () => true);
	}

	accept(socket) {
		const user = socket.url.split("?")[1];
		this.#announce(user, true);
		this.#tabs.set(socket, { user, arrival: 0 });
		this.#send({ world: this.#world, history: this.#history, active: this.#users }, one => one === socket);
	}

	receive(socket, text) {
		if (!this.#tabs.has(socket)) return;
		const message = { ...JSON.parse(text), sender: this.#tabs.get(socket).user };
		if (message.op === "modify") {
			this.#history.push(message);
			this.#send(message, () => true);
		} else if (!this.loses(message.data)) {
			const isWanted = (other, user) => other !== socket && (message.recipients?.includes(user) ?? true);
			this.#send(message, isWanted, this.latencyMs);
		}
	}

	drop(socket) {
		const tab = this.#tabs.get(socket);
		if (this.#tabs.delete(socket)) this.#announce(tab.user, false);
	}
}

export class Server {
	string = "ws://127.0.0.1:8765#key";
	/** The lines of all its logs. */
	log = [];
	/** The messages that it has answered, whole. A log has only what the engine keeps of them. */
	sent = [];
	#time;
	#ruleFiles;
	/** The text of each connection's log. */
	#logs = new Map();
	#isRunning = true;
	#engines = new Map();
	/** While it hangs, the messages that it has not read. */
	#unread;

	constructor(time, ruleFiles) {
		this.#time = time;
		this.#ruleFiles = ruleFiles;
	}

	get connectionCount() {
		return this.#engines.size;
	}

	/** What `dps-bridge replay` prints for all its logs. */
	replay(...options) {
		return replay([...this.#logs.values()], ...options);
	}

	/** The logged messages of some types. */
	received(...types) {
		return this.log.flatMap(line => (types.includes(line.in?.type) ? line.in : []));
	}

	#later(action) {
		this.#time.clock.setTimeout(action);
	}

	#hangUp(socket) {
		this.#later(() => socket.onclose?.({ code: 1006, reason: "" }));
	}

	accept(socket) {
		if (!this.#isRunning) return this.#hangUp(socket);
		this.#engines.set(socket, newEngine(this.#ruleFiles));
		return this.#later(() => socket.onopen?.());
	}

	async #answer(socket, text) {
		this.sent.push(JSON.parse(text));
		const isHello = this.sent.at(-1).type === "hello";
		const welcome = { reply: '{"type": "welcome", "protocol": 1}', logged: [] };
		const { reply, logged, logText } = isHello ? welcome : await this.#engines.get(socket)(text);
		this.log.push(...logged);
		if (logText) this.#logs.set(socket, (this.#logs.get(socket) ?? "") + logText);
		if (reply) this.#later(() => this.#engines.has(socket) && socket.onmessage?.({ data: reply }));
	}

	receive(socket, text) {
		if (this.#unread) this.#unread.push([socket, text]);
		else if (this.#engines.has(socket)) this.#time.waitFor(this.#answer(socket, text));
	}

	drop(socket) {
		this.#engines.delete(socket);
	}

	/** It keeps its connections, and reads nothing until `start`. */
	stall() {
		this.#unread ??= [];
	}

	kill() {
		for (const socket of this.#engines.keys()) this.#hangUp(socket);
		this.#engines.clear();
		this.#isRunning = false;
	}

	/** It goes on after `stall` or `kill`. */
	start() {
		const unread = this.#unread ?? [];
		[this.#isRunning, this.#unread] = [true, undefined];
		for (const [socket, text] of unread) this.receive(socket, text);
	}
}
