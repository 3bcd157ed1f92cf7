/** Templates that are drawn by hand: the line while they are placed, the targets afterwards, and what stays secret. */
import assert from "node:assert/strict";
import test from "node:test";

import {
	AMONG_THEM,
	begin,
	cardsOf,
	circle,
	confirm,
	courtyard,
	drawAt,
	lineOf,
	placeAt,
	point,
	targetsOf,
	templatesOf,
} from "./table/areas.js";
import { includes, play, testOn } from "./table/table.js";
import { MARKUP, OLDEST_AND_NEWEST, VERSIONS, crate, houseRules, ours, token } from "./table/worlds.js";

const CAUGHT = ["bo", "orc", "orc-2"];
const inCourtyard = (t, { scene, ...options } = {}) => play(t, "other", { scenes: [courtyard(scene)], ...options });

testOn(VERSIONS, "a template says whom it catches, and makes them targets once", async (t, version) => {
	const { gm, player } = await inCourtyard(t, { version });
	await player.target("ogre");
	await begin(player, circle(version, 3));
	assert.equal(lineOf(player), undefined);
	await point(player, { x: 1300, y: 400 });
	assert.equal(lineOf(player), "2 foes");
	player.lacks("#dps-bridge-area.dps-bridge-impossible");
	await point(player, AMONG_THEM);
	assert.equal(lineOf(player), "2 foes, 1 friend (Bo); Ogre behind a wall");
	player.one("#dps-bridge-area.dps-bridge-impossible");
	assert.deepEqual(targetsOf(player), ["ogre"]);

	await confirm(player);
	assert.deepEqual([targetsOf(player), targetsOf(gm), lineOf(gm)], [CAUGHT, [], undefined]);
	await player.target("orc");
	await gm.update("tokens", "ogre", { y: 500, x: 1100 });
	await player.wait(7000);
	assert.deepEqual([targetsOf(player), lineOf(player), cardsOf(gm)], [["orc"], undefined, []]);
});

test("a preview follows the scene, and leaves nothing when it is given up", async t => {
	const { gm, player } = await inCourtyard(t);
	await begin(player, circle(13, 3));
	await point(player, AMONG_THEM);
	await gm.update("tokens", "bo", { x: 0 });
	await gm.setStatuses("far", "dead");
	await gm.update("walls", "south", { move: 0 });
	assert.equal(lineOf(player), "2 foes");
	await player.run(({ standIn }) => standIn.cancelPlacing());
	assert.deepEqual([lineOf(player), targetsOf(player)], [undefined, []]);

	await gm.update("tokens", "orc", { x: 3000 });
	await player.run(({ canvas, structuredClone }) =>
		canvas.scene.createEmbeddedDocuments("MeasuredTemplate", [structuredClone(circle(13, 3, AMONG_THEM))])
	);
	assert.deepEqual(targetsOf(player), ["orc-2"]);
});

const SHAPES = {
	"a cone": [
		{ t: "cone", distance: 11, angle: 10 },
		{ type: "cone", radius: 1100, angle: 10, rotation: 0 },
		{ x: 100, y: 550 },
		["orc"],
	],
	"a line": [
		{ t: "ray", distance: 12, width: 1 },
		{ type: "line", length: 1200, width: 100, rotation: 0 },
		{ x: 100, y: 450 },
		["orc-2"],
	],
	"a square": [
		{ t: "rect", distance: Math.hypot(2, 2), direction: 45 },
		{ type: "rectangle", width: 200, height: 200, anchorX: 0, anchorY: 0, rotation: 0 },
		{ x: 1000, y: 400 },
		["orc", "orc-2"],
	],
	"an oblong that is drawn backwards": [
		{ t: "rect", distance: Math.hypot(3, 2), direction: 180 + (Math.atan2(2, 3) * 180) / Math.PI },
		{ type: "rectangle", width: 300, height: 200, anchorX: 0, anchorY: 0, rotation: 180 },
		{ x: 1200, y: 500 },
		["bo", "orc-2"],
	],
};

testOn(OLDEST_AND_NEWEST, "each shape catches those inside its outline", async (t, version) => {
	const { gm } = await inCourtyard(t, { version });
	for (const [name, [template, shape, place, caught]] of Object.entries(SHAPES)) {
		await drawAt(gm, version < 14 ? template : { shapes: [{ x: 0, y: 0, ...shape }] }, place);
		assert.deepEqual(targetsOf(gm), caught, name);
	}
});

