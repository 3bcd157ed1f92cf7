/** Exposure, the line of a drag, and the attack of opportunity that follows. */
import assert from "node:assert/strict";
import test from "node:test";

import { includes, play, testOn } from "./table/table.js";
import {
	MARKUP,
	OLDEST_AND_NEWEST,
	VERSIONS,
	combat,
	crate,
	houseRules,
	lamp,
	ours,
	scene,
	token,
	wall,
} from "./table/worlds.js";

const FEET = { distance: 5, units: "ft" };
const [LEGEND, LINE, TIP] = ["#dps-bridge-legend", "#dps-bridge-drag", "#dps-bridge-cell"];

/** In daylight. The orc stands east of Ann and beside her, and two goblins further off behind a crate. */
const camp = ({ orc, ...more } = {}) => [
	scene(
		[
			token("ann", 3, 3),
			token("orc", 4, 3, orc),
			...[2, 4].map(row => token(`far-${row}`, 12, row, { name: "Goblin" })),
		],
		{ darkness: 0, tokenVision: false, grid: FEET, walls: [crate([1000, 0, 1000, 900])], ...more }
	),
];

const key = (seat, type, code) => seat.run(window => window.dispatchEvent(new window.KeyboardEvent(type, { code })));
const drag = (seat, x, y, waypoints) => seat.run(({ canvas }) => canvas.tokens.get("ann").dragTo({ x, y }, waypoints));
const drop = seat => seat.run(({ canvas }) => canvas.tokens.get("ann").endDrag());
const move = (seat, name, place, options) =>
	seat.run(({ canvas }) => canvas.scene.tokens.get(name).update(place, options));

test("the second key shows exposure, and the cell under the pointer names who would see", async t => {
	const { gm, player } = await play(t, "dnd5e", { scenes: camp() });
	await player.pointAt(150, 350);
	await key(player, "keydown", "KeyP");
	player.says(LEGEND, /^ExposureTo Orc, 2 × Goblin.*within reach.*It ends 60 ft away/);
	assert.deepEqual(player.texts(TIP), ["Seen by Orc, 2 × Goblin"]);
	await player.pointAt(550, 350);
	player.says(TIP, "within reach of Orc");
	await gm.setStatuses("orc", "dead");
	assert.deepEqual(player.texts(TIP), ["Seen by 2 × Goblin · half cover"]);
	await gm.updateScene({ "environment.darknessLevel": 1 });
	assert.deepEqual(player.texts(TIP), ["Unseen · hiding is allowed"]);
	player.says(LEGEND, "•\u00a0hiding is allowed here");
	await player.pointAt(550, 350, "#players");
	player.lacks(TIP);

	await key(player, "keydown", "KeyK");
	player.says(LEGEND, /^Field of fire/);
	await key(player, "keyup", "KeyK");
	player.says(LEGEND, /^Exposure/);
	await key(player, "keyup", "KeyP");
	player.lacks(`${LEGEND}, ${TIP}, .dps-bridge-label`);
});

test("one picture is kept on at a time, and none for players if the GM denies it", async t => {
	const { gm, player } = await play(t, "twodsix", { scenes: camp(), lang: "de" });
	await player.click(player.all("#controls a")[0]);
	await player.click(player.all("#controls a")[1]);
	player.says(LEGEND, /^Wer sieht mich/);
	assert.equal(player.window.game.settings.get("dps-bridge", "showField"), false);
	await gm.set("playersField", false);
	await drag(player, 0, 0);
	player.lacks(`${LEGEND}, ${LINE}`);
	await assert.rejects(player.call("exposure", {}), { code: "fieldDenied" });
});

test("a GM with several guards selected gets their blind spots, with passive Perception", async t => {
	const actors = [{ _id: "guard", system: { skills: { prc: { passive: 13 } } } }];
	const scenes = camp({ orc: { actorId: "guard" }, darkness: 0.5, walls: [wall("w", [0, 600, 2000, 600])] });
	const { gm } = await play(t, "dnd5e", { scenes, actors });
	await gm.select("orc");
	await gm.run(({ canvas }) => canvas.tokens.get("far-2").control({ releaseOthers: false }));
	await gm.set("showExposure", true);
	gm.says(LEGEND, /^Blind spotsOf Orc, Goblin.*highest passive Perception/);
	await gm.pointAt(750, 350);
	gm.says(TIP, "Seen by Orc, Goblin · dim · passive Perception 8");
	await gm.pointAt(750, 750);
	gm.says(TIP, "Unseen");
});

