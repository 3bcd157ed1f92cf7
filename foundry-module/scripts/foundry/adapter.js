/** Holds the running game system's adapter, so that the lower layers can use it and need not know any. */

/** @type {Adapter} */
export let adapter = { ruleset: "none", armament: () => undefined };

/** @param {Adapter} loaded */
export function useAdapter(loaded) {
	adapter = loaded;
}
