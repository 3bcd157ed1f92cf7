/**
 * The worker in which Pyodide runs bridge/hosts/browser.py.
 *
 * A text from the page is a message for the engine, and gets a text back. `{key}` begins a new log file.
 * The worker's own news are `{ready}` and `{failed}`.
 */
import { engineFile } from "./files.js";

/** @param {unknown} error */
const fail = error => postMessage({ failed: String(error) });

/** Pyodide only logs a failure to load its WebAssembly, and then waits for ever. */
function watchWebAssembly() {
	const { instantiateStreaming } = WebAssembly;
	const headers = { "Content-Type": "application/wasm" }; // browsers insist on it, and not every host sends it
	WebAssembly.instantiateStreaming = async (source, imports) => {
		try {
			const response = await source;
			const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
			return await instantiateStreaming(isTyped ? response : new Response(response.body, { headers }), imports);
		} catch (error) {
			fail(error);
			throw error;
		}
	};
}

/** @returns {Promise<{answer(text: string): string, start_log(key: string): void}>} */
async function startEngine() {
	watchWebAssembly();
	const [pyodide, packages] = await Promise.all([
		import(engineFile("pyodide.mjs")).then(({ loadPyodide }) => loadPyodide({ indexURL: engineFile("") })),
		fetch(engineFile("packages.zip")).then(response => response.arrayBuffer()),
	]);
	pyodide.unpackArchive(packages, "zip");
	const engine = pyodide.pyimport("bridge.hosts.browser").BrowserEngine();
	return { answer: engine.answer, start_log: engine.start_log };
}

onunhandledrejection = event => {
	event.preventDefault();
	fail(event.reason);
};

startEngine().then(engine => {
	onmessage = ({ data }) => {
		try {
			if (typeof data === "string") postMessage(engine.answer(data));
			else engine.start_log(data.key);
		} catch (error) {
			fail(error);
		}
	};
	postMessage({ ready: true });
});
