/** A Twodsix grenade: one throw, rated to where it lands. */
import assert from "node:assert/strict";
import test from "node:test";

import {
	AMONG_THEM,
	begin,
	cardsOf,
	circle,
	courtyard,
	lineOf,
	placeAt,
	point,
	targetsOf,
	templatesOf,
} from "./table/areas.js";
import { includes, play, testOn } from "./table/table.js";
import { VERSIONS, token } from "./table/worlds.js";

/** Its normal range ends between the landing point and the orcs. */
const grenade = (name, target = { type: "radius", value: 3 }) => ({
	name,
	type: "weapon",
	system: { range: "10/20", target },
});
const items = [
	grenade("Frag Grenade"),
	grenade("Grenade, Smoke (TL 6)"),
	grenade("Laser", { type: "line", value: 30, width: 3 }),
];
const NEAR_SIDE = { x: 950, y: 550 };

const withGrenades = (t, { scene, ...options } = {}) =>
	play(t, "twodsix", { scenes: [courtyard(scene)], items, ...options });
const outcomes = rolls => rolls.map(({ range, damaged }) => [range, damaged.sort()]);

testOn(VERSIONS, "the throw goes by the landing point, and the damage to those who are caught", async (t, version) => {
	const { player } = await withGrenades(t, { version, settings: { "twodsix.autoTargetAOE": true } });
	await player.target("ogre");
	await player.attack("Frag Grenade");
	await point(player, { x: 1350, y: 550 });
	includes(lineOf(player), "throw: 13 m, long, −2");
	await placeAt(player, NEAR_SIDE);
	assert.equal(player.rows.length, 1);
	player.panelSays("9 m, normal");
	assert.deepEqual(player.labels, []);
	assert.deepEqual(outcomes(await player.roll()), [[0, ["bo", "orc", "orc-2"]]]);

	await player.attack("Frag Grenade", { dialog: false });
	await placeAt(player, { x: 1350, y: 450 });
	assert.deepEqual(outcomes(player.takeRolls()), [[-2, ["orc-2"]]]);
	assert.deepEqual(player.notices, []);
});

test("an open throw follows the thrower, takes an edit, and tells the GM of a hidden token once", async t => {
	const { gm, player } = await withGrenades(t, { scene: { tokens: [token("imp", 9, 5, { hidden: true })] } });
	await player.attack("Frag Grenade");
	await placeAt(player, NEAR_SIDE);
	await gm.update("tokens", "ann", { x: -300 });
	assert.equal(player.field("rollModifiers.weaponsRange").value, "-2");
	await player.fill(player.field("rollModifiers.weaponsRange"), -1);
	assert.equal((await player.roll())[0].range, -1);
	assert.deepEqual(cardsOf(gm), ["Frag Grenade (Ann) also catches, unseen and not targeted: Imp (hidden)"]);
});

testOn(VERSIONS, "a smoke grenade hides from the moment that it lands, and targets nobody", async (t, version) => {
	const { gm, player } = await withGrenades(t, { version });
	await player.target("orc");
	await player.attack("Grenade, Smoke (TL 6)", { dialog: false });
	await placeAt(player, AMONG_THEM);
	assert.deepEqual([targetsOf(player), (await gm.ask()).sight.why], [[], "smoke"]);
	assert.deepEqual(player.takeRolls()[0].conditions, {}, "its own smoke does not hinder the throw");
	await gm.update("tokens", "bo", { x: 900, y: 700 });
	assert.ok((await gm.ask({ from: "bo", to: "ogre" })).sight.seen, "the wall holds it in");
	await player.run(page => templatesOf(page)[0].delete());
	assert.ok((await gm.ask()).sight.seen);

	await gm.set("smokeItems", "");
	await player.attack("Grenade, Smoke (TL 6)", { dialog: false });
	await placeAt(player, AMONG_THEM);
	assert.ok((await gm.ask()).sight.seen);
});

test("a hung server holds a throw up only once, and a late answer leaves the targets alone", async t => {
	const table = await withGrenades(t);
	const { player, server } = table;
	await player.target("ogre");
	await player.attack("Frag Grenade", { dialog: false });
	server.stall();
	await placeAt(player, NEAR_SIDE);
	await player.wait(200);
	assert.deepEqual(outcomes(player.takeRolls()), [[0, ["ogre"]]]);
	includes(player.notices.join(), "so your targets are unchanged");
	server.start();
	await player.wait(100);
	assert.deepEqual(targetsOf(player), ["ogre"]);
});

test("a line is one roll, rated to the nearest whom it catches", async t => {
	const { gm, player } = await withGrenades(t);
	await gm.update("tokens", "orc", { x: 1400 });
	await player.attack("Laser");
	await placeAt(player, { x: 100, y: 550 });
	player.eachSays(".dps-bridge-panel li", ["11 m, long"]);
	assert.deepEqual(outcomes(await player.roll()), [[-2, ["orc", "orc-2"]]]);
});

test("a template that is drawn by hand has no throw and no warning", async t => {
	const { player } = await withGrenades(t);
	await begin(player, circle(13, 1));
	await point(player, AMONG_THEM);
	assert.equal(lineOf(player), "1 foe");
});
