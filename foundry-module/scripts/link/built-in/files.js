/** The built-in engine's files, which a release adds to the module. */

/**
 * The address of one of the engine's files.
 * It is relative to this script, since a route prefix or a host's own file server moves the module.
 * @param {string} name
 */
export const engineFile = name => new URL(`../../../engine/${name}`, import.meta.url).href;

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

/** @param {string} name */
async function isServed(name) {
	const response = await fetch(engineFile(name)).catch(() => undefined);
	response?.body?.cancel();
	return response?.ok && !response.headers.get("Content-Type")?.includes("html"); // a proxy's page for errors
}

export const areFilesMissing = async () => !(await Promise.all(NEEDED.map(isServed))).every(Boolean);
