/** The outlines of templates and of regions' shapes, as rough polygons of [x, y]. */
const RADIAN = Math.PI / 180;
/** The sides of a full circle, and the pieces of a side that walls may cut. */
const [SIDES, PIECES] = [72, 12];

const steps = count => Array.from({ length: count }, (_, step) => step / count);
const pairs = numbers => numbers.flatMap((x, place) => (place % 2 ? [] : [[x, numbers[place + 1]]]));
const sidesOf = points => points.map((point, place) => [point, points[(place + 1) % points.length]]);
const box = (left, top, width, height) =>
	pairs([left, top, left + width, top, left + width, top + height, left, top + height]);
const polar = (degrees, radius) => [radius * Math.cos(degrees * RADIAN), radius * Math.sin(degrees * RADIAN)];
const circle = radius => steps(SIDES).map(part => polar(360 * part, radius));
const arc = (angle, radius) => [...steps(SIDES / 2), 1].map(part => polar(angle * (part - 0.5), radius));

function cone({ radius, angle, curvature }) {
	const slope = Math.tan((angle / 2) * RADIAN);
	if (curvature === "flat") return pairs([0, 0, radius, -radius * slope, radius, radius * slope]);
	if (curvature !== "semicircle") return [[0, 0], ...arc(angle, radius)];
	const axis = radius / (1 + slope);
	return [[0, 0], ...arc(180, radius - axis).map(([x, y]) => [x + axis, y])];
}

/** Before they are turned and put in their place. */
const AT_ORIGIN = {
	circle: ({ radius }) => circle(radius),
	ellipse: ({ radiusX, radiusY }) => circle(1).map(([x, y]) => [x * radiusX, y * radiusY]),
	cone,
	line: ({ length, width }) => box(0, -width / 2, length, width),
	rectangle: ({ width, height, anchorX = 0, anchorY = 0 }) => box(-anchorX * width, -anchorY * height, width, height),
	ring: ({ radius, outerWidth }) => circle(radius + outerWidth),
	token: ({ width, height }, grid) => box(0, 0, width * grid.size, height * grid.size),
};

/** Stretch an offset until the grid measures it as long as it was. Equidistant diagonals so make a circle square. */
function byMetric([x, y], grid) {
	if (!grid.isSquare || grid.diagonals > 2 || !(x || y)) return [x, y];
	const { distance } = grid.measurePath([
		{ x: 0, y: 0 },
		{ x, y },
	]);
	const factor = (Math.hypot(x, y) * grid.distance) / (distance * grid.size);
	return [x * factor, y * factor];
}

/** Where a shape starts from: walls cut it from there, and the pointer holds it there. */
export function originOf(shape, grid) {
	if (shape.type === "emanation") return originOf(shape.base, grid);
	if (shape.type === "token") return grid.centre(shape);
	if ("x" in shape) return { x: shape.x, y: shape.y };
	const [x, y] = outlinesOf(shape, grid)[0][0];
	return shape.origin ?? { x, y };
}

function outlinesOf(shape, grid) {
	const { type, rotation = 0 } = shape;
	if (type === "polygon") return [pairs(shape.points)];
	if (type === "grid") return shape.offsets.map(({ i, j }) => box(j * grid.size, i * grid.size, grid.size, grid.size));
	if (type === "emanation") {
		const base = outlinesOf(shape.base, grid).flat();
		const around = ([x, y]) => {
			const corner = base.reduce((best, other) =>
				(other[0] - best[0]) * x + (other[1] - best[1]) * y > 0 ? other : best
			);
			return [corner[0] + x, corner[1] + y];
		};
		return [circle(shape.radius).map(around)];
	}
	const [cos, sin] = polar(rotation, 1);
	const points = AT_ORIGIN[type](shape, grid)
		.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos])
		.map(offset => (shape.gridBased ? byMetric(offset, grid) : offset));
	return [points.map(([x, y]) => [shape.x + x, shape.y + y])];
}