test("a drag says who would see and whom it provokes, names nobody in secret, and follows the scene", async t => {
	const { gm, player } = await play(t, "dnd5e", { scenes: camp({ orc: { name: MARKUP } }) });
	await drag(player, 300, 400);
	assert.deepEqual(player.texts(LINE), [`Seen by ${MARKUP}, 2 × Goblin · within reach of ${MARKUP}`]);
	await gm.update("tokens", "orc", { displayName: 0 });
	await drag(player, 0, 300);
	assert.deepEqual(player.texts(LINE), ["Seen by 2 × Goblin, 1 more ⚔ Provokes an enemy"]);
	await gm.update("tokens", "orc", { hidden: true });
	assert.deepEqual(player.texts(LINE), ["Seen by 2 × Goblin · half cover"]);
	await drop(player);
	player.lacks(LINE);
	await player.set("dragLine", false);
	await drag(player, 0, 300);
	player.lacks(LINE);
});

test("a drag goes by its waypoints, and a teleport provokes nobody", async t => {
	const { player } = await play(t, "dnd5e", { version: 14, scenes: camp() });
	await drag(player, 300, 400, [{ x: 0, y: 400 }]);
	player.says(LINE, "Provokes Orc");
	await drag(player, 0, 300, [{ x: 0, y: 300, action: "blink" }]);
	player.says(LINE, /Goblin$/);
});

test("under Twodsix the world's melee range is the reach, also against a token without a weapon", async t => {
	const settings = houseRules('extends = "twodsix"\nopportunity.provokedBy = "leavingReach"');
	const { gm } = await play(t, "twodsix", { scenes: camp({ grid: { distance: 1, units: "m" } }), settings });
	const dragOrc = x => gm.run(({ canvas }) => canvas.tokens.get("orc").dragTo({ x, y: 300 }));
	await dragOrc(500);
	gm.says(LINE, /within reach of Ann$/);
	await dragOrc(600);
	gm.says(LINE, "Provokes Ann");
});

test("a hidden token provokes nobody, and a hidden enemy is still provoked", async t => {
	const { gm } = await play(t, "dnd5e", { scenes: camp({ orc: { hidden: true } }) });
	await drag(gm, 0, 300);
	gm.says(LINE, "Provokes Orc");
	await gm.update("tokens", "ann", { hidden: true });
	gm.says(LINE, /Goblin$/);
});

test("a drag tells nothing of unlit ground, and out of turn it provokes nobody", async t => {
	const scenes = camp({ darkness: 1, tokenVision: true, lights: [lamp("lamp", 450, 350, { bright: 15, dim: 15 })] });
	scenes[0].tokens[0].sight = { enabled: true, range: 0 };
	const { player } = await play(t, "dnd5e", { scenes, combats: combat("orc", "ann") });
	await player.select("ann");
	await player.set("showField", true);
	await drag(player, 200, 300);
	assert.deepEqual([player.texts(LINE), player.labels.length], [["Seen by Orc"], 1]);
	await drag(player, 300, 900);
	player.lacks(`${LINE}, .dps-bridge-label`);
});

test("the GM's warning goes by the enemy's weapons, and a player's by its size", async t => {
	const glaive = { _id: "g", name: "Glaive", type: "weapon", attack: {}, system: { properties: ["rch"] } };
	const actors = [{ _id: "guard", items: [glaive] }];
	const { gm, player } = await play(t, "dnd5e", { scenes: camp({ orc: { actorId: "guard" } }), actors });
	for (const seat of [gm, player]) await drag(seat, 200, 300);
	gm.says(LINE, /within reach of Orc$/);
	player.says(LINE, /Provokes Orc$/);
});

test("a line never outlasts its drag, and a fast drag asks little", async t => {
	const table = await play(t, "dnd5e", { scenes: camp() });
	await drag(table.player, 0, 0);
	table.server.stall();
	for (let x = 0; x < 900; x += 100) await drag(table.player, x, 600);
	await table.pause(400);
	table.player.lacks(LINE);
	await drop(table.player);
	table.server.start();
	await table.pause();
	table.player.lacks(LINE);
	assert.equal(table.player.window.game.hub.received.filter(({ data }) => data.reply?.provokes).length, 2);
});

const blow = async seat => (await seat.call("measure", { to: "orc", weapon: { kind: "melee" } })).targets[0];

