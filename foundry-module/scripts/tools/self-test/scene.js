/** Compares the engine with Foundry's own ruler, light tests and visibility test, on the viewed scene. */
import { number, t, textIfAny } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/tokens.js";
import { request } from "../../link/relay.js";
import { centreOf, compareDarkness, compareDistance, compareLight, compareSight } from "./comparisons.js";
import { failed, notMade, passed } from "./verdicts.js";

/** @typedef {import("./comparisons.js").Difference} Difference */

const MOST_TOKENS = 100;
const MOST_ATTACKERS = 10;
const MOST_PLACES = 100;
const MOST_LINES = 20;
/** The size in cells of a token that stands for a point. */
const SPECK = 1e-6;

/** The level that Foundry 14 shows. Its light tests are for that level alone. */
const viewedLevel = () => /** @type {LevelDocument|undefined} */ (/** @type {any} */ (canvas).level);

/**
 * Asks with the options that come nearest to Foundry's own reckoning.
 * @param {Scene} scene
 * @param {TokenDocument} from
 * @param {MeasureRequest["to"]} to
 */
async function resultsFor(scene, from, to) {
	const lightShape = game.release.generation < 14 ? "column" : "cylinder";
	const options = { distance: "grid", size: "centre", lightShape, unlitIsDark: true, cover: true };
	return (await request({ type: "measure", purpose: "selfTest", scene: idOf(scene), from: idOf(from), to, options }))
		.targets;
}

/**
 * A point in or near a region's shape.
 * @param {{type: string, x: number, y: number, width: number, height: number, points?: number[]}} shape
 */
function middleOf({ type, x = 0, y = 0, width, height, points }) {
	if (!points?.length) return type === "rectangle" ? { x: x + width / 2, y: y + height / 2 } : { x, y };
	const [xs, ys] = [0, 1].map(axis => points.filter((_, place) => place % 2 === axis));
	return { x: xs.reduce((a, b) => a + b) / xs.length, y: ys.reduce((a, b) => a + b) / ys.length };
}

/**
 * A place in each shape of the regions that change the darkness, on the viewed level.
 * @param {Scene} scene
 */
function placesInRegions(scene) {
	/** @type {{name: string, shapes: any[], behaviors: StoredData[], elevation: StoredData}[]} */
	const regions = scene.regions.map(region => region._source);
	const level = viewedLevel()?._source.elevation;
	return regions
		.filter(({ behaviors }) => behaviors.some(behavior => behavior.type === "adjustDarknessLevel"))
		.flatMap(({ name, shapes, elevation: { bottom } }) => {
			const elevation = level ? Math.max(level.bottom ?? 0, bottom ?? -Infinity) : (bottom ?? 0);
			return shapes.map(shape => ({ name, point: { ...middleOf(shape), elevation } }));
		})
		.filter(({ point }) => point.elevation < (level?.top ?? Infinity))
		.slice(0, MOST_PLACES);
}

/**
 * Make all comparisons. Each entry is the outcome of one comparison.
 * @param {Scene} scene
 * @param {TokenDocument[]} tokens
 * @param {TokenDocument|undefined} viewer
 * @returns {Promise<Difference[][]>}
 */
async function compareAll(scene, tokens, viewer) {
	const outcomes = [];
	for (const [place, from] of tokens.slice(0, MOST_ATTACKERS).entries()) {
		const to = tokens.slice(place + 1);
		const results = await resultsFor(scene, from, to.map(idOf));
		outcomes.push(...to.map((token, index) => compareDistance(scene, from, token, results[index])));
	}
	const results = await resultsFor(scene, viewer ?? tokens[0], tokens.map(idOf));
	for (const [index, token] of tokens.entries()) {
		outcomes.push(
			compareLight(scene, token, results[index]),
			compareDarkness(token.name, centreOf(token), results[index])
		);
		if (viewer && token !== viewer) outcomes.push(compareSight(scene, viewer, token, results[index]));
	}
	const places = placesInRegions(scene);
	const specks = places.map(({ point }) => ({ ...point, width: SPECK, height: SPECK, level: viewedLevel()?.id }));
	const atPlaces = await resultsFor(scene, tokens[0], specks);
	return [...outcomes, ...places.map(({ name, point }, index) => compareDarkness(name, point, atPlaces[index]))];
}

/**
 * The tokens that Foundry's own tests know of.
 * @param {Scene} scene
 */
export function drawnTokens(scene) {
	/** @param {TokenDocument} token */
	const isDrawn = token =>
		Boolean(token.object) && (!viewedLevel() || /** @type {StoredData} */ (token._source).level === viewedLevel()?.id);
	return scene.tokens.filter(isDrawn).slice(0, MOST_TOKENS);
}

export class SceneComparison {
	/**
	 * By the name of a token or a region, what the report calls it.
	 * @type {Map<string, string>}
	 */
	aliases = new Map();
	/** The counts and every unexpected difference, for the scene log. */
	record = {};

	/**
	 * @param {Scene} scene
	 * @param {TokenDocument[]} tokens
	 */
	async check(scene, tokens) {
		// Foundry tests visibility for all selected tokens together, and shows a GM everything where none has vision.
		const selected = canvas.tokens?.controlled.map(token => token.document) ?? [];
		const viewer = selected.length === 1 && selected[0].sight.enabled && scene.tokenVision ? selected[0] : undefined;

		const outcomes = await compareAll(scene, tokens, viewer);
		const differences = outcomes.flat().filter(difference => !difference.intended);
		const intended = outcomes.flat().length - differences.length;
		const counts = { compared: outcomes.length, intended, unexpected: differences.length };
		this.record = { ...counts, differences };
		const details = differences.slice(0, MOST_LINES).map(difference => this.#line(difference));
		if (differences.length > MOST_LINES)
			details.push(t("selfTest.scene.more", { count: differences.length - MOST_LINES }));
		const summary = { ...(differences.length ? failed : passed)("scene.summary", counts), details };
		return viewer ? [summary] : [summary, notMade("scene.noViewer")];
	}

	/** @param {string} name */
	#alias(name) {
		if (!this.aliases.has(name)) this.aliases.set(name, `[${this.aliases.size + 1}]`);
		return this.aliases.get(name);
	}

	/** @param {Difference} difference */
	#line({ what, tokens, foundry, server }) {
		const [theirs, ours] = [foundry, server].map(value =>
			typeof value === "number" ? number(value) : (textIfAny(`selfTest.${value}`) ?? value)
		);
		const aliases = tokens.map(name => this.#alias(name)).join(" → ");
		return t("selfTest.difference", { what: t(`selfTest.of.${what}`), tokens: aliases, theirs, ours });
	}
}