test("a region of the map is no template", async t => {
	const { gm } = await inCourtyard(t, { version: 14 });
	await drawAt(gm, circle(14, 3, { visibility: 4, restriction: { enabled: false } }));
	assert.deepEqual([lineOf(gm), targetsOf(gm), gm.notices], [undefined, [], []]);
});

test("a template with a hole targets nobody, and says why", async t => {
	const { gm } = await inCourtyard(t, { version: 14 });
	const [whole] = circle(14, 3).shapes;
	await drawAt(gm, { shapes: [whole, { ...whole, radius: 260, hole: true }] });
	assert.deepEqual(targetsOf(gm), []);
	includes(gm.notices[0], "one with a hole");
});

testOn(OLDEST_AND_NEWEST, "the GM alone is told of hidden and unseen tokens", async (t, version) => {
	const tokens = [token("imp", 9, 5, { hidden: true, name: MARKUP }), token("ghost", 9, 4)];
	const actors = [{ _id: "ghost", statuses: ["invisible"] }];
	const scene = { tokens, tokenVision: true, environment: { darknessLevel: 0, globalLight: { enabled: true } } };
	const { gm, player, server } = await inCourtyard(t, { version, scene, actors });
	await gm.update("tokens", "ann", { sight: { enabled: true, range: 30 } });
	await player.select("ann");
	await drawAt(player, circle(version, 2));
	assert.deepEqual([lineOf(player), targetsOf(player)], ["2 foes, 1 friend (Bo)", CAUGHT]);
	assert.deepEqual(cardsOf(gm), [`A template (Ann) also catches, unseen and not targeted: Ghost; ${MARKUP} (hidden)`]);
	includes(server.replay("--token", "imp"), MARKUP);

	await drawAt(gm, circle(version, 2));
	includes(lineOf(gm), `4 foes, 1 friend (Bo); ${MARKUP} hidden`);
	assert.deepEqual(targetsOf(gm), ["bo", "ghost", "orc", "orc-2"]);
	assert.deepEqual([cardsOf(gm).length, cardsOf(player)], [2, []]);
});

test("a player learns nothing by pointing behind a wall, and no name that is kept from them", async t => {
	const { gm, player } = await inCourtyard(t);
	await gm.update("tokens", "ogre", { displayName: 0 });
	await begin(player, circle(13, 3));
	await point(player, AMONG_THEM);
	includes(lineOf(player), "; somebody behind a wall");
	await point(player, { x: 1390, y: 700 });
	assert.equal(lineOf(player), "Your token has no line of sight to this place.");
});

test("without leave to use the field of fire, a player gets no preview, and still the targets", async t => {
	const { player } = await inCourtyard(t, { settings: ours({ playersField: false }) });
	await begin(player, circle(13, 3));
	await point(player, AMONG_THEM);
	assert.equal(lineOf(player), undefined);
	await confirm(player);
	assert.deepEqual(targetsOf(player), CAUGHT);
	await assert.rejects(player.call("area", { area: { shape: "sphere", size: 3, ...AMONG_THEM } }), {
		code: "fieldDenied",
	});
});

test("the targets are left to another module, by a setting, and where the module is off", async t => {
	const { gm } = await inCourtyard(t, { modules: ["walledtemplates"] });
	for (const [choice, targets] of [
		["unlessAnother", []],
		["never", []],
		["always", CAUGHT],
	]) {
		await gm.set("areaTargets", choice);
		await drawAt(gm, circle(13, 3));
		assert.deepEqual(targetsOf(gm), targets, choice);
		includes(lineOf(gm), "2 foes");
	}
	await gm.target();
	await gm.wait(7000);
	await gm.updateScene({ "flags.dps-bridge.mode": "disabled" });
	await drawAt(gm, circle(13, 3));
	assert.deepEqual([lineOf(gm), targetsOf(gm), gm.notices], [undefined, [], []]);
});

test("an absurd size is named, and leaves the targets alone", async t => {
	const { gm } = await inCourtyard(t);
	await gm.target("ogre");
	await begin(gm, circle(13, 5000));
	await point(gm, AMONG_THEM);
	assert.equal(lineOf(gm), "An area gets 100 cells from its origin at most.");
	await confirm(gm);
	includes(gm.notices[0], "so your targets are unchanged");
	assert.deepEqual(targetsOf(gm), ["ogre"]);
});

test("house rules' rings and a marked wall's cover are in the line, in German too", async t => {
	const settings = houseRules('extends = "mgt2e"\n[rings."*"]\n5D6 = 1\n3D6 = 3');
	const { gm } = await inCourtyard(t, { settings, lang: "de", scene: { walls: [crate([800, 420, 1000, 420])] } });
	await begin(gm, circle(13, 3));
	await point(gm, AMONG_THEM);
	assert.equal(lineOf(gm), "2 Gegner, 1 Freund (Bo); Orc 5D6; Bo 3D6, halbe Deckung; Orc 3D6; Ogre hinter einer Wand");
});

