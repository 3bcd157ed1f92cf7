/** Foundry's documents, reduced to what the engine reads. */

import { adapter } from "../foundry/adapter.js";
import { ID, typedEntries } from "../foundry/settings.js";
import { movedBy } from "./movement.js";
import { statusesOf } from "./statuses.js";
import { trailOf } from "./trail.js";

const PLAIN_SHAPES = ["rectangle", "circle", "ellipse", "polygon"];
const WALL_FLAGS = `wall-height wallHeight ${ID}`;
const BEHAVIORS = ["adjustDarknessLevel", "defineSurface"];

/**
 * The names that `pick` has split. Doing so for each wall would be most of the work of sending a scene.
 * @type {Record<string, string[]>}
 */
const splitNames = {};

/**
 * @param {StoredData|undefined} data
 * @param {string} names separated by spaces
 * @returns {DocumentReport}
 */
function pick(data, names) {
	const picked = /** @type {DocumentReport} */ ({});
	for (const name of (splitNames[names] ??= names.split(" "))) {
		if (data?.[name] !== undefined) picked[name] = data[name];
	}
	return picked;
}

/**
 * A document's id and name. Half an emoji is not valid in JSON, and is replaced.
 * @param {StoredData} source
 */
const identity = source => ({ _id: source._id, name: source.name?.replace(/\p{Surrogate}/gu, "\ufffd") });

/** @param {StoredData} light */
const emission = light => ({
	...pick(light, "bright dim angle negative priority"),
	darkness: pick(light.darkness, "min max"),
});

/**
 * A token's report.
 * While a token moves, its document still has the old place: only `_source` has the new one.
 * Its light and its senses are the other way round: active effects and modules change the document, never the source.
 * @param {TokenDocument} doc
 */
function token(doc) {
	/** @type {StoredData} */
	const source = doc._source;
	const shines = (doc.light.bright || doc.light.dim) && !doc.hasStatusEffect(CONFIG.specialStatusEffects.BURROW);
	return {
		...identity(source),
		...pick(source, "x y elevation width height depth hidden level"),
		...pick(doc, "disposition displayName detectionModes"),
		sight: pick(doc.sight, "range angle visionMode"),
		texture: pick(source.texture, "scaleX scaleY"),
		statuses: statusesOf(doc),
		moved: movedBy(doc),
		trail: trailOf(doc),
		...(doc.actor && adapter.tokenFieldsOf?.(doc.actor)),
		shape: source.shape ?? source.hexagonalShape,
		...(shines && { light: emission(doc.light), rotation: source.rotation }),
		flags: pick(source.flags, "wall-height"),
	};
}

/** @param {WallDocument} doc */
const wall = ({ _source }) => ({
	...pick(_source, "_id c light sight move dir door ds threshold levels"),
	flags: pick(_source.flags, WALL_FLAGS),
});

/** @param {AmbientLightDocument} doc */
const light = ({ _source }) => ({
	...identity(_source),
	...pick(_source, "x y elevation rotation walls hidden levels"),
	config: emission(_source.config),
	flags: pick(_source.flags, "levels"),
});

/** @typedef {{points: number[]|null, isHole: boolean, children: Iterable<PolygonNode>}} PolygonNode */

/**
 * Foundry's tree of polygons as a region's shapes, each hole after the polygon that it lies in.
 * @param {PolygonNode} node
 * @returns {DocumentReport[]}
 */
const outlines = node =>
	[...node.children].flatMap(child => [
		{ type: "polygon", points: child.points, hole: child.isHole },
		...outlines(child),
	]);

/**
 * Where the smoke of a template comes from. A rectangle's is at its corner, and so has no such place.
 * @param {StoredData} [shape]
 */
const originOf = shape => shape && ["circle", "cone", "line"].includes(shape.type) && { origin: pick(shape, "x y") };

/**
 * A region's report. Where Foundry fits it to the grid or the walls, its finished outline stands in for the shapes.
 * @param {RegionDocument} doc
 */
