/** The string that the server prints, and what a browser will do with it. */

/** @param {string} host */
const isLoopback = host => /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(host);

/** @param {string} host */
const isPrivate = host =>
	isLoopback(host) ||
	/^((10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2,3}|[^.]+|.+\.(local|lan|home\.arpa))$/.test(host);

/** What people and chat programs put around a pasted text, as pairs of an opening and a closing mark. */
const WRAPPERS = ["``", "()", "[]", "{}", "**", "«»", "»«", "‘’", "‚‘"];
const ADDRESS = /(?:(ws|http)(s?):\/\/)?((?:\[[\da-f:.]+\]|[\p{L}\d])[^\s#"'“”„<>]*)#([^\s"'“”<>]+)/iu;

/**
 * The URL and the key in a pasted connection string; null where it holds none.
 * A secure page may use plain `ws` on this computer alone. The key is kept out of the URL, which browsers log.
 * @param {string} pasted perhaps with quotes, brackets, spaces or the rest of the server's output around it
 * @param {string} pageProtocol
 * @returns {{url: string, key: string}|null}
 */
export function parseAddress(pasted, pageProtocol) {
	const text = pasted.slice(0, 2000).replace(/\p{Format}/gu, "");
	const found = ADDRESS.exec(text);
	if (!found) return null;
	const [, , secureMark, place, rest] = found;
	const before = text.slice(0, found.index);
	const key = WRAPPERS.reduce(
		(left, [opening, closing]) => (before.includes(opening) ? left.split(closing)[0] : left),
		rest
	);
	try {
		const secure = secureMark || (pageProtocol === "https:" && !isLoopback(new URL(`ws://${place}`).hostname));
		return key ? { url: new URL(`${secure ? "wss" : "ws"}://${place}`).href, key: decodeURIComponent(key) } : null;
	} catch {
		return null;
	}
}

/**
 * Whether the browser blocks an address.
 * To a script, a blocked connection looks like a stopped server, so this goes by the browser's rules.
 * @param {string} address
 */
export async function isBlocked(address) {
	const url = new URL(address);
	if (!isPrivate(url.hostname) || url.hostname === location.hostname) return false;
	const chromium = navigator.userAgent.includes("Chrome/");
	if (!isSecureContext) return chromium && !isPrivate(location.hostname);
	const safari = !chromium && navigator.userAgent.includes("Safari/");
	if (safari) return location.protocol === "https:" && url.protocol === "ws:";
	for (const name of [isLoopback(url.hostname) ? "loopback-network" : "local-network", "local-network-access"]) {
		const permission = await navigator.permissions.query(/** @type {any} */ ({ name })).catch(() => null);
		if (permission) return permission.state === "denied" && !isLoopback(location.hostname);
	}
	return false;
}
