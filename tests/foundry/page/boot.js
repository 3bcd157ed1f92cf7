/** Starts the stand-in as the user named in the address, then the game system, then the module from its manifest. */
import { palette, regionConfig, sceneConfig, wallConfig, settingsConfig, sheetOf, show } from "./apps.js";
import { registerTemplateSettings } from "./area-documents.js";
import { canvas, sources } from "./canvas.js";
import { chatMessageClass, receiveChat, registerChatMode } from "./chat.js";
import { sceneControls, tokenHUD } from "./controls.js";
import { Collection, Hooks, fileHelpers, i18n, libWrapper, merge, utils } from "./core.js";
import { fromUuidSync, loadWorld, modify } from "./documents.js";
import { connect } from "./hub.js";
import { keybindings, keyboard, registerCoreKeys } from "./keys.js";
import "./old-browser.js";
import { PEERS } from "./peers.js";
import { placeRegion, placingControls } from "./placing.js";
import { addTargeting } from "./targets.js";
import { DialogV2 } from "./windows.js";

const query = new URLSearchParams(location.search);
const hub = await connect(query.get("user"));
const { world } = hub;
const fetchJson = async path => (await fetch(world.moduleUrl + path)).json();
const manifest = await fetchJson("module.json");
const lang = query.get("lang");
function movementActions() {
	const onFoot = ["walk", "fly", "swim", "burrow", "crawl", "climb", "jump"].map(action => [action, {}]);
	return { ...Object.fromEntries(onFoot), blink: { teleport: true }, displace: { teleport: true } };
}

/** An imitation from this folder, or the script that loads a real release. */
const system = world.system === "other" ? {} : await import(world.systemLoader ?? `./${world.system}.js`);
const languages = manifest.languages.filter(
	entry => entry.lang === lang && (entry.system ?? world.system) === world.system
);
const translations = [
	system.translations?.[lang] ?? {},
	...(await Promise.all(languages.map(({ path }) => fetchJson(path)))),
];

/** A setting's type is a class such as Number, a data model or a data field. */
function asType(value, type) {
	if (!type || value === null || value === undefined) return value;
	if (type.clean) return type.initialize(type.clean(value));
	if (type.schema) return new type(value);
	return [String, Number, Boolean].includes(type) ? type(value) : value;
}

/** World settings reach every browser; client settings stay in this one's storage. */
const settings = {
	settings: new Map(),
	register: (space, key, config) => settings.settings.set(`${space}.${key}`, config),
	registerMenu() {},
	get sheet() {
		return sheetOf(settings);
	},
	get(space, key) {
		const config = settings.settings.get(`${space}.${key}`);
		if (!config) throw new Error(`${space}.${key} is not a registered setting`);
		if (config.deprecated) console.error(`The setting ${space}.${key} is deprecated`);
		const stored =
			config.scope === "client"
				? JSON.parse(localStorage.getItem(`${space}.${key}`))
				: world.settings[`${space}.${key}`];
		const initial = config.type?.schema ? {} : config.type?.getInitialValue?.();
		return asType(stored ?? config.default ?? initial, config.type);
	},
	async set(space, key, value) {
		const config = settings.settings.get(`${space}.${key}`);
		if (config.scope !== "client") return hub.modify({ setting: `${space}.${key}`, value });
		localStorage.setItem(`${space}.${key}`, JSON.stringify(value));
		return config.onChange?.(value);
	},
};

function receiveSetting({ setting, value }) {
	const stored = world.settings;
	const verb = setting in stored ? "update" : "create";
	stored[setting] = value;
	if (game.ready) settings.settings.get(setting)?.onChange?.(value);
	Hooks.callAll(`${verb}Setting`, { key: setting });
}

