/**
 * Cells as zones: one border around neighbours that look alike, and one sign inside it.
 * The sandbox's page loads this file too, so it imports nothing.
 */

/** @typedef {{type: number, size: number}} Grid as Foundry has it */

/** A smaller zone has its sign only under the pointer, unless it is the largest of its grade. */
const LEAST_SIGNED = 4;
const MOST_SIGNS_OF_A_GRADE = 4;
/** In cells: about the width of a sign's letter, and the height of its line. */
const [LETTER, LINE] = [0.3, 0.6];
/** What a place for a sign is worth, in cells nearer to the focus, where it is more likely on the screen. */
const WORTH = { inside: 3, neighbour: 1, clearOfLabels: 6 };

/**
 * A cell's corners around its centre, clockwise.
 * @param {Grid} grid
 */
function cornersOf({ type, size }) {
	const count = type > 1 ? 6 : 4;
	const first = type > 3 ? 0 : 0.5; // in steps; hex columns have a corner to the east
	const radius = size / 2 / Math.cos(Math.PI / count);
	return Array.from({ length: count }, (_, corner) => {
		const angle = (2 * Math.PI * (first + corner)) / count;
		return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
	});
}

/** The same for points that only rounding sets apart. The odd share keeps the grid's own points clear of its steps. */
const keyOf = (/** @type {XY} */ { x, y }) => Math.floor(x + 0.317) * 2 ** 26 + Math.floor(y + 0.317);

/**
 * The centre of the cell that holds a point, among some.
 * @template {[number, number, ...unknown[]]} Cell
 * @param {Cell[]} cells
 * @param {XY} point
 * @param {Grid} grid
 */
export function cellAt(cells, { x, y }, grid) {
	const corners = cornersOf(grid);
	const sides = corners.map((corner, at) => {
		const next = corners[(at + 1) % corners.length];
		return { x: (corner.x + next.x) / grid.size, y: (corner.y + next.y) / grid.size };
	});
	return cells.find(([left, top]) => sides.every(side => (x - left) * side.x + (y - top) * side.y <= grid.size / 2));
}

/**
 * A cell of one grade.
 * @typedef {object} Tile
 * @property {XY} centre
 * @property {XY[]} outline
 * @property {(Tile|undefined)[]} neighbours across the side that begins at each corner
 */

/**
 * @param {XY[]} cells
 * @param {XY[]} corners
 * @returns {Tile[]}
 */
function tilesOf(cells, corners) {
	const tiles = cells.map(centre => ({
		centre,
		outline: corners.map(({ x, y }) => ({ x: centre.x + x, y: centre.y + y })),
		neighbours: /** @type {Tile["neighbours"]} */ ([]),
	}));
	const byCentre = new Map(tiles.map(tile => [keyOf(tile.centre), tile]));
	for (const { centre, outline, neighbours } of tiles) {
		outline.forEach((start, at) => {
			const end = outline[(at + 1) % outline.length];
			neighbours.push(byCentre.get(keyOf({ x: start.x + end.x - centre.x, y: start.y + end.y - centre.y })));
		});
	}
	return tiles;
}

/**
 * The closed lines along all sides that have no neighbour.
 * @param {Tile[]} tiles
 */
function bordersOf(tiles) {
	const count = tiles[0]?.outline.length;
	/** @type {Set<XY>} the corners at which the traced sides begin */
	const traced = new Set();
	const borders = [];
	for (const first of tiles) {
		for (let firstSide = 0; firstSide < count; firstSide += 1) {
			const border = [];
			let [tile, side] = [first, firstSide];
			while (!tile.neighbours[side] && !traced.has(tile.outline[side])) {
				border.push(tile.outline[side]);
				traced.add(tile.outline[side]);
				side = (side + 1) % count;
				// Round the corner, through the cells of the zone that meet there.
				for (let next = tile.neighbours[side]; next; next = tile.neighbours[side]) {
					[tile, side] = [next, (side + count / 2 + 1) % count];
				}
			}
			if (border.length) borders.push(border);
		}
	}
	return borders;
}

