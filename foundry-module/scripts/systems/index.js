/** The one place where an adapter is registered. Only the running game system's is loaded. */
import { useAdapter } from "../foundry/adapter.js";
import { FIELD_SETTINGS, registerAll } from "../foundry/settings.js";
import { registerOptions } from "../scene/options.js";
import { followOwnSetup } from "./own-setup.js";

/**
 * By the id of the game system.
 * @type {Record<string, () => Promise<{default: Adapter}>>}
 */
const ADAPTERS = {
	twodsix: () => import("./twodsix/adapter.js"),
	dsa5: () => import("./dsa5/adapter.js"),
	dnd5e: () => import("./dnd5e/adapter.js"),
	mgt2e: () => import("./mgt2e/adapter.js"),
};
const FOR_ANY_OTHER = () => import("./generic/adapter.js");

/** Adapters' settings that macros may read under any game system and from `init` on, as docs/api.md promises. */
const ALWAYS_READABLE = { untarget: true, ...FIELD_SETTINGS };

/** @param {() => Promise<{default: Adapter}>} load */
async function withItsSettings(load) {
	const { default: adapter } = await load();
	registerOptions(adapter.options ?? {});
	registerAll(adapter.settings ?? {});
	return adapter;
}

/**
 * Load the adapter, and register its settings.
 * @returns {Promise<() => void>} starts it, once the game is ready
 */
export async function loadAdapter() {
	registerAll(ALWAYS_READABLE, { config: false });
	const adapter = await withItsSettings(ADAPTERS[game.system.id] ?? FOR_ANY_OTHER);
	const generic = adapter.yieldsToOwnSetup && (await withItsSettings(FOR_ANY_OTHER));
	useAdapter(adapter);
	return () => {
		if (generic) followOwnSetup(adapter, generic);
		adapter.install?.();
	};
}
