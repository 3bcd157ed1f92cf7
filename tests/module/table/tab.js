/** The stand-in's page in jsdom, with its own copy of every script. Nothing is laid out or drawn. */
import { readFileSync } from "node:fs";
import vm from "node:vm";

import { JSDOM, VirtualConsole } from "jsdom";

import { Socket } from "./network.js";

const PAGE = new URL("../../foundry/page/", import.meta.url);
const JQUERY = new URL("../../../node_modules/jquery/dist/jquery.min.js", import.meta.url);

const texts = new Map();
/** Each script's code as V8 has compiled it for an earlier page. */
const compiled = new Map();

function read(url) {
	if (!texts.has(String(url))) texts.set(String(url), readFileSync(new URL(url), "utf8"));
	return texts.get(String(url));
}

/** Returns an `import` that runs scripts in a page's context. */
function importerFor(context) {
	const modules = new Map();
	let linking = Promise.resolve();

	function moduleAt(specifier, importer) {
		const url = new URL(specifier, importer?.identifier).href;
		const options = { context, identifier: url, initializeImportMeta: meta => (meta.url = url) };
		if (!modules.has(url)) {
			const cachedData = compiled.get(url);
			const module = new vm.SourceTextModule(read(url), { ...options, cachedData, importModuleDynamically: run });
			// Node 20 loses the callback for `import()` in code that comes from the cache.
			if (!cachedData && !/\bimport\(/.test(read(url))) compiled.set(url, module.createCachedData());
			modules.set(url, module);
		}
		return modules.get(url);
	}

	async function run(specifier, importer) {
		const module = moduleAt(specifier, importer);
		// One at a time, since Node cannot link a script for two importers at once.
		await (linking = linking.then(() => module.status === "unlinked" && module.link(moduleAt)));
		await module.evaluate();
		return module;
	}
	return run;
}

/** What a browser has and jsdom lacks, and the table's time and network in place of the real ones. */
function equip(window, { time: { clock }, hub, server }) {
	const parse = window.eval("JSON.parse");
	/** Without a build, the module says that it has no engine of its own. */
	const fileAt = url => (String(url).endsWith("engine/versions.json") ? "{}" : read(url));
	Object.assign(window, {
		setTimeout: clock.setTimeout,
		clearTimeout: clock.clearTimeout,
		fetch: async url => ({ ok: true, json: async () => parse(fileAt(url)) }),
		structuredClone: window.eval(`(${copy})`),
		ResizeObserver: class {
			observe() {}
			disconnect() {}
		},
		WebSocket: function (url) {
			return new Socket(url, url.includes("/socket?") ? hub : server);
		},
	});
	window.eval("Date").now = window.performance.now = () => clock.now;
}

/** Node's own `structuredClone` would make objects that are not the page's. */
function copy(value) {
	if (Array.isArray(value)) return Array.from(value, copy);
	if (value === null || typeof value !== "object") return value;
	return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copy(inner)]));
}

/** The page sets `standIn` just after `Hooks`, and before any script of the module can add a handler. */
function callAtReady(window, action) {
	Object.defineProperty(window, "standIn", {
		configurable: true,
		set(value) {
			Object.defineProperty(window, "standIn", { value, writable: true });
			window.Hooks.once("ready", () => action(window));
		},
	});
}

/**
 * Begin to load the page, and return its window. It is ready once some of the table's time has passed.
 * Whatever the page throws, or logs as an error, is added to the table's `errors`.
 */
export function openTab(table, { user, lang, storage, atReady }) {
	const virtualConsole = new VirtualConsole();
	for (const event of ["error", "jsdomError"]) virtualConsole.on(event, (...parts) => table.errors.push(parts));
	const url = `http://127.0.0.1/page/index.html?user=${user}&lang=${lang}`;
	const dom = new JSDOM(read(new URL("index.html", PAGE)), { url, runScripts: "outside-only", virtualConsole });
	const { window } = dom;
	equip(window, table);
	for (const [key, value] of Object.entries(storage)) window.localStorage.setItem(key, JSON.stringify(value));
	if (table.world.version < 13 || table.world.system === "mgt2e") window.eval(read(JQUERY));
	if (atReady) callAtReady(window, atReady);
	const run = importerFor(dom.getInternalVMContext());
	/** The page's own copy of one of the module's scripts. */
	window.importScript = async path => (await run(`${table.world.moduleUrl}scripts/${path}`)).namespace;
	run(new URL("boot.js", PAGE).href).catch(error => table.errors.push(error));
	return window;
}
