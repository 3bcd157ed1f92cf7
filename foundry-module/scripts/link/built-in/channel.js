/** The channel to the built-in engine, which runs in a worker so that the page never waits for it. */
import { Problem } from "../../foundry/problem.js";
import { setting } from "../../foundry/settings.js";
import { parseAddress } from "../address.js";
import { WORKER_SCRIPT, areFilesMissing } from "./files.js";
import { browserLog } from "./log.js";

/**
 * When to start a stopped engine again. Each start loads the whole runtime, so one that keeps failing is seldom tried.
 * @type {Recovery}
 */
export const BUILT_IN_RECOVERY = {
	downState: "engineStarting",
	retriesMs: [250, 500, 4000, 15000, 60000, 300000],
	soundAfterMs: 60000,
};

/** Enough to fetch the engine over a slow line. */
const START_MS = 300000;
/** The server's limit, with a character for a byte. */
const MESSAGE_CHARACTERS = 32 * 2 ** 20;
const SMALLEST_WEBASSEMBLY = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

function takesWebAssembly() {
	try {
		return Boolean(new WebAssembly.Module(SMALLEST_WEBASSEMBLY));
	} catch {
		return false;
	}
}

/**
 * The address of the blob below. It is never revoked: Chromium 122 reads it only after the worker's constructor has returned.
 * @type {string|undefined}
 */
let blobAddress;

/** A worker's script has to be of the page's origin. Where the module's files are not, a blob imports them. */
function newWorker() {
	const options = /** @type {const} */ ({ type: "module", name: "DPS Bridge" });
	if (WORKER_SCRIPT.origin === location.origin) return new Worker(WORKER_SCRIPT, options);
	const source = `import ${JSON.stringify(WORKER_SCRIPT)};`;
	blobAddress ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
	return new Worker(blobAddress, options);
}

/** @implements {EngineChannel} */
export class WorkerChannel {
	#worker;
	#events;
	#isReady = false;
	#closed = false;
	#startTimer;
	/**
	 * The connection string whose key the present log file keeps out.
	 * @type {string|undefined}
	 */
	#keptOut;

	/** @param {ChannelEvents} events */
	constructor(events) {
		if (!takesWebAssembly()) throw new Problem("noWebAssembly");
		this.#events = events;
		try {
			this.#worker = newWorker();
		} catch {
			throw new Problem("noWorker");
		}
		this.#worker.onmessage = ({ data }) => this.#receive(data);
		this.#worker.onerror = event => {
			event.preventDefault();
			// A script that was not even loaded gives an event without a message.
			this.#fail(event.message ?? "its worker was not loaded", event.message ? "engineFailed" : "noWorker");
		};
		this.#startTimer = setTimeout(() => this.#fail("it did not start in time"), START_MS);
	}

	/** @param {string|{ready: true}|{failed: string}} data */
	#receive(data) {
		if (typeof data === "string") {
			const end = data.indexOf("\n");
			browserLog.append(data.slice(end + 1));
			if (end) this.#events.onMessage(data.slice(0, end));
		} else if ("failed" in data) {
			this.#fail(data.failed);
		} else {
			clearTimeout(this.#startTimer);
			this.#isReady = true;
			this.#events.onReady();
		}
	}

	/**
	 * @param {string} why for the console
	 * @param {string} [unexplained] the state after a failed start, where no file is missing
	 */
	async #fail(why, unexplained = "engineFailed") {
		console.warn(`DPS Bridge | The built-in engine stopped: ${why}`);
		this.#stopWorker();
		let reason = BUILT_IN_RECOVERY.downState;
		if (!this.#isReady) reason = (await areFilesMissing()) ? "engineMissing" : unexplained;
		if (!this.#closed) this.#events.onLost(reason);
	}

	/** @param {string} text */
	send(text) {
		if (text.length > MESSAGE_CHARACTERS) throw new Problem("tooBig");
		const connectionString = setting("connection");
		if (browserLog.wantsNewFile() || connectionString !== this.#keptOut) {
			this.#keptOut = connectionString;
			this.#worker.postMessage({ key: parseAddress(connectionString, location.protocol)?.key ?? "" });
		}
		this.#worker.postMessage(text);
	}

	#stopWorker() {
		clearTimeout(this.#startTimer);
		Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
	}

	close() {
		this.#closed = true;
		this.#stopWorker();
	}
}
