/** `CONST`, and what `CONFIG`, `game` and `ui` hold before a game system starts. */
import { show } from "/page/apps.js";
import { absent } from "./absent.js";
import { ActiveEffect, Actor, Item } from "./actors.js";
import { ChatMessage } from "./messages.js";
import { Roll } from "./roll.js";
import { Die } from "./terms.js";
import { Collection, mapValues } from "./utils.js";

const numbered = (names, first = 0) => Object.fromEntries(names.split(" ").map((name, place) => [name, first + place]));
const labelled = labels => mapValues(labels, label => ({ label }));

export const CONST = absent({
	ACTIVE_EFFECT_MODES: numbered("CUSTOM MULTIPLY ADD DOWNGRADE UPGRADE OVERRIDE"),
	BASE_DOCUMENT_TYPE: "base",
	DICE_ROLL_MODES: { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" },
	DOCUMENT_OWNERSHIP_LEVELS: numbered("INHERIT NONE LIMITED OBSERVER OWNER", -1),
	GRID_TYPES: numbered("GRIDLESS SQUARE HEXODDR HEXEVENR HEXODDQ HEXEVENQ"),
	REGION_VISIBILITY: numbered("LAYER GAMEMASTER ALWAYS OBSERVER LAYER_UNLOCKED"),
	TOKEN_DISPOSITIONS: numbered("SECRET HOSTILE NEUTRAL FRIENDLY", -2),
});

/** Some of Foundry's own statuses, by id. From Foundry 14 on a system adds to the list by id. */
const STATUSES = {
	dead: "Dead",
	unconscious: "Unconscious",
	prone: "Prone",
	blind: "Blind",
	invisible: "Invisible",
	fly: "Flying",
};

function statusEffects() {
	const list = Object.entries(STATUSES).map(([id, name]) => ({ id, name }));
	const placeOf = key => (list.findIndex(({ id }) => id === key) + 1 || list.length + 1) - 1;
	const set = (_, key, value) => Reflect.set(list, key === value?.id ? placeOf(key) : key, value);
	return game.release.generation < 14 ? list : new Proxy(list, { set });
}

function extendConfig() {
	const modes = labelled({ publicroll: "Public Roll", gmroll: "Private GM Roll", selfroll: "Self Roll" });
	for (const documentClass of [Actor, Item, ActiveEffect, ChatMessage]) {
		CONFIG[documentClass.documentName] = {
			documentClass,
			dataModels: {},
			typeLabels: {},
			typeIcons: {},
			compendiumIndexFields: [],
		};
	}
	CONFIG.ChatMessage.modes = labelled({ public: "Public", gm: "Private to Gamemasters", self: "Self Only" });
	Object.assign(CONFIG, {
		Dice: {
			rolls: [Roll],
			terms: { d: Die },
			rollModes: game.release.generation < 13 ? mapValues(modes, ({ label }) => label) : modes,
			randomUniform: () => 0.5, // every die shows half its faces, so no test meets a critical hit by chance
		},
		TextEditor: { enrichers: [] },
		compatibility: { excludePatterns: [] },
		statusEffects: statusEffects(),
		canvasTextStyle: { clone: () => ({}) },
		sounds: {},
		fontDefinitions: {},
		debug: {},
	});
	globalThis.CONFIG = absent(CONFIG);
}

function extendUsers() {
	for (const user of game.users) {
		Object.assign(user, {
			name: user.id,
			isSelf: user === game.user,
			flags: {},
			can: permission => user.isGM || ["MACRO_SCRIPT", "TEMPLATE_CREATE", "REGION_CREATE"].includes(permission),
		});
	}
	Object.defineProperties(game.users, {
		current: { value: game.user },
		activeGM: { get: () => game.users.find(user => user.isGM && user.active) ?? null },
	});
}

function notify(message, { localize, format } = {}) {
	show("notifications", format ? game.i18n.format(message, format) : localize ? game.i18n.localize(message) : message);
}

/** The data of each type of document, by `template.json` and the manifest. */
function modelOf({ manifest, template }, documentName) {
	const { types = [], templates, ...data } = template[documentName] ?? {};
	const all = [...types, ...Object.keys(manifest.documentTypes?.[documentName] ?? {})];
	const dataOf = ({ templates: used = [], ...own } = {}) =>
		[...used.map(name => templates[name] ?? {}), own].reduce((sum, part) => foundry.utils.mergeObject(sum, part), {});
	return Object.fromEntries(all.map(type => [type, dataOf(data[type])]));
}

export function prepareGame(release) {
	extendConfig();
	extendUsers();
	Object.assign(game.system, release.manifest);
	for (const one of [game.world, ...game.modules]) one.flags = {};
	Object.assign(game, {
		canvas,
		userId: game.user.id,
		model: { Actor: modelOf(release, "Actor"), Item: modelOf(release, "Item") },
		packs: Object.assign(new Collection(), { get: () => ({ getDocuments: async () => [] }) }),
		tooltip: absent(),
		compendiumArt: { enabled: false },
	});
	Object.assign(game.i18n, {
		_fallback: {},
		getListFormatter: options => new Intl.ListFormat(game.i18n.lang, options),
	});
	Object.assign(ui, { windows: {}, hotbar: absent(), notifications: { info: notify, warn: notify, error: notify } });
	// Mongoose Traveller reads `rollMode` on Foundry 14 too.
	const core = { language: game.i18n.lang, rollMode: "publicroll", colorScheme: "", uiConfig: { colorScheme: {} } };
	for (const [key, value] of Object.entries(core))
		game.settings.register("core", key, { default: value, scope: "client" });
}
