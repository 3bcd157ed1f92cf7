/** The outline of a measured template or a region, as areas of the engine. */
import { areConesFlat } from "../scene/reports.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Area & Point} PlacedArea */

const VISIBLE_TO_ALL = 2;
const WIDEST_FLAT_CONE = 179;

/**
 * @param {Point} from
 * @param {number} direction in degrees
 * @param {number} pixels
 */
export function stepFrom({ x, y }, direction, pixels) {
	const angle = (direction * Math.PI) / 180;
	return { x: x + pixels * Math.cos(angle), y: y + pixels * Math.sin(angle) };
}

/** @param {Scene} scene */
export const pixelsPerUnit = ({ grid }) => grid.size / grid.distance;

/**
 * A rectangle as a cube, or else as a line as wide as it is. It starts at the side that is nearest to the caster.
 * @param {{centre: Point, length: number, breadth: number, rotation: number}} rectangle in pixels
 * @param {number} scale pixels per unit
 * @param {Point} [caster]
 * @returns {PlacedArea}
 */
function fromItsSide({ centre, length, breadth, rotation }, scale, caster = centre) {
	const sides = [0, 90, 180, 270].map(turn => {
		const [along, across] = turn % 180 ? [breadth, length] : [length, breadth];
		const origin = stepFrom(centre, rotation + turn, -along / 2);
		const away = Math.round(Math.hypot(origin.x - caster.x, origin.y - caster.y));
		return { origin, direction: rotation + turn, along, across, away };
	});
	const { origin, direction, along, across } = sides.reduce((near, side) => (side.away < near.away ? side : near));
	const area = { ...origin, direction, size: along / scale };
	return Math.abs(along - across) < 1 ? { shape: "cube", ...area } : { shape: "line", ...area, width: across / scale };
}

/**
 * @param {StoredData} template
 * @param {number} scale
 * @param {Point} [caster]
 * @returns {PlacedArea}
 */
function ofTemplate({ t, x, y, distance: size, direction, angle, width }, scale, caster) {
	if (t === "circle") return { shape: "sphere", x, y, size };
	if (t === "ray") return { shape: "line", x, y, size, direction, width: width || undefined };
	if (t === "cone") {
		const flat = areConesFlat() && angle <= WIDEST_FLAT_CONE;
		return { shape: "cone", x, y, size, direction, angle: angle || undefined, flat };
	}
	const corner = stepFrom({ x, y }, direction, size * scale); // a rectangle is given by its diagonal
	const centre = { x: (x + corner.x) / 2, y: (y + corner.y) / 2 };
	const [length, breadth] = [Math.abs(corner.x - x), Math.abs(corner.y - y)];
	return fromItsSide({ centre, length, breadth, rotation: 0 }, scale, caster);
}

/**
 * A rectangle without a height is a square: some game systems give only one side.
 * @param {StoredData} shape
 */
function rectangleOf({ x, y, width: length, height, anchorX = 0, anchorY = 0, rotation = 0 }) {
	const breadth = height || length;
	const along = stepFrom({ x, y }, rotation, (0.5 - anchorX) * length);
	return { centre: stepFrom(along, rotation + 90, (0.5 - anchorY) * breadth), length, breadth, rotation };
}

/**
 * @param {StoredData} shape one of a region's, whose lengths are in pixels
 * @param {Scene} scene
 * @param {Point} [caster]
 * @returns {PlacedArea|undefined} undefined for a shape that the engine has no area for
 */
function ofShape(shape, scene, caster) {
	const [{ type, x, y, radius, angle, rotation: direction, base }, scale] = [shape, pixelsPerUnit(scene)];
	if (type === "circle") return { shape: "sphere", x, y, size: radius / scale };
	if (type === "rectangle") return fromItsSide(rectangleOf(shape), scale, caster);
	if (type === "cone") {
		return { shape: "cone", x, y, size: radius / scale, direction, angle, flat: shape.curvature === "flat" };
	}
	if (type === "line") {
		return { shape: "line", x, y, size: shape.length / scale, direction, width: shape.width / scale || undefined };
	}
	if (type !== "emanation" || base.type !== "token") return undefined;
	const [halfWidth, halfHeight] = [base.width, base.height].map(cells => (cells * scene.grid.size) / 2);
	const centre = { x: base.x + halfWidth, y: base.y + halfHeight };
	const isCasters = caster && Math.hypot(centre.x - caster.x, centre.y - caster.y) < halfWidth;
	if (isCasters) return { shape: "emanation", ...centre, size: radius / scale };
	return { shape: "sphere", ...centre, size: (radius + Math.max(halfWidth, halfHeight)) / scale };
}

/**
 * Whether a document is a template that no game system vouches for, and no part of the map.
 * One that is drawn by hand in Foundry 14 has no mark: it is a region that all can see and walls cut.
 * @param {AreaDocument} doc
 */
export function isTemplate({ documentName, flags, _source: { restriction, visibility, behaviors } }) {
	if (documentName === "MeasuredTemplate" || flags.core?.MeasuredTemplate) return true;
	return Boolean(restriction?.enabled && visibility === VISIBLE_TO_ALL && !behaviors?.length);
}

/**
 * The areas that a document shows; none for a region with a hole or an unknown shape. A preview's fields may be ahead of its source.
 * @param {AreaDocument} doc
 * @param {Scene} scene
 * @param {Point} [caster] the centre of the caster's token
 * @returns {PlacedArea[]} with an elevation only where the document has one other than 0, which is what systems leave
 */
export function outlinesOf(doc, scene, caster) {
	const isRegion = doc.documentName === "Region";
	/** @type {(PlacedArea|undefined)[]} */
	const areas = isRegion
		? doc.shapes.map((/** @type {StoredData} */ shape) => (shape.hole ? undefined : ofShape(shape, scene, caster)))
		: [ofTemplate(doc, pixelsPerUnit(scene), caster)];
	const elevation = isRegion ? doc.elevation.bottom : doc.elevation;
	const height = elevation && Number.isFinite(elevation) ? { elevation } : {};
	if (areas.includes(undefined)) return []; // a part of it would give a wrong answer
	return areas.flatMap(area => (area && area.size > 0 ? { ...area, ...height } : []));
}
