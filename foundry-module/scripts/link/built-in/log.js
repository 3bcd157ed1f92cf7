/** The built-in engine's scene log. The page keeps it, since a worker that is replaced would lose its last lines. */
import { notify } from "../../foundry/chat.js";
import { t } from "../../foundry/i18n.js";
import { addPiece, hasDropped, prune, readPieces } from "./log-store.js";

/** Lines are stored together after this long, or when the page is left. */
const GATHER_MS = 1000;
const RETRY_MS = 60000;
const START_OF_A_FILE = '{"format"';

class BrowserLog {
	/**
	 * The file being written. There is none after a failure, since a log with a gap would replay wrongly.
	 * @type {LogFile|undefined}
	 */
	#file;
	/** @type {string[]} */
	#unsaved = [];
	#timer = 0;
	#retryAt = Infinity;
	#hasWarned = false;

	constructor() {
		addEventListener("pagehide", () => this.#save());
	}

	/** @param {string} lines whole lines, as the engine gives them */
	append(lines) {
		if (lines.startsWith(START_OF_A_FILE)) {
			this.#save();
			// The fraction keeps apart the files of two tabs.
			this.#file = { begun: Date.now() + Math.random(), pieces: 0, bytes: 0 };
		}
		if (!this.#file) return;
		this.#unsaved.push(lines);
		this.#timer ||= window.setTimeout(() => this.#save(), GATHER_MS);
	}

	/** True once, a while after a failure: the engine is then to begin a new file. */
	wantsNewFile() {
		if (this.#file || Date.now() < this.#retryAt) return false;
		this.#retryAt = Infinity;
		return true;
	}

	/** Never rejects. */
	async #save() {
		const [file, text] = [this.#file, this.#unsaved.join("")];
		clearTimeout(this.#timer);
		[this.#unsaved, this.#timer] = [[], 0];
		if (!file || !text) return;
		file.pieces += 1;
		file.bytes += new TextEncoder().encode(text).length;
		try {
			await addPiece({ ...file }, text);
			this.#hasWarned = false;
			await prune();
		} catch (error) {
			if (file === this.#file) [this.#file, this.#unsaved] = [undefined, []];
			this.#retryAt = Date.now() + RETRY_MS;
			if (this.#hasWarned) return;
			this.#hasWarned = true;
			console.warn("DPS Bridge | The scene log cannot be stored:", error);
			notify(t("log.notKept"));
		}
	}

	/**
	 * All that this browser holds for this world, oldest first, as one log. Rejects where storage is denied.
	 * Its first line says if older files were dropped.
	 */
	async read() {
		await this.#save();
		const text = (await readPieces()).join("");
		return (await hasDropped()) ? text.replace("}\n", ',"olderDropped":true}\n') : text;
	}
}

export const browserLog = new BrowserLog();
