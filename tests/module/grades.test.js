import assert from "node:assert/strict";
import test from "node:test";

import { compareShots, signOf } from "../../foundry-module/scripts/display/grades.js";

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
