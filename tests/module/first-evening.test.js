/** What a GM meets who has read nothing: the first card, the settings, and a game system whose dialogs get nothing. */
import assert from "node:assert/strict";
import test from "node:test";

import { textOf } from "./table/seat.js";
import { emptyTable, includes, play, testOn } from "./table/table.js";
import { MARKUP, OLDEST_AND_NEWEST, houseRules, ours, rangeScene, yard } from "./table/worlds.js";

const CARD = "#chat .dps-bridge-card";
const NEW_WORLD = ours({ welcomed: [] });
const COMMON = ["enabled", "ruleset", "label", "cover", "conditions", "playersField", "heat"];
const without = (seat, text) => assert.doesNotMatch(textOf(seat.tool), text);

for (const [system, settings, expected] of [
	["twodsix", {}, /attack dialog now gets range.*Target a token and attack.K: /],
	["twodsix", { "twodsix.rangeModifierType": "none" }, /Still to be set up: In Twodsix's ruleset settings/],
	["dsa5", {}, /dialogs for combat and spells now get/],
	["dsa5", houseRules("light.dim = -1"), /^DPS BridgeTarget a token: its label shows the total/],
	["mgt2e", {}, /attack dialog now gets range/],
	["dnd5e", {}, /A template targets whom it catches/],
	["other", {}, /^DPS BridgeLabels show distance and light.*choose a “Ruleset”.*pick the field/],
	["other", ours({ ruleset: "d20", rangeField: "system.range" }), /add to your roll by hand.K: /],
]) {
	test(`each GM gets one card in ${system} with ${JSON.stringify(settings)}`, async t => {
		const table = await play(t, system, { settings: { ...NEW_WORLD, ...settings } });
		table.gm.says(CARD, expected);
		table.gm.eachSays(`${CARD} li`, ["K: hold it to see every shot", "P: hold it", "I: the next weapon"]);
		table.player.lacks(CARD);
		(await table.join("gm2")).one(CARD);
		assert.deepEqual([...(await table.join("gm")).window.game.settings.get("dps-bridge", "welcomed")], ["gm", "gm2"]);
	});
}

test("the card has the GM's own keys, and names a module that takes over", async t => {
	const table = emptyTable(t, "dnd5e", { settings: NEW_WORLD, modules: ["midi-qol"] });
	const keys = { "dps-bridge.holdField": [{ key: "Digit7", modifiers: ["Shift"] }], "dps-bridge.nextWeapon": [] };
	const gm = await table.join("gm", "de", { storage: { "core.keybindings": keys } });
	gm.eachSays(`${CARD} li`, ["Shift+7: halten", "P: halten"]);
	gm.says(CARD, "MIDI-QOL");
});

testOn(
	OLDEST_AND_NEWEST,
	"a feature's settings appear once it is on, and the rare ones on a click",
	async (t, version) => {
		const { gm, player } = await play(t, "twodsix", { version, settings: ours({ heatTurns: true, heatScale: 3 }) });
		await gm.openSettings();
		assert.deepEqual(gm.shownSettings, COMMON);
		await gm.tick(gm.field("dps-bridge.heat"));
		assert.deepEqual(gm.shownSettings.slice(7), [
			"heatTurns",
			"weaponHeatField",
			"heatField",
			"gutsField",
			"heatScale",
		]);
		await gm.tick(gm.field("dps-bridge.heatTurns"), false);
		assert.equal(gm.shownSettings.includes("weaponHeatField"), false);
		await gm.tick(gm.field("dps-bridge.heat"), false);

		await gm.click(gm.button("More settings (1 changed)"));
		const registered = [...gm.window.game.settings.settings].filter(([key, { config }]) => config && /^dps/.test(key));
		assert.equal(gm.shownSettings.length, registered.length - 5);
		await gm.enter(gm.field("dps-bridge.distance"), "euclidean");
		await gm.click(gm.button("More settings"));
		await gm.press("save");
		const stored = ["distance", "heatScale", "heatTurns"].map(key => gm.window.game.settings.get("dps-bridge", key));
		assert.deepEqual(stored, ["euclidean", 3, false]);

		await player.openSettings();
		assert.deepEqual(player.shownSettings, ["label", "fieldRadius", "dragLine"]);
	}
);

test("flanking stands below the conditions, and the fields below a chosen ruleset", async t => {
	const { gm } = await play(t, "dnd5e");
	await gm.openSettings();
	assert.deepEqual(gm.shownSettings.slice(4, 7), ["conditions", "flanking", "playersField"]);
	await gm.tick(gm.field("dps-bridge.conditions"), false);
	assert.deepEqual(gm.shownSettings, COMMON);

	const other = (await play(t, "other")).gm;
	await other.openSettings();
	assert.deepEqual(other.shownSettings, COMMON);
	await other.enter(other.field("dps-bridge.ruleset"), "d20");
	assert.deepEqual(other.shownSettings.slice(1, 4), ["ruleset", "rangeField", "reachField"]);
});

test("a GM without an engine finds the connection string at once", async t => {
	const gm = await emptyTable(t, "twodsix").join("gm", "en", { hasKey: false });
	await gm.openSettings();
	assert.ok(gm.shownSettings.includes("connection"));
});

test("the tools stand by when they are used, and only a GM has them", async t => {
	const { gm, player } = await play(t, "twodsix");
	await gm.openWindow();
	assert.deepEqual(gm.texts(".dps-bridge-tools > *"), [
		...["Before play", "SettingsHouse rulesCheck scene"],
		...["If something looks wrong", "Self-testDownload log"],
		...["Between games", "Convert character"],
	]);
	await gm.click(gm.button("Settings"));
	assert.deepEqual(gm.shownSettings, COMMON);
	await player.openWindow();
	player.lacks(".dps-bridge-tools");
});

test("a system without an adapter says what is left to set up, and then that the total is added by hand", async t => {
	const { gm, player } = await play(t, "other", { scenes: [yard()] });
	await player.target("near");
	for (const seat of [gm, player]) await seat.openWindow();
	gm.toolSays(/Still to be set up: In the module's settings, choose a “Ruleset”.*pick the field/);
	player.toolSays("There are no modifiers until a GM has set up the rules.Ann attacksNear: 30 ft");
	without(player, /Total|Still to be|by hand/);

	await gm.set("ruleset", "d20");
	gm.toolSays("Still to be set up: Under “Item fields: range”");
	await gm.set("rangeField", "system.range");
	without(gm, /Still to be/);
	player.toolSays(/add to your roll by hand.*WeaponLongbow.*Total: −2.Add the total to your roll by hand/);
	includes(player.tips[0], "Add the total to your roll by hand.");
});

test("rules with fixed bands need no field", async t => {
	const settings = houseRules("bands.Near.upTo = 5\nbands.Far.modifier = -3");
	const { gm, player } = await play(t, "other", { settings });
	await gm.openWindow();
	without(gm, /Still to be/);
	await player.target("orc");
	await player.openWindow();
	player.toolSays("Total: −3.Add the total");
});

test("rules that a system's dialog cannot take are added by hand too", async t => {
	const { player } = await play(t, "dsa5", { settings: houseRules("bands.Near.number = 1\nbands.Far.modifier = -3") });
	await player.target("near");
	await player.openWindow();
	player.panelSays("8 m, Near");
	await player.choose(player.labelled("Weapon", player.tool), "Sword");
	player.panelSays("8 m, out of range");
	player.toolSays("Connected. Target a token: its label shows the total, which you add to your roll by hand.");
});

test("the window names its attacker, and follows the selection", async t => {
	const scenes = [rangeScene()];
	scenes[0].tokens[1].name = MARKUP;
	const { gm } = await play(t, "twodsix", { scenes });
	await gm.target("orc");
	await gm.openWindow();
	gm.toolSays("In a fightSelect one token");
	await gm.select("ann");
	gm.toolSays("Ann attacksWeaponPistolOrc: 30 m");
	await gm.choose(gm.labelled("Weapon", gm.tool), "Claws");
	await gm.select("near");
	gm.toolSays(`${MARKUP} attacksOrc: 22 m`);
	await gm.select("ann");
	gm.toolSays("Ann attacksWeaponClaws");
	await gm.run(({ game }) => game.actors.get("ann").items.get("Claws").delete());
	gm.toolSays("WeaponPistolOrc: 30 m, long");
});

for (const [system, settings, range] of [
	["other", ours({ ruleset: "d20", rangeField: "system.range" }), "far"],
	["other", houseRules("bands.Near.number = 2", { rangeField: "system.range" }), "20"],
	["twodsix", {}, "1,000/?"],
]) {
	test(`a weapon with the range “${range}” shows its warning and no 0, in ${system}`, async t => {
		const items = [{ name: "Sling", type: "weapon", system: { range } }];
		const { gm, player } = await play(t, system, { scenes: [yard()], settings, items });
		await player.target("near");
		await player.openWindow();
		await player.choose(player.labelled("Weapon", player.tool), "Sling");
		const warning = `The range “${range}”`;
		for (const part of ["Total: range unknown.", warning]) player.toolSays(part);
		player.says(".dps-bridge-label", "30 ft · ? range unknown");
		includes(player.tips[0], warning);
		await player.click(player.button("Post to chat"));
		gm.says(CARD, new RegExp(`Near: range unknown.*The range`));
		if (system !== "twodsix") return;

		await player.attack("Sling", { dialog: false });
		includes(player.notices[0], warning);
		await gm.updateScene({ "environment.darknessLevel": 1 });
		player.toolSays("Total: −2, range unknown.");
		player.says(".dps-bridge-label", "· −2? range unknown");
	});
}

test("DSA5's dialog shows no 0 for a reach that cannot be read", async t => {
	const items = [{ name: "Sling", type: "rangeweapon", system: { reach: { value: "weit" } } }];
	const { player } = await play(t, "dsa5", { scenes: [rangeScene({ darkness: 0 })], items });
	await player.target("orc");
	await player.attack("Sling");
	player.panelSays("Total: range unknown.");
	player.says(".dps-bridge-label", "30 m · ?");
});

test("each shot that is posted to be added by hand is in the replay", async t => {
	const settings = ours({ ruleset: "d20", rangeField: "system.range" });
	const { gm, player, server } = await play(t, "other", { scenes: [yard()], settings });
	await player.openWindow();
	for (const target of ["near", "orc", "orc"]) {
		await player.target(target);
		await player.click(player.button("Post to chat"));
	}
	await gm.update("tokens", "orc", { x: 900 });
	assert.deepEqual(server.replay().match(/rolled at \w+: -\d+/g), [
		"rolled at Near: -2",
		"rolled at Orc: -14",
		"rolled at Orc: -14",
	]);

	await gm.set("rangeField", "system.rnage");
	player.toolSays("There is no total, since no item of this actor was recognised as a weapon.");
});