testOn(VERSIONS, "a template's sheet marks it as smoke, which acts until it is removed", async (t, version) => {
	const { gm, player } = await inCourtyard(t, { version });
	const sight = async () => (await gm.ask()).sight.why;
	await begin(player, circle(version, 1));
	await placeAt(player, { x: 500, y: 550 });
	const clear = await sight();
	await gm.run(page => templatesOf(page)[0].sheet.render(true));
	await gm.choose(gm.field("flags.dps-bridge.obscures"), "Heavy");
	await gm.press("save");
	assert.deepEqual([clear, await sight()], ["light", "smoke"]);
	await player.run(page => templatesOf(page)[0].delete());
	assert.equal(await sight(), "light");
});

test("smoke that is attached to a token moves with it", async t => {
	const { gm } = await inCourtyard(t, { version: 14 });
	const base = { type: "token", x: 900, y: 300, width: 1, height: 1 };
	const flags = { "dps-bridge": { obscures: "heavy" } };
	const region = { shapes: [{ type: "emanation", base, radius: 50 }], attachment: { token: "bo" }, flags };
	await gm.run(({ canvas, structuredClone }) =>
		canvas.scene.createEmbeddedDocuments("Region", [structuredClone(region)])
	);
	assert.ok((await gm.ask()).sight.seen);
	await gm.update("tokens", "bo", { x: 500, y: 500 });
	assert.equal((await gm.ask()).sight.why, "smoke");
});

test("api.area answers, aims, and names a wrong shape", async t => {
	const { gm, player } = await inCourtyard(t, { settings: ours({ ruleset: "dnd5e" }) });
	const area = { shape: "sphere", size: 3, ...AMONG_THEM };
	for (const seat of [gm, player]) {
		const { caught, spared } = await seat.call("area", { area });
		assert.deepEqual([caught.map(one => one.token).sort(), caught[0].saveBonus, spared[0].why], [CAUGHT, 0, "wall"]);
	}
	const { best } = await player.call("area", { area: { shape: "sphere", size: 3 }, aim: { range: 20 } });
	assert.deepEqual([best[0].foes >= 2, best[0].friends, targetsOf(player)], [true, 0, []]);
	await assert.rejects(gm.call("area", { area: { ...area, shape: "blob" } }), /area\.shape/);
	await assert.rejects(player.call("area", { area, from: "orc" }), { code: "forbidden" });
});

test("a DSA5 spell's template is its caster's, whoever is selected, and may be darkness", async t => {
	const items = [{ name: "Dunkelheit", type: "spell", system: { range: { value: "16 Schritt" } } }];
	const { gm } = await play(t, "dsa5", { version: 12, scenes: [courtyard()], items });
	const from = name => ({ flags: { dsa5: { origin: `Actor.ann.Item.${name}` } } });
	await gm.select("orc");
	await drawAt(gm, circle(12, 3, from("Bow")));
	assert.deepEqual([lineOf(gm), targetsOf(gm)], ["2 foes, 1 friend (Bo); Ogre behind a wall", CAUGHT]);
	await gm.target("ogre");
	await drawAt(gm, circle(12, 3, from("Dunkelheit")));
	assert.deepEqual([(await gm.ask()).sight.why, targetsOf(gm)], ["darkness", ["ogre"]]);
});

test("a Mongoose Traveller blast has no preview, and is shown and targeted once it is there", async t => {
	const { gm } = await play(t, "mgt2e", { version: 14, scenes: [courtyard()] });
	await gm.run(({ canvas, structuredClone }) =>
		canvas.scene.createEmbeddedDocuments("MeasuredTemplate", [
			structuredClone({ t: "circle", distance: 3, ...AMONG_THEM }),
		])
	);
	assert.deepEqual([lineOf(gm), targetsOf(gm)], ["2 foes, 1 friend (Bo); Ogre behind a wall", CAUGHT]);
});

test("a late answer does not undo the targets that the user has chosen meanwhile", async t => {
	const { player, server } = await inCourtyard(t);
	server.stall();
	await drawAt(player, circle(13, 3));
	await player.target("ogre");
	server.start();
	await player.wait(100);
	assert.deepEqual([lineOf(player), targetsOf(player)], ["2 foes, 1 friend (Bo); Ogre behind a wall", ["ogre"]]);
});
