/** The real engine, in one Python process for all tests of a file. */
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const ROOT = new URL("../../../", import.meta.url);
const PYTHON = new URL(process.platform === "win32" ? ".venv/Scripts/python.exe" : ".venv/bin/python", ROOT);

const python = spawn(fileURLToPath(PYTHON), [fileURLToPath(new URL("engines.py", import.meta.url))], {
	stdio: ["pipe", "pipe", "inherit"],
});
const lines = createInterface(python.stdout)[Symbol.asyncIterator]();
after(() => python.stdin.end());

let engineCount = 0;

/**
 * Returns a function that gives a new engine a message. It resolves with the reply, and with the new lines of the log
 * as values and as text. `ruleFiles` are the texts of a folder of house rules, by their names.
 */
export function newEngine(ruleFiles = {}) {
	const number = engineCount++;
	return async text => {
		python.stdin.write(`${JSON.stringify([number, text, ruleFiles])}\n`);
		const [reply, logText] = JSON.parse((await lines.next()).value);
		const logged = logText.split("\n").flatMap(line => (line ? JSON.parse(line) : []));
		return { reply, logged, logText };
	};
}

/** What `dps-bridge replay` prints for the texts of some logs. It has to end with the status 0. */
export function replay(logs, ...options) {
	const folder = mkdtempSync(join(tmpdir(), "dps-bridge-"));
	try {
		const paths = logs.map((_, place) => join(folder, `${place}.jsonl`));
		paths.forEach((path, place) => writeFileSync(path, logs[place]));
		const env = { ...process.env, PYTHONUTF8: "1" };
		return execFileSync(fileURLToPath(PYTHON), ["-m", "bridge", "replay", ...paths, ...options], {
			encoding: "utf8",
			env,
		});
	} finally {
		rmSync(folder, { recursive: true });
	}
}