testOn(
	VERSIONS,
	"an attack of opportunity is rated where the target left the reach, until its turn ends",
	async (t, version) => {
		const scenes = camp({ darkness: 1, lights: [lamp("lamp", 350, 350, { bright: 15, dim: 15 })] });
		const { gm, player } = await play(t, "dnd5e", { version, scenes, combats: combat("orc", "ann") });
		await move(gm, "orc", { x: 400, y: 400 });
		await move(gm, "orc", { x: 400, y: 900 });
		await move(gm, "far-2", { x: 1300 });
		await player.target("orc");
		await player.attack("Dagger");
		player.panelSays("attack of opportunity, from where it left the reach; 5 ft");
		includes(player.labels[0], "5 ft · 0 opportunity attack");
		assert.equal((await blow(player)).light.level, "bright");
		await gm.run(({ game }) => game.combats.get("fight").nextTurn());
		player.panelSays("out of range");
	}
);

testOn(OLDEST_AND_NEWEST, "outside a combat the last move counts, unless it is a teleport", async (t, version) => {
	const { gm, player } = await play(t, "dnd5e", { version, scenes: camp() });
	const isOpportunity = async () => Boolean((await blow(player)).opportunity);
	await move(gm, "orc", { x: 900 });
	assert.equal(await isOpportunity(), true);
	await move(gm, "far-2", { x: 1300 });
	assert.equal(await isOpportunity(), true);
	await move(gm, "ann", { x: 500, y: 400 }); // beside the way that it took
	assert.equal(await isOpportunity(), false);
	await move(gm, "orc", { x: 400, y: 400 });
	await move(gm, "orc", { elevation: 30 });
	assert.equal(await isOpportunity(), true);
	await move(gm, "orc", { elevation: 0 });
	await gm.update("tokens", "orc", { hidden: true });
	await move(gm, "orc", { x: 0 });
	await gm.update("tokens", "orc", { hidden: false });
	assert.equal(await isOpportunity(), false);
	await move(gm, "orc", { x: 400 });
	await move(gm, "orc", { x: 900 }, version < 13 ? { teleport: true } : { action: "blink" });
	assert.equal(await isOpportunity(), false);
});

test("with conditions off, a target that has left the reach is out of range", async t => {
	const { gm, player } = await play(t, "dnd5e", { scenes: camp(), settings: ours({ conditions: false }) });
	await move(gm, "orc", { x: 900 });
	assert.equal((await blow(player)).band, "out");
});

test("the API gives an exposure whole, for a token or for guards", async t => {
	const { gm, player } = await play(t, "dnd5e", { scenes: camp() });
	const own = await player.call("exposure", { radius: 30, by: "orc", path: [[50, 350]] });
	assert.deepEqual([own.cells.length, own.atEnd.seenBy], [61 ** 2, ["orc"]]);
	assert.deepEqual(own.provokes, [{ token: "orc", x: 350, y: 350 }]);
	assert.equal((await gm.call("exposure", { from: null, by: ["far-2", "far-4"], radius: 1 })).cells.length, 15);
	await assert.rejects(player.call("exposure", { from: null, by: ["orc"] }), { code: "forbidden" });
	await assert.rejects(gm.call("exposure", { from: null }), /expected a token/);
});

test("DSA5: an enemy's Darksight counts", async t => {
	const darksight = { _id: "d", name: "Darksight", type: "advantage", system: { step: { value: 2 } } };
	const scenes = camp({ orc: { actorId: "dwarf" }, darkness: 0.8 });
	const { player } = await play(t, "dsa5", { scenes, actors: [{ _id: "dwarf", items: [darksight] }] });
	assert.deepEqual((await player.call("exposure", { radius: 0 })).outcomes[0].seenBy, ["orc"]);
});

test("the legend has every value that is drawn and explains its marks, and labels go with the scene", async t => {
	const { player } = await play(t, "dnd5e", { scenes: camp() });
	await player.set("showField", true);
	const swatches = player.texts(`${LEGEND} .dps-bridge-swatch`);
	assert.deepEqual(swatches, ["▼", "−2▼"]);
	player.says(LEGEND, /−2▼half cover \/ long range, half cover▼\sdisadvantage.*It ends 100 ft away/);
	await player.target("far-2");
	player.says(LEGEND, /^Where to stand.*−2▼half cover, enemy beside you.*★\sbest shot/);
	assert.equal(player.labels.length, 3);
	player.window.Hooks.callAll("canvasTearDown");
	player.lacks(".dps-bridge-label");
});
