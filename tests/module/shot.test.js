import assert from "node:assert/strict";
import test from "node:test";

import fc from "fast-check";

import { shotOf } from "../../foundry-module/scripts/shot/shot.js";
import { Volley } from "../../foundry-module/scripts/shot/volley.js";
import { worstDice, worstOfEachKind } from "../../foundry-module/scripts/shot/worst.js";

const result = (values, rollType = "Normal") => ({
	rollType,
	modifiers: Object.entries(values).map(([kind, value]) => ({ kind, ...(value.effect ? value : { value }) })),
});
const overrules = (parts, rollType) => ({ parts: new Map(Object.entries(parts)), rollType });
const bySystem = (kind, value, more) => ({ kind, value, source: "system", ...more });
const DIM_AND_FAR = result({ range: -2, light: -1 });

test("for each kind, the user comes before the system, and the system before the engine", () => {
	const share = { parts: [bySystem("light", -2), bySystem("running", -1)], fallbacks: [bySystem("range", -9)] };
	assert.equal(shotOf(DIM_AND_FAR).total, -3);
	assert.equal(shotOf(DIM_AND_FAR, share).total, -2 - 2 - 1);
	assert.equal(shotOf(undefined, share).total, -9 - 2 - 1);
	const shot = shotOf(DIM_AND_FAR, share, overrules({ light: { value: -4 }, running: "off" }));
	assert.deepEqual(
		shot.parts.map(part => [part.kind, part.value, part.source, part.overruled?.value]),
		[
			["range", -2, "engine", undefined],
			["light", -4, "user", -2],
			["running", 0, "user", -1],
		]
	);
});

test("a house rule's change goes with the part that it changes", () => {
	const changed = { rollType: "Normal", modifiers: [{ kind: "range", value: -3, houseRule: -1 }] };
	assert.equal(shotOf(changed).total, -3);
	assert.equal(shotOf(changed, {}, overrules({ range: { value: 1 } })).total, 1);
});

test("opposite causes cancel, and a typed number keeps the part's cause", () => {
	const inMelee = result({ range: 0 }, "Disadvantage");
	assert.equal(shotOf(inMelee, {}, overrules({ range: { value: 2 } })).rollType, "Disadvantage");
	const skill = { parts: [bySystem("skill", 0, { effect: "advantage" })] };
	assert.equal(shotOf(inMelee, skill).rollType, "Normal");
	const { rollType, overruledRollType } = shotOf(inMelee, skill, overrules({}, "Advantage"));
	assert.deepEqual([rollType, overruledRollType], ["Advantage", "Normal"]);
});

test("one roll for several targets takes the worst", () => {
	assert.equal(worstOfEachKind([shotOf(DIM_AND_FAR), shotOf(result({ range: 2, light: -4 }))]).total, -6);
	const [up, down] = ["advantage", "disadvantage"].map(effect => ({ value: 0, effect }));
	const cancelled = shotOf(result({ unseenAttacker: up, unseenTarget: down }));
	assert.equal(worstDice([shotOf(DIM_AND_FAR), cancelled]), cancelled);
});

test("an overrule stays with its target through any changes of the others, until it is taken back", () => {
	const id = fc.constantFrom("a", "b", "c");
	const value = fc.integer({ min: -4, max: 2 });
	const aim = fc.record({ aim: fc.uniqueArray(fc.tuple(id, value), { minLength: 2, selector: ([key]) => key }) });
	const step = fc.oneof(aim, fc.record({ id, typed: value }), fc.record({ id }));
	const property = fc.property(aim, fc.array(step, { size: "medium" }), (first, steps) => {
		const [volley, typedFor] = [new Volley({}, () => {}), new Map()];
		let measured;
		for (const { aim: targets, id: key, typed } of [first, ...steps]) {
			const row = volley.rows.find(one => one.id === key);
			if (targets) {
				measured = new Map(targets);
				volley.aimAt(targets.map(([name, range]) => ({ id: name, isRated: true, result: result({ range }) })));
			} else if (row) {
				if (typed === undefined) volley.takeBack(row);
				else volley.overrule([row], "range", { value: typed });
				typedFor.set(key, typed === measured.get(key) ? undefined : typed);
			}
			assert.deepEqual(
				volley.rows.map(({ shot }) => shot.total),
				[...measured].map(([name, range]) => typedFor.get(name) ?? range)
			);
		}
	});
	fc.assert(property, { seed: 22, numRuns: 300 });
});
