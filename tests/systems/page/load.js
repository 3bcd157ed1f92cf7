/** Starts a game system's real release on the stand-in, in place of an imitation. `releases.py` serves it. */
import { Hooks } from "/page/core.js";
import "./primitives.js";

const addToHead = (tag, properties) =>
	new Promise((onload, onerror) => {
		document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
	});

/** Runs before the module's scripts, as a system's do. */
export async function load() {
	const { releaseUrl, clientSettings } = game.hub.world;
	for (const [key, value] of Object.entries(clientSettings)) localStorage[key] ??= JSON.stringify(value);
	addToHead("base", { href: releaseUrl }); // a system's paths are relative to Foundry's root
	addToHead("link", { rel: "stylesheet", href: "/systems-page/style.css" });
	const [release] = await Promise.all([
		fetch("release.json").then(response => response.json()),
		addToHead("script", { src: "/handlebars.js" }),
	]);
	const [{ prepareGame }, { sources }, { showMessage }, attacks, { rollsIn }] = await Promise.all(
		["config", "templates", "messages", "attacks", "results", "namespace"].map(name => import(`./${name}.js`))
	);
	prepareGame(release);
	Object.assign(sources, release.templates);
	for (const lang of new Set(["en", game.i18n.lang])) {
		foundry.utils.mergeObject(game.i18n.translations, foundry.utils.expandObject(release.languages[lang] ?? {}));
	}
	Object.assign(globalThis, release.globals);
	Object.assign(standIn, attacks);
	// DSA5 asks where the one is, and dnd5e watches the other.
	for (const id of ["hotbar", "tooltip"]) document.body.append(Object.assign(document.createElement("div"), { id }));

	Hooks.on("updateChatMessage", showMessage);
	Hooks.on("createChatMessage", async message => {
		if (!game.ready) return;
		await showMessage(message);
		if (message.isAuthor) standIn.rolls.push(...rollsIn(message));
	});
	for (const src of release.manifest.scripts ?? [])
		await addToHead("script", { src: `systems/${game.system.id}/${src}` });
	await import(`${releaseUrl}bundle.js`);
}

/** Foundry fetches its translations between `init` and `setup`, which gives an async `init` handler time to finish. */
export const init = () => new Promise(resolve => setTimeout(resolve));

/** Documents are prepared once all of them exist. */
export function prepareDocuments() {
	game._documentsReady = true;
	for (const actor of game.actors) actor.prepareData();
}
