/** The built-in engine's files, which a release adds to the module. */

/**
 * The address of one of the engine's files.
 * It is relative to this script, since a route prefix or a host's own file server moves the module.
 * @param {string} name
 */
export const engineFile = name => new URL(`../../../engine/${name}`, import.meta.url).href;

export const WORKER_SCRIPT = new URL("worker.js", import.meta.url);

const NEEDED = [
	"pyodide.mjs",
	"pyodide.asm.mjs",
	"pyodide.asm.wasm",
	"pyodide-lock.json",
	"python_stdlib.zip",
	"packages.zip",
];

/** False for a copy that says that it has none. Where that cannot be read, starting the engine names the fault. */
export async function hasEngine() {
	try {
		const response = await fetch(engineFile("versions.json"), { signal: AbortSignal.timeout(5000) });
		return "pyodide" in (await response.json());
	} catch {
		return true;
	}
}

/** @param {string|URL} address */
async function isServed(address) {
	const response = await fetch(address).catch(() => undefined);
	response?.body?.cancel();
	return response?.ok && !response.headers.get("Content-Type")?.includes("html"); // a proxy's page for errors
}

export async function areFilesMissing() {
	const served = await Promise.all([WORKER_SCRIPT, ...NEEDED.map(engineFile)].map(isServed));
	return !served.every(Boolean);
}
