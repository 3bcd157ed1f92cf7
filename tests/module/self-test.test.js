/** The self-test: each check passes, fails when its subject is broken, and says when it cannot be made. What draws is in tests/foundry. */
import assert from "node:assert/strict";
import test from "node:test";

import { plain } from "./table/seat.js";
import { emptyTable, includes, play, testOn } from "./table/table.js";
import { MARKUP, OLDEST_AND_NEWEST, VERSIONS, rangeScene, rectangle, scene, shade, token } from "./table/worlds.js";

const CHANNEL = "module.dps-bridge";

/** Run the self-test, and return what its button copies. */
async function selfTest(gm, [title, copy] = ["Self-test", "Copy report"]) {
	await gm.openTool(title);
	await gm.wait(30000);
	await gm.click(gm.button(copy, gm.tool));
	return gm.window.standIn.clipboard;
}

const withRegion = more => rangeScene({ regions: [shade("cellar", [rectangle(0, 2000, 500, 500)], 0.3)], ...more });

testOn(VERSIONS, "a sound world passes, and nothing in it changes", async (t, version) => {
	const { gm, player, hub } = await play(t, "twodsix", { version, scenes: [withRegion()] });
	const { canvas, game } = gm.window;
	canvas.scene.walls.get("door").sheet.submitOnClose = true;
	const state = () =>
		[gm, player].map(({ window }) => JSON.stringify([window.canvas.scene._source, { ...window.localStorage }]));
	const before = state();
	hub.latencyMs = 40;
	const report = await selfTest(gm);
	includes(report, `DPS Bridge ${game.modules.get("dps-bridge").version}, Foundry ${version}.0, twodsix ${version}.1.`);
	includes(report, "Status: connected (server).\n\nField of fire\n- Failed"); // what has failed comes first
	includes(report, "Passed: Nothing else is on K, P, I");
	for (const name of ["Settings", "Scene", "Wall", "Region"]) includes(report, `Passed: ${name}: the fields are there`);
	includes(report, "Passed: The 3 methods");
	includes(report, "Passed: Player 1 answered in 80 ms");
	includes(report, "8 passed, 1 failed, 4 not checked");
	includes(report, /Failed: The field of fire could not be drawn: ReferenceError \(display\/picture.js:\d+\)/); // no PixiJS here

	assert.deepEqual(hub.changes, []);
	assert.deepEqual(state(), before);
	assert.deepEqual(gm.texts(".app header"), ["DPS Bridge", "Self-test"]);
	player.lacks(".app, #notifications article");
});

for (const [lang, words] of Object.entries({ en: undefined, de: ["Selbsttest", "Bericht kopieren"] })) {
	test(`the report has all its words and no name, in ${lang}`, async t => {
		const data = withRegion({ name: "Secret scene" });
		for (const doc of [...data.tokens, ...data.regions]) doc.name = `Secret ${doc._id} ${MARKUP}`;
		const users = ["gm", "player"].map(id => ({ id, name: `Secret ${id}`, isGM: id === "gm" }));
		const table = emptyTable(t, "twodsix", { scenes: [data], users, id: "secret-world", modules: ["secret-maps"] });
		table.server.string = "ws://127.0.0.1:8765#secret-key";
		const gm = await table.join("gm", lang);
		await table.join("player", lang);
		const { canvas } = gm.window;
		canvas.effects.getDarknessLevel = () => 0;
		canvas.scene.sheet.render = () => {
			throw new gm.window.RangeError(canvas.scene.name);
		};
		const report = await selfTest(gm, words);
		includes(report, "[5], ");
		includes(report, /RangeError \(tools\/self-test\/sheets.js:\d+\)/);
		assert.doesNotMatch(report, /secret|127\.0|file:|DPS\.|undefined|[{}]/i);
		assert.doesNotMatch(gm.one(".dps-bridge-report").textContent, /secret/i);
		gm.toolSays(`[5] Secret cellar ${MARKUP}`);
	});
}

test("a key clashes with an action that takes the same modifiers, and with no other", async t => {
	const gm = await emptyTable(t, "twodsix", { modules: ["aedifs-tactical-grid"] }).join("gm");
	const bind = (action, ...keys) => gm.run(({ game }) => game.keybindings.set("dps-bridge", action, keys));
	await bind("holdField", { key: "KeyG" });
	await bind("nextWeapon", { key: "KeyT", modifiers: ["Shift"] }, { key: "KeyV" });
	assert.deepEqual((await selfTest(gm)).match(/Failed: \S+ starts.*?\. /g), [
		"Failed: Shift+T starts both dps-bridge.nextWeapon and core.target. ",
		"Failed: G starts both dps-bridge.holdField and aedifs-tactical-grid.toggleGrid. ",
	]);
	await bind("holdField");
	await bind("holdExposure");
	await bind("nextWeapon");
	includes(await selfTest(gm), "Not checked: DPS Bridge has no key");
});

