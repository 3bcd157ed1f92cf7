/**
 * The one tracker of what has changed on a scene.
 *
 * Most documents announce their changes in hooks. Tokens do not: an active effect changes a token's light without
 * one, and many of their updates do not matter here. So a token has changed when its report differs from the last.
 * The same goes for a scene's own fields, which a game system may prepare anew at any time.
 */
import { documentHooks, on, onEach } from "../foundry/hooks.js";
import { Signal } from "../foundry/signal.js";
import { idOf } from "../foundry/tokens.js";
import { REPORTS, collectionOf, ownFields } from "./reports.js";

/** The kinds of document whose hooks can be trusted: the name in those hooks, and the protocol's. */
const KINDS = /** @type {const} */ ([
	["Wall", "wall"],
	["AmbientLight", "light"],
	["Region", "region"],
	["Level", "level"],
	["Tile", "tile"],
	["MeasuredTemplate", "template"],
]);

/** @type {Signal<SceneChange>} */
export const sceneChanged = new Signal();

/**
 * For each scene that has been compared, the last report of each token as JSON.
 * @type {WeakMap<Scene, Map<string, string>>}
 */
const tokenReports = new WeakMap();

/**
 * For each scene that has been compared, the last report of its own fields as JSON.
 * @type {WeakMap<Scene, string>}
 */
const sceneReports = new WeakMap();

/**
 * Report a scene's own fields anew, and return whether they differ from an earlier report.
 * @param {Scene} scene
 */
function renewOwnFields(scene) {
	const [last, report] = [sceneReports.get(scene), JSON.stringify(ownFields(scene))];
	sceneReports.set(scene, report);
	return last !== undefined && last !== report;
}

/**
 * @param {Scene} scene
 * @param {string} id
 */
function compareToken(scene, id) {
	const reports = tokenReports.get(scene);
	const token = scene.tokens.get(id);
	const report = token && JSON.stringify(REPORTS.token(token));
	if (reports && reports.get(id) === report) return;
	if (report) reports?.set(id, report);
	else reports?.delete(id);
	sceneChanged.emit({ scene, kind: "token", id });
}

/**
 * Announce what has changed without a hook. Call this before anything relies on a scene's tokens or its own fields.
 * @param {Scene} scene
 */
export function comparePrepared(scene) {
	if (renewOwnFields(scene)) sceneChanged.emit({ scene, kind: "scene" });
	const reports = tokenReports.get(scene);
	if (reports) {
		for (const id of new Set([...reports.keys(), ...scene.tokens.keys()])) compareToken(scene, id);
	} else {
		tokenReports.set(
			scene,
			new Map(scene.tokens.map(doc => [doc._source._id ?? "", JSON.stringify(REPORTS.token(doc))]))
		);
	}
}

/**
 * What to send for a change; undefined for a deleted document.
 * A token's or a scene's report is the one last compared, so that no difference to it can go unnoticed.
 * @param {Scene} scene
 * @param {DocumentKind|"scene"} kind
 * @param {string} id
 * @returns {DocumentReport|undefined}
 */
export function reportOf(scene, kind, id) {
	if (kind === "token" || kind === "scene") {
		const report = kind === "scene" ? sceneReports.get(scene) : tokenReports.get(scene)?.get(id);
		return report && JSON.parse(report);
	}
	const doc = collectionOf(scene, kind)?.get(id);
	return doc && REPORTS[kind](doc);
}

/**
 * In Foundry 14 a region can move with a token, and its outline may change without an update of its own.
 * @param {TokenDocument} token
 */
function announceAttachedRegions({ id, parent: scene }) {
	if (!scene || game.release.generation < 14) return;
	for (const region of scene.regions) {
		const { attachment } = /** @type {StoredData} */ (region._source);
		if (attachment?.token === id) sceneChanged.emit({ scene, kind: "region", id: idOf(region) });
	}
}

/** @typedef {{id: string|null, parent: Scene|null}} PlacedDocument */

export function trackChanges() {
	onEach(documentHooks("Token"), (/** @type {PlacedDocument} */ doc) => {
		if (doc.parent) compareToken(doc.parent, idOf(doc));
	});
	on("updateToken", announceAttachedRegions);
	for (const [name, kind] of KINDS) {
		onEach(documentHooks(name), (/** @type {PlacedDocument} */ doc) => {
			if (doc.parent) sceneChanged.emit({ scene: doc.parent, kind, id: idOf(doc) });
		});
	}
	onEach(documentHooks("RegionBehavior"), (/** @type {RegionBehavior} */ { parent: region }) => {
		if (region?.parent) sceneChanged.emit({ scene: region.parent, kind: "region", id: idOf(region) });
	});
	onEach(["createScene", "deleteScene"], (/** @type {Scene} */ scene) => sceneChanged.emit({ scene, kind: "scene" }));
	on("updateScene", (scene, changed) => {
		renewOwnFields(scene);
		const isReplaced = Object.keys(REPORTS).some(kind => `${kind}s` in changed);
		sceneChanged.emit({ scene, kind: isReplaced ? "all" : "scene" });
	});
}
