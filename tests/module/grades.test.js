import assert from "node:assert/strict";
import test from "node:test";

import {
	TINTS,
	bestPlaces,
	compareShots,
	gradesOf,
	signOf,
	tintOf,
} from "../../foundry-module/scripts/display/grades.js";

const shot = more => ({ possible: true, total: 0, rollType: "Normal", ...more });

test("where a higher number is worse, the lower total is the better shot", () => {
	assert.ok(compareShots(shot({ total: 1 }), shot({ total: 3 })) < 0);
	assert.ok(compareShots(shot({ total: 1, higherIsWorse: true }), shot({ total: 3, higherIsWorse: true })) > 0);
});

test("with a target number, a cell shows what the dice need", () => {
	const [near, far] = [shot({ total: -1, targetNumber: 13 }), shot({ total: 0, targetNumber: 15 })];
	assert.deepEqual([near, far].map(signOf), ["14+", "15+"]);
	assert.ok(compareShots(near, far) > 0);
	assert.equal(signOf(shot({ total: 2, targetNumber: 4, higherIsWorse: true, rollType: "Advantage" })), "6+▲");
});

test("a miss chance is in the sign, and each tenth weighs as −1", () => {
	const [dim, dark] = [shot({ missChance: 20 }), shot({ total: -2, missChance: 50 })];
	assert.deepEqual([dim, dark].map(signOf), ["⊘20%", "−2 ⊘50%"]);
	assert.ok(compareShots(shot({ total: -1 }), dim) > 0 && compareShots(dim, shot({ total: -4 })) > 0);
	assert.equal(tintOf(dim), tintOf(shot({ total: -2 })));
});

const row = outcomes => ({ cells: outcomes.map((_, at) => [at, 0, at]), outcomes });

test("a value has the same tint on every map, and only no penalty goes without a sign", () => {
	const [alone, among] = [[-3], [0, -1, -3, -9]].map(totals => gradesOf(row(totals.map(total => shot({ total })))));
	assert.deepEqual(alone[0].tint, among[2].tint);
	assert.deepEqual(
		among.map(({ sign, isUnsigned }) => (isUnsigned ? "" : sign)),
		["", "−1", "−3", "−9"]
	);
	assert.equal(among[0].tint, TINTS.plain);
	assert.equal(tintOf(shot({ total: 2, higherIsWorse: true })), tintOf(shot({ total: -2 })));
});

test("a greater penalty is darker, so that their order needs no colour vision", () => {
	const lightness = ({ colour }) =>
		[0.2, 0.7, 0.1].reduce((sum, share, at) => sum + share * parseInt(colour.substr(1 + 2 * at, 2), 16), 0);
	const steps = [0, -1, -2, -3, -4, -5, -8].map(total => lightness(tintOf(shot({ total }))));
	assert.ok(steps.every((step, at) => !at || step < steps[at - 1] - 10));
});

test("up to three places have a star: by the shot, then by exposure, then by the way", () => {
	const exposed = more => ({ seenBy: ["orc"], cover: "none", inReachOf: [], ...more });
	const places = [
		{ way: 0, shot: shot({ total: -1 }), exposure: exposed({ seenBy: [] }) },
		{ way: 5, shot: shot(), exposure: exposed({ inReachOf: ["orc"] }) },
		{ way: 15, shot: shot(), exposure: exposed() },
		{ way: 10, shot: shot(), exposure: exposed() },
		{ way: 30, shot: shot(), exposure: exposed({ cover: "half" }) },
		{ shot: shot({ total: 4 }), exposure: exposed() }, // it has no line, or no way
		{ way: 1, shot: shot({ total: 4, possible: false }), exposure: exposed() },
	];
	function stars(some) {
		const ways = some.flatMap(({ way }, at) => (way === undefined ? [] : [[at, 0, way]]));
		const exposure = { ...row(some.map(one => one.exposure)), places: ways };
		return bestPlaces(row(some.map(one => one.shot)), exposure).map(({ x }) => x);
	}
	assert.deepEqual([places, places.slice(0, 2), places.slice(5)].map(stars), [[4, 3, 2], [1], []]);
});