testOn(OLDEST_AND_NEWEST, "a sheet fails that no longer fires its hook, or does not open", async (t, version) => {
	const { gm } = await play(t, "twodsix", { version, scenes: [withRegion()] });
	const { canvas, game } = gm.window;
	const owners = { Settings: game.settings, Scene: canvas.scene, Wall: canvas.scene.walls.get("door") };
	Object.assign(owners, { Region: canvas.scene.regions.get("cellar") });
	for (const owner of Object.values(owners)) owner.sheet.hook = "Renamed";
	const report = await selfTest(gm);
	for (const name of Object.keys(owners)) includes(report, `Failed: ${name}: the sheet lacks [name=`);
	canvas.scene.sheet.render = () => {};
	includes(await selfTest(gm), "Failed: Scene: the sheet did not open");
});

test("a sheet that the GM has open keeps their edits", async t => {
	const { gm } = await play(t, "twodsix");
	await gm.run(({ canvas }) => canvas.scene.sheet.render(true));
	await gm.enter(gm.field("flags.dps-bridge.mode"), "disabled");
	includes(await selfTest(gm), "Passed: Scene: the fields are there");
	assert.equal(gm.field("flags.dps-bridge.mode").value, "disabled");
});

for (const [system, weapon] of Object.entries({ twodsix: "Pistol", dsa5: "Bow", dnd5e: "Shortbow", mgt2e: "Pistol" })) {
	test(`the seams of a ${system} dialog pass only once an attack has come by them`, async t => {
		const gm = await emptyTable(t, system).join("gm");
		includes(await selfTest(gm), "Not checked: The roll dialog: no attack has reached");
		await gm.target("orc");
		await gm.attack(weapon);
		includes(await selfTest(gm), "Passed: The attacks in this browser had all");
	});
}

test("a seam fails that is missed in a roll, by a player, or as a method; and so does an old release", async t => {
	const { gm, player } = await play(t, "twodsix");
	const { game, Hooks } = gm.window;
	Hooks.events.renderDialogV2 = [];
	await gm.attack("Pistol");
	await gm.roll();
	await player.run(window => window.game.socket.emit(CHANNEL, { type: "seamMoved", seam: "rollModifiers" }));
	game.twodsix.TwodsixRollSettings.create = undefined;
	const seams = "game.twodsix.TwodsixRollSettings.create, .roll-settings, rollModifiers";
	includes(await selfTest(gm), `Failed: Not where DPS Bridge expects it: ${seams}.`);
	game.system.version = "5.1";
	includes(await selfTest(gm), "Failed: The game system is too old. Update it to 5.2");
});

for (const lost of ["selfTest", "selfTestReply"]) {
	test(`a message fails where its ${lost} is lost`, async t => {
		const { gm, hub } = await play(t, "twodsix");
		hub.loses = ({ type }) => type === lost;
		const report = await selfTest(gm);
		includes(report, "Failed: Player 1 did not answer");
		includes(report, "Not checked: Player 1: no answer came");
	});
}

test("a player's browser answers a GM alone, and only the one who was asked counts", async t => {
	const table = await play(t, "twodsix");
	const { gm, player, hub } = table;
	const other = await table.join("other");
	await other.run(({ game }) => game.socket.emit(CHANNEL, { type: "selfTest", id: "1", check: "echo" }));
	assert.deepEqual(plain(other.window.game.hub.received.filter(({ data }) => data.type === "selfTestReply")), []);

	hub.loses = ({ type, isPassedOn }) => type === "selfTestReply" && !isPassedOn;
	player.window.game.socket.on(CHANNEL, ({ id }) =>
		other.window.game.socket.emit(
			CHANNEL,
			{ type: "selfTestReply", id, reply: {}, isPassedOn: true },
			{ recipients: ["gm"] }
		)
	);
	assert.doesNotMatch(await selfTest(gm), /answered in/);
});