/** Pull each point back to the first wall on its way from the origin. */
function cut(points, { x, y }, walls) {
	const fine = sidesOf(points).flatMap(([a, b]) =>
		steps(PIECES).map(part => [a[0] + (b[0] - a[0]) * part - x, a[1] + (b[1] - a[1]) * part - y])
	);
	return fine.map(([dx, dy]) => {
		const hits = walls.map(({ c }) => {
			const across = dx * (c[3] - c[1]) - dy * (c[2] - c[0]);
			const onRay = ((c[0] - x) * (c[3] - c[1]) - (c[1] - y) * (c[2] - c[0])) / across;
			const onWall = ((c[0] - x) * dy - (c[1] - y) * dx) / across;
			return onRay > 0 && onWall >= 0 && onWall <= 1 ? onRay : 1;
		});
		const reach = Math.min(1, ...hits);
		return [x + dx * reach, y + dy * reach];
	});
}

function encloses(points, { x, y }) {
	const crossed = sidesOf(points).filter(
		([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((b[0] - a[0]) * (y - a[1])) / (b[1] - a[1])
	);
	return crossed.length % 2 === 1;
}

/** A region's `polygonTree`. Shapes are not united, and a hole belongs to each shape before it. */
export function polygonTree({ shapes, restriction }, { grid, walls }) {
	const sense = restriction?.type === "darkness" ? "light" : restriction?.type;
	const closed = walls.filter(wall => wall[sense] && !(wall.door && wall.ds === 1));
	const node = (points, isHole) => ({ points: points.flat(), isHole, children: [] });
	const children = [];
	for (const shape of shapes) {
		for (const whole of outlinesOf(shape, grid)) {
			const made = node(restriction?.enabled ? cut(whole, originOf(shape, grid), closed) : whole, Boolean(shape.hole));
			if (shape.type === "ring") {
				const [inner] = outlinesOf({ ...shape, type: "circle", radius: shape.radius - shape.innerWidth }, grid);
				made.children.push(node(inner, true));
			}
			if (!shape.hole) children.push(made);
			else for (const child of children) child.children.push(made);
		}
	}
	const holds = (one, point) => encloses(pairs(one.points), point) && !one.children.some(hole => holds(hole, point));
	return { children, testPoint: point => children.some(child => holds(child, point)) };
}

/** A template's figure as a region's shape. A `rect` has its diagonal in `distance` and `direction`. */
export function shapeOfTemplate({ t, x, y, distance, width, direction, angle }, grid) {
	const pixels = units => (units * grid.size) / grid.distance;
	const { "core.gridTemplates": gridBased = false, "core.coneTemplateType": end = "round" } = game.hub.world.settings;
	const [size, rotation] = [pixels(distance), direction];
	if (t === "circle") return { type: "circle", x, y, radius: size, gridBased };
	if (t === "ray") return { type: "line", x, y, length: size, width: pixels(width), rotation, gridBased };
	if (t === "cone")
		return { type: "cone", x, y, radius: size, angle, rotation, curvature: gridBased ? "round" : end, gridBased };
	const quarter = Math.floor(direction / 90) * 90;
	const [across, down] = polar(direction - quarter, size).map(Math.round);
	return { type: "rectangle", x, y, width: across, height: down, rotation: quarter, gridBased: false };
}

/** A region's shape at another place. */
export function shifted(shape, dx, dy, grid) {
	if (shape.type === "emanation") return { ...shape, base: shifted(shape.base, dx, dy, grid) };
	if ("x" in shape) return { ...shape, x: shape.x + dx, y: shape.y + dy };
	const [rows, columns] = [dy, dx].map(pixels => Math.round(pixels / grid.size));
	return {
		...shape,
		...(shape.origin && { origin: { x: shape.origin.x + dx, y: shape.origin.y + dy } }),
		...(shape.points && { points: shape.points.map((value, place) => value + (place % 2 ? dy : dx)) }),
		...(shape.offsets && { offsets: shape.offsets.map(({ i, j }) => ({ i: i + rows, j: j + columns })) }),
	};
}