const users = new Collection(
	world.users.map(user => [user.id, { ...user, active: hub.active.includes(user.id), targets: new Set() }])
);
Object.assign(globalThis, {
	Hooks,
	canvas,
	fromUuidSync,
	...(world.modules.includes("lib-wrapper") && { libWrapper }),
	game: {
		hub,
		users,
		settings,
		keybindings,
		keyboard,
		clipboard: { copyPlainText: async text => void (standIn.clipboard = text) },
		user: users.get(query.get("user")),
		world: { id: world.id },
		release: { generation: world.version },
		version: `${world.version}.0`,
		system: { id: world.system, title: world.system, version: `${world.version}.1`, grid: { units: "m" } },
		modules: new Collection(
			[manifest.id, ...world.modules].map(id => [
				id,
				{ id, title: id.toUpperCase(), active: true, version: id === manifest.id ? manifest.version : "1.0" },
			])
		),
		socket: manifest.socket ? hub.socket : { on() {}, emit() {} },
		i18n: i18n(lang, translations.reduce(merge, {})),
		journal: [],
		messages: new Collection(),
	},
	CONFIG: {
		Actor: {},
		Item: {},
		Scene: {},
		MeasuredTemplate: { defaults: { angle: 53.13, width: 1 } },
		Token: world.version < 13 ? {} : { movement: { actions: movementActions() } },
		specialStatusEffects: {
			DEFEATED: "dead",
			INVISIBLE: "invisible",
			BLIND: "blind",
			BURROW: "burrow",
			FLY: "fly",
			HOVER: "hover",
		},
	},
	...(world.version < 13 && fileHelpers),
	foundry: {
		utils: { ...utils, ...(world.version >= 13 && { ...fileHelpers, fromUuidSync }) },
		applications: { api: { DialogV2 } },
	},
	ui: { notifications: { warn: html => show("notifications", html) } },
	ChatMessage: chatMessageClass(world.version),
	JournalEntry: {
		async create(entry) {
			game.journal.push(entry);
			const content = entry.pages.map(page => page.text.content).join("");
			return {
				sheet: new DialogV2({
					window: { title: entry.name },
					content: `<div class="journal">${content}</div>`,
					buttons: [],
				}),
			};
		},
	},
	standIn: { sceneConfig, wallConfig, regionConfig, settingsConfig, palette, tokenHUD, rolls: [], keys: [] },
});
Object.assign(standIn, placingControls);
if (world.version >= 14) canvas.regions = { placeRegion };
addTargeting();

hub.onModify = change => {
	if (change.chat) return receiveChat(change);
	return change.setting ? receiveSetting(change) : modify(change);
};

// From 13 on, the list is in a column as narrow as the controls, and is faint unless the pointer is on it.
if (world.version >= 13) {
	document.getElementById("ui-left").id = "ui-left-column-1";
	document.getElementById("players").className = "faded-ui";
}

function renderPlayers() {
	const list = document.getElementById("players");
	list.textContent = users
		.filter(user => user.active)
		.map(user => user.id)
		.join(", ");
	Hooks.callAll(world.version < 13 ? "renderPlayerList" : "renderPlayers", {}, list);
}

hub.onPresence = ({ user, active }) => {
	users.get(user).active = active;
	renderPlayers();
	Hooks.callAll("userConnected", users.get(user), active);
};

for (const href of manifest.styles) {
	document.head.append(
		Object.assign(document.createElement("link"), { rel: "stylesheet", href: world.moduleUrl + href })
	);
}
await system.load?.();
for (const script of manifest.esmodules) await import(world.moduleUrl + script);
settings.register("core", "gridDiagonals", { type: Number, default: 0 });
registerTemplateSettings();
registerChatMode(world.version);
registerCoreKeys();
const starting = system.init?.();
for (const id of world.modules) PEERS[id]?.(id);
Hooks.callAll("init");
await starting;
Hooks.callAll("i18nInit");
loadWorld(world);
system.prepareDocuments?.();
hub.history.forEach(hub.onModify);
game.user.character = game.actors.get(game.user.character) ?? null;
Hooks.callAll("setup");
keybindings.initialize(); // DSA5 registers its keys in `setup`
if (world.drawn) await (await import("./stage.js")).startStage(sources);
ui.controls = sceneControls();
canvas.show(game.scenes.find(scene => scene.active) ?? null);
renderPlayers();
Hooks.callAll("ready");
await system.ready?.();
game.ready = true;
hub.start();