test("alone, on an empty scene and then without an engine, it says what it could not check", async t => {
	const table = emptyTable(t, "other", { scenes: [scene([])] });
	const gm = await table.join("gm");
	const report = await selfTest(gm);
	for (const why of ["Wall: view a scene", "Region: view a scene", "DPS Bridge fills no roll dialog"]) {
		includes(report, `Not checked: ${why}`);
	}
	includes(report, "and back\n- Not checked: No player is online.");
	includes(
		report,
		"does\n- Not checked: No player is online.\n- Not checked: The GM's browser in a player's place: there is no fog"
	);
	includes(report, "3 passed, 0 failed, 8 not checked");
	table.server.kill();
	await gm.run(({ canvas }) => canvas.show(null));
	const without = await selfTest(gm);
	includes(without, "Not checked: Scene: none is being viewed");
	includes(without, "Not checked: This needs the engine, and the status is “server not running”");
});

test("a check that throws fails, and the others are made", async t => {
	const { gm } = await play(t, "twodsix");
	gm.window.game.keybindings.activeKeys = undefined;
	const report = await selfTest(gm);
	includes(report, /Keys\n- Failed: TypeError \(tools\/self-test\/keys.js:\d+\)/);
	includes(report, "Passed: Compared 14 values");
});

test("a long list of differences is cut short, and logged whole", async t => {
	const crowd = Array.from({ length: 8 }, (_, place) => token(`orc-${place}`, place, 0));
	const { gm, server } = await play(t, "twodsix", { scenes: [scene(crowd)] });
	gm.window.canvas.scene.grid.measurePath = () => ({ distance: 99 });
	includes(await selfTest(gm), "And 8 more");
	assert.equal(server.received("note")[0].selfTest.differences.length, 28);
});

testOn(OLDEST_AND_NEWEST, "the comparison passes, and counts what is intended", async (t, version) => {
	const { gm } = await play(t, "twodsix", { version });
	await gm.update("tokens", "near", { elevation: 25 });
	await selfTest(gm);
	gm.toolSays(
		`Passed: Compared 14 values with Foundry's own. Unexpected differences: 0. Intended ones: ${version === 12 ? 2 : 0}.`
	);
});

test("differences are listed by number, and logged by name", async t => {
	const { gm, server } = await play(t, "twodsix");
	gm.window.canvas.scene.grid.measurePath = () => ({ distance: 8 });
	gm.window.canvas.effects.testInsideLight = () => false;
	await selfTest(gm);
	gm.toolSays("Failed: Compared 14 values");
	gm.toolSays("not in the report: [1] Ann, [2] Orc");
	gm.toolSays("[1] → [2], distance: Foundry 8, DPS Bridge 30.");
	gm.toolSays("[2], light: Foundry unlit, DPS Bridge lit.");
	const [note, ...further] = server.received("note");
	assert.deepEqual(further, []);
	assert.deepEqual(
		note.selfTest.differences.find(({ what, tokens }) => what === "light" && tokens[0] === "Orc"),
		{ what: "light", tokens: ["Orc"], foundry: "unlit", server: "lit", intended: false }
	);
	includes(server.replay(), "Foundry unlit");
});

testOn(OLDEST_AND_NEWEST, "sight and the darkness in regions are compared", async (t, version) => {
	const cellar = shade("cellar", [rectangle(0, 2000, 500, 500)], 0.3, { elevation: { bottom: 5 }, name: "Cellar" });
	const flags = { "dps-bridge": { obscures: "heavy" } };
	const cloud = { _id: "cloud", name: "Cloud", shapes: [rectangle(500, 400, 200, 300)], behaviors: [], flags };
	const data = rangeScene({ regions: [cellar, cloud] });
	data.tokens[0].sight = { enabled: true };
	data.tokens.push(token("glow", 2, 9, { light: { bright: 1 } }));
	const { gm } = await play(t, "twodsix", { version, scenes: [data] });
	await gm.select("ann");
	await selfTest(gm);
	gm.toolSays("Compared 25 values with Foundry's own. Unexpected differences: 0. Intended ones: 1.");
	gm.window.canvas.visibility.testVisibility = () => false;
	gm.window.canvas.effects.getDarknessLevel = () => 0.8;
	await selfTest(gm);
	gm.toolSays("[1] → [2], sight: Foundry not seen, DPS Bridge seen.");
	gm.toolSays("[3], darkness: Foundry 0.8, DPS Bridge 0.3.");
	gm.toolSays("[3] Cellar");
});

test("that Foundry sees an ethereal token is an intended difference", async t => {
	const { gm } = await play(t, "twodsix");
	await gm.update("tokens", "ann", { "sight.enabled": true });
	await gm.setStatuses("orc", "ethereal");
	await gm.select("ann");
	includes(await selfTest(gm), "Unexpected differences: 0. Intended ones: 1.");
});
