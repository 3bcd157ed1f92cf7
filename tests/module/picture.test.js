/** Zones, their signs, and the places of labels. */
import assert from "node:assert/strict";
import test from "node:test";

import fc from "fast-check";

import { spread } from "../../foundry-module/scripts/display/spread.js";
import { cellAt, zonesOf } from "../../foundry-module/scripts/display/zones.js";

const SEEDED = { seed: 26, numRuns: 60 };
const ROW = (100 * Math.sqrt(3)) / 2;
/** For each of Foundry's types of grid: a cell's centre, and its area. */
const GRIDS = {
	1: [(column, row) => ({ x: 100 * column + 50, y: 100 * row + 50 }), 100 * 100],
	2: [(column, row) => ({ x: 100 * column + 50 * (row % 2), y: ROW * (row + 2 / 3) }), 100 * ROW],
	4: [(column, row) => ({ x: ROW * (column + 2 / 3), y: 100 * row + 50 * (column % 2) }), 100 * ROW],
};
const around = { focus: { x: 0, y: 0 }, tokens: [] };

/** Positive where it runs clockwise, and so negative around a hole. */
const areaOf = line => line.reduce((sum, { x, y }, at) => sum + (line.at(at - 1).x * y - x * line.at(at - 1).y) / 2, 0);

test("on each grid, the borders enclose exactly the cells, and each sign stands on one", () => {
	const filled = fc.array(fc.boolean(), { minLength: 64, maxLength: 64 });
	const property = fc.property(fc.constantFrom(1, 2, 4), filled, (type, isFilled) => {
		const [[centreOf, area], grid] = [GRIDS[type], { type, size: 100 }];
		const cells = isFilled.flatMap((is, at) => (is ? centreOf(at % 8, at >> 3) : []));
		const { patches, signs } = zonesOf([{ sign: "−1", cells }], grid, around);
		const enclosed = patches[0].borders.reduce((sum, border) => sum + areaOf(border), 0);
		assert.equal(Math.round(enclosed / area), cells.length);
		assert.ok(signs.length <= 4 && signs.every(({ x, y }) => cells.some(cell => cell.x === x && cell.y === y)));
		const listed = cells.map(({ x, y }) => [x, y]);
		for (const cell of listed) assert.equal(cellAt(listed, { x: cell[0] + 34, y: cell[1] - 34 }, grid), cell);
	});
	fc.assert(property, SEEDED);
});

test("a zone has one sign, off its tokens, whose cells stay clear; ground without a penalty has none", () => {
	const cells = Array.from({ length: 36 }, (_, at) => GRIDS[1][0](at % 6, Math.floor(at / 6)));
	const tokens = [{ x: 0, y: 0, width: 200, height: 200 }];
	const draw = grade => zonesOf([{ ...grade, cells }], { type: 1, size: 100 }, { ...around, tokens });
	const { patches, signs } = draw({ sign: "−2" });
	assert.deepEqual([patches[0].cells.length, patches[0].borders.length, signs.length], [32, 1, 1]);
	assert.ok(Math.max(signs[0].x, signs[0].y) > 300);
	assert.deepEqual(draw({ sign: "0", isUnsigned: true }).signs, []);
});

test("signs that are wider than a cell keep apart", () => {
	const strip = (sign, columns) => ({ sign, cells: columns.map(column => GRIDS[1][0](column, 0)) });
	const { signs } = zonesOf([strip("cover 14", [0]), strip("unseen", [1, 2, 3])], { type: 1, size: 100 }, around);
	assert.deepEqual(
		signs.map(({ x }) => x),
		[50, 350]
	);
});

const SCREEN = { width: 1366, height: 768 };
const areApart = (a, b) =>
	a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height || b.y >= a.y + a.height;

test("labels cover neither one another nor a panel, and stay on the screen", () => {
	const anchor = fc.record({ x: fc.integer({ min: -30, max: 300 }), y: fc.integer({ min: 500, max: 760 }) });
	const label = fc.record({ anchor, width: fc.integer({ min: 50, max: 130 }), height: fc.constantFrom(18, 30, 42) });
	const panel = { x: 0, y: 560, width: 200, height: 200 };
	const property = fc.property(fc.array(label, { minLength: 12, maxLength: 24 }), given => {
		const labels = given.map(one => ({ ...one, anchor: { ...one.anchor, width: 40, height: 40 } }));
		const boxes = spread(labels, SCREEN, { onTheMap: labels.map(one => one.anchor), panels: [panel] });
		boxes.forEach((box, at) => {
			assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= 1366 && box.y + box.height <= 768);
			assert.ok([panel, ...boxes.slice(0, at)].every(other => areApart(box, other)));
		});
	});
	fc.assert(property, SEEDED);
});

test("five in a row have their labels above and below in turn, and one off the screen has none", () => {
	const tokens = [400, 450, 500, 550, 600, 1400].map(x => ({ x, y: 300, width: 50, height: 50 }));
	const labels = tokens.map(anchor => ({ anchor, width: 80, height: 30 }));
	const boxes = spread(labels, SCREEN, { onTheMap: tokens, panels: [] });
	assert.deepEqual(
		boxes.map(box => box?.y),
		[264, 356, 264, 356, 264, undefined]
	);
});