/**
 * The groups of cells that touch, the largest first.
 * @param {Tile[]} tiles
 */
function zonesAmong(tiles) {
	const left = new Set(tiles);
	const zones = [];
	for (const first of left) {
		const zone = new Set([first]);
		for (const tile of zone) for (const next of tile.neighbours) if (next) zone.add(next);
		for (const tile of zone) left.delete(tile);
		zones.push([...zone]);
	}
	return zones.sort((a, b) => b.length - a.length);
}

/**
 * @param {Tile[]} zone
 * @param {(cell: XY) => number} worthOf apart from the zone's shape; -Infinity for a cell that is not free
 */
function placeForSign(zone, worthOf) {
	const isInside = (/** @type {Tile|undefined} */ tile) => tile && !tile.neighbours.includes(undefined);
	const places = zone.map(({ centre, neighbours }) => {
		const room = neighbours.filter(Boolean).length * WORTH.neighbour + (neighbours.every(isInside) ? WORTH.inside : 0);
		return { centre, worth: worthOf(centre) + room };
	});
	return places.reduce((best, place) => (place.worth > best.worth ? place : best));
}

/**
 * @param {Grade[]} grades each is drawn over those before it
 * @param {Grid} grid
 * @param {{focus: XY, tokens: Rect[], taken?: XY[]}} around the cells of tokens stay clear, and `taken` ones get no sign
 * @returns {Required<Pick<Drawing, "patches"|"signs">>}
 */
export function zonesOf(grades, grid, { focus, tokens, taken = [] }) {
	const [corners, signed] = [cornersOf(grid), new Set(taken.map(keyOf))];
	/** @param {XY} cell */
	const isBare = cell => !tokens.some(box => holds(box, cell));
	const withLabels = tokens.map(box => grown(box, grid.size));
	/** @type {Sign[]} */
	const signs = [];
	/** @type {(a: Sign, b: Sign) => boolean} */
	const touch = (a, b) =>
		Math.abs(a.y - b.y) < LINE * grid.size &&
		Math.abs(a.x - b.x) < ((a.text.length + b.text.length) / 2) * LETTER * grid.size;
	/** @type {(cell: XY, text: string) => number} */
	function worthOf(cell, text) {
		if (!isBare(cell) || signed.has(keyOf(cell))) return -Infinity;
		if (signs.some(other => touch(other, { ...cell, text }))) return -Infinity;
		const away = Math.hypot(cell.x - focus.x, cell.y - focus.y) / grid.size;
		return (withLabels.some(box => holds(box, cell)) ? 0 : WORTH.clearOfLabels) - away;
	}
	const patches = grades.map(({ sign, tint, isUnsigned, cells }) => {
		const tiles = tilesOf(cells, corners);
		const zones = isUnsigned ? [] : zonesAmong(tiles).filter((zone, rank) => !rank || zone.length >= LEAST_SIGNED);
		const places = zones.map(zone => placeForSign(zone, cell => worthOf(cell, sign)));
		places.sort((a, b) => b.worth - a.worth || 0);
		for (const { centre } of places.slice(0, MOST_SIGNS_OF_A_GRADE)) {
			if (worthOf(centre, sign) > -Infinity) signs.push({ ...centre, text: sign });
		}
		const bare = tiles.filter(tile => isBare(tile.centre));
		return { sign, tint, cells: bare.map(tile => tile.outline), borders: bordersOf(tiles) };
	});
	return { patches, signs };
}

/**
 * @param {Rect} box
 * @param {XY} point
 */
export const holds = (box, { x, y }) => box.x < x && x < box.x + box.width && box.y < y && y < box.y + box.height;

/** @type {(box: Rect, margin: number) => Rect} */
const grown = ({ x, y, width, height }, margin) => ({
	x: x - margin,
	y: y - margin,
	width: width + 2 * margin,
	height: height + 2 * margin,
});