function region(doc) {
	/** @type {StoredData & {shapes: StoredData[], behaviors: StoredData[]}} */
	const source = doc._source;
	const plain =
		!source.restriction?.enabled && source.shapes.every(shape => PLAIN_SHAPES.includes(shape.type) && !shape.gridBased);
	const tree = plain ? null : (doc.polygonTree ?? doc.object?.polygonTree);
	const behaviors = source.behaviors
		.filter(behavior => BEHAVIORS.includes(behavior.type))
		.map(behavior => pick(behavior, "type disabled system"));
	const shapes = tree ? { shapes: outlines(tree) } : pick(source, "shapes restriction");
	const matters = behaviors.length > 0 || Object.values(source.flags[ID] ?? {}).some(Boolean);
	return {
		...identity(source),
		...pick(source, "elevation levels hidden"),
		behaviors,
		flags: pick(source.flags, ID),
		...(matters && shapes),
		...(matters && source.flags.core?.MeasuredTemplate && !source.restriction?.enabled && originOf(source.shapes[0])),
	};
}

/** @param {LevelDocument} doc */
const level = ({ _source }) => ({ ...identity(_source), ...pick(_source, "elevation visibility") });

/**
 * A tile's report. The engine keeps those that are roofs or floors.
 * @param {TileDocument} doc
 */
const tile = ({ _source }) => ({
	...pick(_source, "_id x y width height rotation elevation hidden levels restrictions"),
	texture: pick(_source.texture, "anchorX anchorY"),
	flags: pick(_source.flags, "levels"),
});

/** Whether the world's cone templates end in a straight line. Foundry 14 has that in each cone. */
export const areConesFlat = () =>
	game.release.generation < 14 &&
	game.settings.get("core", "coneTemplateType") === "flat" &&
	!game.settings.get("core", "gridTemplates");

/** @param {MeasuredTemplateDocument} doc */
const template = ({ _source }) => ({
	...pick(_source, "_id t x y elevation distance width direction angle hidden"),
	flat: areConesFlat(),
	flags: pick(_source.flags, ID),
});

/**
 * By the protocol's kinds.
 * @type {Record<DocumentKind, (doc: any) => DocumentReport>}
 */
export const REPORTS = { token, wall, light, region, level, tile, template };

/**
 * A scene's documents of one kind. Foundry 14 has levels, and its templates are only a front for regions.
 * @param {Scene} scene
 * @param {DocumentKind} kind
 */
export const collectionOf = (scene, kind) =>
	kind === "template" && game.release.generation >= 14
		? undefined
		: /** @type {SceneCollections} */ (scene)[`${kind}s`];

/**
 * A scene without its collections, as Foundry has prepared it: a game system may divide the grid or turn global light on.
 * That grid has a legacy hex's size converted already. The darkness is the stored one, at which a fade ends.
 * @param {Scene} scene
 */
export function ownFields(scene) {
	const { _source, dimensions, environment } = scene;
	return {
		...identity(_source),
		...pick(scene, "width height tokenVision"),
		// The map's corner is given outright, since the padding need not be whole cells of the prepared grid.
		padding: 0,
		shiftX: -dimensions.sceneX,
		shiftY: -dimensions.sceneY,
		grid: pick(scene.grid, "type size distance units"),
		environment: {
			darknessLevel: _source.environment.darknessLevel,
			globalLight: pick(environment.globalLight, "enabled bright darkness"),
		},
		flags: pick(_source.flags, "wall-height wallHeight levels"),
	};
}

/**
 * @param {Scene} scene
 * @returns {number}
 */
export const diagonalsOf = ({ grid }) =>
	("diagonals" in grid ? /** @type {number|undefined} */ (grid.diagonals) : undefined) ??
	game.settings.get("core", "gridDiagonals");

/**
 * The message that loads a whole scene.
 * @param {Scene} scene
 * @returns {EngineRequest}
 */
export function sceneMessage(scene) {
	const collections = typedEntries(REPORTS).map(([kind, report]) => [
		`${kind}s`,
		collectionOf(scene, kind)?.map(report) ?? [],
	]);
	const whole = { ...ownFields(scene), ...Object.fromEntries(collections) };
	return { type: "scene", scene: whole, diagonals: diagonalsOf(scene), foundry: game.release.generation };
}
