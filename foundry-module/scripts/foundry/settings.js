/** Registering and reading the module's settings. */
import { Signal } from "./signal.js";

export const ID = "dps-bridge";

/**
 * Gives the key of a setting that has changed.
 * @type {Signal<keyof Settings>}
 */
export const settingChanged = new Signal();

/**
 * @template {keyof Settings} Key
 * @param {Key} key
 */
export const setting = key => /** @type {Settings[Key]} */ (game.settings.get(ID, /** @type {keyof Settings} */ (key)));

/**
 * Register a world setting. Its name and hint are the texts under `DPS.setting.<key>`.
 * @template {keyof Settings} Key
 * @param {Key} key
 * @param {Settings[Key]} initial
 * @param {{scope?: "client", config?: boolean, choices?: Record<string, string>, range?: object}} [more]
 */
export function register(key, initial, more) {
	game.settings.register(ID, /** @type {keyof Settings} */ (key), {
		name: `DPS.setting.${key}.name`,
		hint: `DPS.setting.${key}.hint`,
		scope: "world",
		config: true,
		type: /** @type {any} */ (initial.constructor),
		default: initial,
		onChange: () => settingChanged.emit(key),
		.../** @type {object} */ (more),
	});
}

/**
 * `Object.entries` that keeps the type of the keys.
 * @template {string} Key
 * @template Value
 * @param {Partial<Record<Key, Value>>} record
 */
export const typedEntries = record => /** @type {[Key, Value][]} */ (Object.entries(record));

/**
 * Register several settings alike.
 * @param {Partial<Settings>} defaults
 * @param {{config?: boolean}} [more]
 */
export function registerAll(defaults, more) {
	for (const [key, initial] of typedEntries(defaults)) register(key, initial, more);
}

/**
 * Add-ons put here those of their settings that the form shows without a click.
 * @type {SettingsInFront}
 */
export const addOnsInFront = {};

/**
 * The entries of a setting that holds a list.
 * @param {string} text
 */
export const entriesOf = text => text.split(/[,;]/).flatMap(entry => entry.trim() || []);

/** The settings in which a GM names the fields of weapons and actors, with their defaults. */
export const FIELD_SETTINGS = {
	rangeField: "",
	reachField: "",
	thrownField: "",
	classField: "",
	darkvisionField: "",
	lowLightField: "",
	actorFields: "",
};

/**
 * @param {object|null|undefined} doc an item or an actor
 * @param {string} path as a GM typed it, such as `system.range.value`
 * @returns {any}
 */
export function fieldAt(doc, path) {
	const value = doc && path.trim() ? foundry.utils.getProperty(doc, path.trim()) : undefined;
	return /** @type {any} */ (value)?.value ?? value;
}

/**
 * The value of a field that the GM has named.
 * @param {object|null|undefined} doc
 * @param {TextSetting} key a setting that holds a path
 */
export const namedField = (doc, key) => fieldAt(doc, setting(key));

/**
 * The flags that the running game system keeps on a document.
 * @param {{flags: StoredData}|null|undefined} doc
 * @returns {SystemData}
 */
export const systemFlags = doc => doc?.flags[game.system.id] ?? {};

/**
 * A setting of the running game system; undefined where its release does not have it.
 * @param {string} key
 * @returns {any}
 */
export function systemSetting(key) {
	const settings = /** @type {SystemData} */ (game.settings);
	return settings.settings.has(`${game.system.id}.${key}`) ? settings.get(game.system.id, key) : undefined;
}
