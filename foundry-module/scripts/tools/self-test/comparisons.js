/** One value of the engine's against Foundry's own, for the self-test. Each gives a difference or none. */
import { Problem } from "../../foundry/problem.js";
import { ID } from "../../foundry/settings.js";

/**
 * @typedef {object} Difference
 * @property {string} what
 * @property {string[]} tokens their names
 * @property {number|string} foundry
 * @property {number|string} server
 * @property {boolean} [intended]
 */

/** @typedef {{x: number, y: number, elevation: number}} Point */

const HEX_PIXELS = 2.001;
/** Foundry reads the darkness back from a texture with 8 bits. */
const DARKNESS_TOLERANCE = 0.01;

/**
 * Whether walls have heights that Foundry ignores.
 * The engine honours Wall Height's flags whether or not that module is there.
 * @param {Scene} scene
 */
const hasIdleWallHeights = scene =>
	!game.modules.get("wall-height")?.active && scene.walls.some(wall => Boolean(wall.flags["wall-height"]));

/** @param {TokenDocument} token */
export function centreOf(token) {
	/** @type {any} Foundry 12 has the method on the drawn token alone. */
	const measurer = "getCenterPoint" in token ? token : /** @type {TokenDocument} */ (token).object;
	const { x, y } = measurer.getCenterPoint(token._source);
	return { x, y, elevation: token._source.elevation };
}

/**
 * One of Foundry's light tests. Foundry 12 takes the elevation apart from the point.
 * @param {"getDarknessLevel"|"testInsideLight"|"testInsideDarkness"} test
 * @param {Point} point
 * @returns {any}
 */
function effects(test, point) {
	const group = /** @type {any} */ (canvas.effects);
	return game.release.generation < 13 ? group[test](point, point.elevation) : group[test](point);
}

/**
 * @param {Scene} scene
 * @param {TokenDocument} from
 * @param {TokenDocument} to
 * @param {TargetResult} target
 * @returns {Difference[]}
 */
export function compareDistance(scene, from, to, target) {
	const ends = [centreOf(from), centreOf(to)];
	const ruler = scene.grid.measurePath(ends, {}).distance;
	const pixels = (Math.abs(ruler - Number(target.distance)) * scene.grid.size) / scene.grid.distance;
	const flatRuler = game.release.generation < 13 && ends[0].elevation !== ends[1].elevation;
	const intended = flatRuler || (scene.grid.isHexagonal && pixels <= HEX_PIXELS);
	return pixels < 1e-3
		? []
		: [{ what: "distance", tokens: [from.name, to.name], foundry: ruler, server: Number(target.distance), intended }];
}

/**
 * @param {Scene} scene
 * @param {TokenDocument} token
 * @param {TargetResult} target
 * @returns {Difference[]}
 */
export function compareLight(scene, token, { light }) {
	if (!light) throw new Problem("versions");
	const point = centreOf(token);
	const theirs = effects("testInsideDarkness", point)
		? "darkness"
		: effects("testInsideLight", point)
			? "lit"
			: "unlit";
	const ours =
		light.source === "darkness" ? "darkness" : light.source === "none" && light.global === "none" ? "unlit" : "lit";
	const intended = hasIdleWallHeights(scene);
	return theirs === ours ? [] : [{ what: "light", tokens: [token.name], foundry: theirs, server: ours, intended }];
}

/**
 * @param {string} name what to call the place
 * @param {Point} point
 * @param {TargetResult} target
 * @returns {Difference[]}
 */
export function compareDarkness(name, point, { light }) {
	const darkness = effects("getDarknessLevel", point);
	const agrees = light && Math.abs(darkness - light.darkness) <= DARKNESS_TOLERANCE;
	return agrees ? [] : [{ what: "darkness", tokens: [name], foundry: darkness, server: light?.darkness ?? "" }];
}

/**
 * Whether Foundry and the engine are known to differ on a target's being seen.
 * @param {Scene} scene
 * @param {TokenDocument} from
 * @param {TargetResult} target
 */
function differsOnPurpose(scene, from, { sight, modifiers }) {
	const isPartlyHidden = modifiers.some(({ kind, reason }) => kind === "cover" && reason.level !== "none");
	const hasMarkedWalls = scene.walls.some(wall => Boolean(wall.flags[ID]?.cover));
	if (sight?.seen) return isPartlyHidden || hasMarkedWalls || from.sight.angle < 360 || hasIdleWallHeights(scene);
	// Foundry knows no smoke and nothing ethereal, lets the plain vision mode see in the dark, and looks through roofs.
	const isUnderRoof = sight?.why === "wall" && scene.tiles.some(tile => tile.restrictions?.light);
	return (
		sight?.why === "smoke" ||
		sight?.why === "ethereal" ||
		(sight?.why === "unlit" && from.sight.range !== 0) ||
		isUnderRoof
	);
}

/**
 * @param {Scene} scene
 * @param {TokenDocument} from the token through whose eyes Foundry shows the scene
 * @param {TokenDocument} to
 * @param {TargetResult} target
 * @returns {Difference[]}
 */
export function compareSight(scene, from, to, target) {
	const visibility = /** @type {any} */ (canvas.visibility);
	const tolerance = (Math.min(to.width, to.height) * scene.grid.size) / 4;
	const theirs = visibility.testVisibility(centreOf(to), { tolerance, object: to.object });
	if (theirs === target.sight?.seen) return [];
	const [foundry, server] = [theirs, !theirs].map(seen => (seen ? "seen" : "unseen"));
	return [
		{ what: "sight", tokens: [from.name, to.name], foundry, server, intended: differsOnPurpose(scene, from, target) },
	];
}
