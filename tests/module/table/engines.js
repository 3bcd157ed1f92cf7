/** The real engine, in one Python process for all tests of a file. */
import { spawn } from "node:child_process";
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

/** Returns a function that gives a new engine a message, and resolves with its reply and the new lines of its log. */
export function newEngine() {
	const number = engineCount++;
	return async text => {
		python.stdin.write(`${JSON.stringify([number, text])}\n`);
		const [reply, ...logged] = JSON.parse((await lines.next()).value).split("\n");
		return { reply, logged: logged.filter(Boolean).map(line => JSON.parse(line)) };
	};
}
