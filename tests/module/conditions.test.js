/** Statuses, allies and movement in each game system's dialog, in the label and in the legend. */
import assert from "node:assert/strict";
import test from "node:test";

import { extras, rolledValue } from "./table/dsa5.js";
import { textOf } from "./table/seat.js";
import { includes, play, testOn } from "./table/table.js";
import { VERSIONS, combat, crate, ours, scene, token } from "./table/worlds.js";

const FEET = { distance: 5, units: "ft" };
const DEFAULT_BUTTON = ".dialog-buttons [autofocus]";

/** In daylight: Ann, an orc some cells east of her, and her friend Bo on its other side or far off. */
const brawl = (column, { bo = [column + 1, 0], ...more } = {}) => [
	scene([token("ann", 0, 0), token("orc", column, 0), token("bo", ...bo, { disposition: 1, actorId: "near" })], {
		darkness: 0,
		...more,
	}),
];
const FAR_OFF = [0, 9];

async function aiming(t, system, options) {
	const table = await play(t, system, options);
	await table.player.target("orc");
	return table;
}

const mode = seat => textOf(seat.one(DEFAULT_BUTTON));
const nextTurn = seat => seat.run(({ game }) => game.combats.get("fight").nextTurn());

test("dnd5e: each cause has its reason and its box, and the open dialog follows a status", async t => {
	const { gm, player } = await aiming(t, "dnd5e", { scenes: brawl(6, { grid: FEET }) });
	await player.attack("Shortbow");
	await gm.setStatuses("orc", "prone");
	player.panelSays("target prone (disadvantage), attacked from further away");
	includes(player.labels[0], "30 ft · ▼ target prone");
	includes(player.tips[0], "Shortbow: normal range · 0, disadvantage");
	await gm.setStatuses("ann", "hiding");
	assert.equal(mode(player), "normal");
	await player.tick(player.labelled("Target prone"), false);
	player.panelSays("Overruled: without Target prone (disadvantage).");
	assert.doesNotMatch(player.panel, /cancel/);
	assert.doesNotMatch(player.labels[0], /target prone/);
	await player.update("tokens", "ann", { x: 500 });
	assert.equal(player.labelled("Target prone (advantage)").checked, true);
	await player.update("tokens", "ann", { x: 0 });
	assert.equal(player.labelled("Target prone (disadvantage)").checked, false);
	await player.click(player.one(DEFAULT_BUTTON));
	assert.equal(player.takeRolls()[0].mode, "advantage");
});

test("dnd5e: a new target has its own conditions, and the attacker's are one box for all", async t => {
	const { gm, player } = await aiming(t, "dnd5e", { scenes: brawl(6, { grid: FEET, bo: [6, 6] }) });
	for (const id of ["orc", "near"]) await gm.setStatuses(id, "restrained");
	await player.attack("Shortbow");
	await player.tick(player.labelled("Target restrained"), false);
	await player.target("bo");
	assert.equal(mode(player), "advantage");
	await gm.setStatuses("ann", "poisoned");
	await player.target("bo", "orc");
	await player.tick(player.labelled("Attacker poisoned", player.rows[0]), false);
	assert.equal(mode(player), "advantage");
});

test("dnd5e: a cause that the map cannot decide is offered, and says what it depends on", async t => {
	const { gm, player } = await aiming(t, "dnd5e", { scenes: brawl(1, { grid: FEET }), lang: "de" });
	await gm.setStatuses("ann", "grappled");
	await player.attack("Dagger");
	player.panelSays("Angreifer gepackt, was gegen den Packenden nicht hindert, zählt daher nur mit Haken");
	assert.equal(mode(player), "normal");
	await player.tick(player.labelled("Angreifer gepackt"));
	assert.equal(mode(player), "disadvantage");
	await player.tick(player.labelled("Angreifer gepackt"), false);
	assert.equal(mode(player), "normal");
	player.lacks(".dps-bridge-total button");
});

test("dnd5e: Pack Tactics, flanking by its setting, immunities, and the one switch for all", async t => {
	const items = [{ name: "Rudeltaktik", type: "feat", system: {} }];
	const { gm, player } = await aiming(t, "dnd5e", { scenes: brawl(1, { grid: FEET }), items });
	await player.attack("Dagger");
	const boxes = () => player.texts(".dps-bridge-fields label").map(text => text.trim());
	assert.deepEqual(boxes(), ["Pack Tactics (advantage)"]);
	await gm.set("flanking", true);
	await gm.updateActor("orc", { statuses: ["restrained", "prone"], "system.traits.ci.value": ["prone"] });
	assert.deepEqual(boxes(), ["Target restrained (advantage)", "Flanking (advantage)", "Pack Tactics (advantage)"]);
	await gm.set("conditions", false);
	assert.deepEqual([boxes(), mode(player)], [[], "normal"]);
});

test("dnd5e: the attacker's own conditions count without a target, and the legend names them", async t => {
	const { gm, player } = await play(t, "dnd5e", { scenes: brawl(6, { grid: FEET }) });
	await gm.setStatuses("ann", "poisoned");
	await player.attack("Shortbow", { key: "normal" });
	assert.equal(player.takeRolls()[0].mode, "disadvantage");
	await player.set("fieldRadius", 5);
	await player.set("showField", true);
	await player.wait(2000);
	player.says("#dps-bridge-legend", "In every value: attacker poisoned (disadvantage).");
});

test("dnd5e: a player's roll counts the status of an unseen target, and does not name it", async t => {
	const { gm, player } = await aiming(t, "dnd5e", { scenes: brawl(6, { grid: FEET }) });
	await gm.update("tokens", "ann", { "sight.enabled": true });
	await player.select("ann");
	await gm.setStatuses("orc", "invisible", "restrained");
	await player.attack("Shortbow");
	player.panelSays("something hidden from you (advantage)");
	assert.doesNotMatch(player.panel, /restrained/i);
	assert.equal(mode(player), "normal");
});

test("dnd5e: conditions are left to Midi-QOL with the rest of the roll", async t => {
	const { gm, player } = await aiming(t, "dnd5e", { scenes: brawl(6, { grid: FEET }), modules: ["midi-qol"] });
	await gm.setStatuses("orc", "restrained");
	await player.attack("Shortbow", { key: "normal" });
	assert.equal(player.takeRolls()[0].mode, "normal");
});

testOn(
	VERSIONS,
	"movement counts in a combat until the token's next turn, and a teleport is none",
	async (t, version) => {
		const { gm, player } = await aiming(t, "mgt2e", { version, scenes: brawl(6), combats: combat("orc", "ann") });
		const move = (y, how) => gm.run(({ canvas }) => canvas.scene.tokens.get("orc").update({ y }, how));
		await player.attack("Pistol");
		await move(600);
		await move(2000, { action: "blink", teleport: true });
		await move(600, { action: "blink", teleport: true });
		assert.doesNotMatch(player.panel, /moving/);
		await move(0);
		await nextTurn(gm);
		player.panelSays("target moving (−1)");
		await nextTurn(gm);
		assert.doesNotMatch(player.panel, /moving/);
	}
);

testOn(VERSIONS, "outside a combat no movement counts", async (t, version) => {
	const { gm, player } = await aiming(t, "mgt2e", { version, scenes: brawl(6), combats: combat("ann") });
	await gm.update("tokens", "orc", { y: 1200 });
	await player.attack("Pistol");
	assert.deepEqual(await player.roll(), [{ range: 0, dm: 0 }]);
});

test("mgt2e: a prone target, and a blade's reach", async t => {
	const { gm, player } = await aiming(t, "mgt2e", { scenes: brawl(6) });
	await gm.setStatuses("orc", "prone");
	await player.attack("Pistol");
	assert.deepEqual(await player.roll(), [{ range: 0, dm: -1 }]);
	await player.attack("Blade");
	player.panelSays("6 m, out of range");
	await gm.set("conditions", false);
	assert.doesNotMatch(player.panel, /out of range/);
});

for (const [list, ranged, melee] of [
	["Movement -1, Prone (ranged) -2, Prone (melee) +2", { "Prone (ranged)": -2, Movement: -1 }, { "Prone (melee)": 2 }],
	["Running -1, Prone (ranged) -2 | prone, Attacker prone -3", { "Prone (ranged)": -2, Running: -1 }, {}],
	["Into Hand-to-Hand -2, Prone -1 | prone", { Prone: -1, "Into Hand-to-Hand": -2 }, { Prone: -1 }],
	[
		"Liegend (Nahkampf) +1, Ziel liegend (Fernkampf) -2",
		{ "Ziel liegend (Fernkampf)": -2 },
		{ "Liegend (Nahkampf)": 1 },
	],
	["Movement (normal) -2, Movement (fast) -4", { "Movement (normal)": -2 }, {}],
	[
		[
			"Not moving +1, Target stationary (no movement) +1, Firing from prone +1, Firing while running -2",
			"Unbewegtes Ziel +2, Ziel bewegt sich nicht +2, Schuss aus der Bewegung -2, Liegend schießen +1",
			"Firing at a moving target -1, Firing at prone target -3",
		].join(", "),
		{ "Firing at prone target": -3, "Firing at a moving target": -1 },
		{ "Firing at prone target": -3 },
	],
]) {
	test(`Twodsix ticks each entry once, of "${list}"`, async t => {
		const settings = { "twodsix.targetDMList": list };
		const { gm, player } = await aiming(t, "twodsix", { scenes: brawl(1), combats: combat("orc"), settings });
		await gm.setStatuses("orc", "prone");
		for (const y of [600, 0]) await gm.update("tokens", "orc", { y });
		for (const [weapon, conditions] of [
			["Pistol", ranged],
			["Claws", melee],
		]) {
			await player.attack(weapon);
			assert.deepEqual((await player.roll())[0].conditions, conditions);
		}
	});
}

test("DSA5 ticks its own box for a shot into melee, which can be unticked", async t => {
	const { gm, player } = await aiming(t, "dsa5", { scenes: brawl(20) });
	await player.attack("Bow");
	const box = player.field("combatTurmoil");
	player.panelSays("shot into melee (−2)");
	await gm.setStatuses("near", "stunned"); // one level of stupor
	await player.tick(box, false);
	player.panelSays("Total: 0. Overruled: without Shot into melee −2.");
	await player.tick(box);
	player.lacks(".dps-bridge-total button");
	await gm.setStatuses("near", "incapacitated");
	await player.tick(box);
	assert.equal(await rolledValue(player), 10);
});

test("DSA5 has cover as a smaller size, never below tiny", async t => {
	const walls = [crate([1500, -500, 1500, 500], "three-quarters")];
	const { gm, player } = await aiming(t, "dsa5", { scenes: brawl(20, { bo: FAR_OFF, walls }) });
	await player.attack("Bow");
	player.panelSays("three-quarters cover (−8), as 2 sizes smaller");
	await player.enter(player.field("size"), "-4");
	player.panelSays("Total: −4. Overruled: Cover −4 in place of −8.");
	assert.equal(await rolledValue(player), 8);
	await gm.updateActor("orc", { "system.status.size.value": "small" });
	await player.attack("Bow");
	assert.equal(player.field("size").value, "-8");
	player.panelSays("Total: −4.");
	assert.equal(await rolledValue(player), 4);
});

test("DSA5's size follows a new target", async t => {
	const walls = [crate([1500, -500, 1500, 200])];
	const { gm, player } = await play(t, "dsa5", { scenes: brawl(20, { bo: [0, 20], walls }) });
	await gm.updateActor("near", { "system.status.size.value": "big" });
	await player.target("bo");
	await player.attack("Bow");
	for (const [targets, size] of [
		[["orc"], "-4"],
		[["bo"], "4"],
		[["bo", "orc"], "-4"],
	]) {
		await player.target(...targets);
		assert.equal(player.field("size").value, size);
	}
});

test("DSA5 forgets movement that was chosen by hand in a combat", async t => {
	const { player } = await aiming(t, "dsa5", {
		version: 12,
		scenes: brawl(20, { bo: FAR_OFF }),
		combats: combat("ann"),
	});
	await player.attack("Bow");
	await player.enter(player.field("shooterMovement"), "-4");
	assert.equal(await rolledValue(player), 8);
	await player.attack("Bow");
	assert.equal(await rolledValue(player), 12);
});

test("DSA5: a size that is chosen for a target in the open is no overrule", async t => {
	const { gm, player } = await aiming(t, "dsa5", { scenes: brawl(20, { bo: FAR_OFF }) });
	await player.attack("Bow");
	await player.enter(player.field("size"), "4");
	await gm.update("tokens", "orc", { x: 2100 });
	player.lacks(".dps-bridge-total button");
	assert.equal(await rolledValue(player), 16);
});

testOn(VERSIONS, "DSA5 gets movement once, from itself or from the module", async (t, version) => {
	const items = [
		{ name: "Spit", type: "trait", system: { traitType: { value: "rangeAttack" }, reach: { value: "10/50/80" } } },
	];
	const scenes = brawl(20, { bo: FAR_OFF, grid: { units: "Yard" } });
	const { gm, player } = await aiming(t, "dsa5", { version, scenes, items, combats: combat("orc", "ann") });
	await gm.update("tokens", "orc", { y: 500 });
	await nextTurn(gm);
	await gm.update("tokens", "ann", { y: 200 });
	for (const weapon of ["Bow", "Spit"]) {
		await player.attack(weapon, { tokenId: "ann" });
		player.panelSays(/attacker walking \(−2\); target moving fast \(−2\).*Total: −4\./);
		assert.doesNotMatch(textOf(player.one(".app")), /difference/);
		assert.equal(await rolledValue(player), 8);
	}
	await gm.update("tokens", "orc", { disposition: -2 });
	await player.attack("Bow", { tokenId: "ann" });
	player.panelSays("Total: −4.");
	assert.equal(await rolledValue(player), 8);
	await gm.run(({ game }) => game.combats.get("fight").delete());
	await player.attack("Spit", { tokenId: "ann" });
	assert.equal(await rolledValue(player), 12);
});

testOn([13, 14], "DSA5's own choice of movement is in the total, and gives way to house rules", async (t, version) => {
	const text =
		'extends = "dsa5"\n[conditions]\nattackerMoved.jog = { upTo = 4 }\nattackerMoved.sprint = { modifier = -6 }';
	const settings = ours({ ruleset: "ours", houseRules: [{ name: "ours", text }] });
	const scenes = brawl(20, { bo: FAR_OFF, grid: { units: "Yard" } });
	const { gm, player } = await aiming(t, "dsa5", { version, scenes, settings, combats: combat("ann", "orc") });
	includes(player.labels[0], "· +2");
	await player.attack("Bow", { tokenId: "ann" });
	player.panelSays("Total: +2.");
	await gm.update("tokens", "ann", { y: 900 });
	player.panelSays("Total: −4.");
	includes(player.labels[0], "· −4");
	assert.equal(await rolledValue(player), 8);
	await player.attack("Bow", { tokenId: "ann" });
	await player.enter(player.field("targetMovement"), "-2");
	player.panelSays("Total: −8.");
	assert.equal(await rolledValue(player), 4);
});

test("DSA5: house rules' own values are rolled beside its fields", async t => {
	const text = 'extends = "dsa5"\n[conditions]\nintoMelee = -4\ntarget.prone = { ranged = -3 }';
	const settings = ours({ ruleset: "ours", houseRules: [{ name: "ours", text }] });
	const { gm, player } = await aiming(t, "dsa5", { scenes: brawl(20), settings });
	await gm.setStatuses("orc", "prone");
	await player.attack("Bow");
	assert.deepEqual(extras(player), ["Target prone [-3]", "House rule: shot into melee [-2]"]);
	assert.equal(await rolledValue(player), 5);
});

test("DSA5 names Darksight and Sense of Range where they count", async t => {
	const items = [
		{ name: "Darksight", type: "advantage", system: { step: { value: 1 } } },
		{ name: "Sense of Range", type: "advantage", system: {} },
	];
	const { player } = await aiming(t, "dsa5", {
		scenes: brawl(60, { bo: FAR_OFF, darkness: 0.8, tokenVision: false }),
		items,
	});
	await player.attack("Bow");
	player.panelSays(/Far \(−1\), with Sense of Range;.*with Darksight I/);
});

test("a house rule's row of movement is named once", async t => {
	const text = "[bands]\nNear = {times = 1}\n[conditions]\nattackerMoved.hurried = {modifier = -2}";
	const settings = ours({ ruleset: "ours", houseRules: [{ name: "ours", text }], rangeField: "system.range" });
	const items = [{ name: "Gun", type: "gear", system: { range: 20 } }];
	const world = { version: 12, scenes: brawl(5), items, settings, combats: combat("ann", "orc") };
	const { gm, player } = await aiming(t, "other", world);
	await gm.update("tokens", "ann", { y: 900 });
	await player.openWindow();
	player.panelSays(/attacker hurried \(−2\)[;.]/);
});

test("a world that is set up by hand sends reach, and its window has a box for each cause", async t => {
	const items = [
		{ name: "Sword", type: "gear", system: { range: 0 } },
		{ name: "Glaive", type: "gear", system: { reach: 10 } },
	];
	const settings = ours({ ruleset: "d20", rangeField: "system.range", reachField: "system.reach" });
	const { gm, player } = await aiming(t, "other", { scenes: brawl(2, { grid: FEET }), items, settings });
	await gm.setStatuses("orc", "prone");
	await player.openWindow();
	await player.choose(player.find("select", player.tool), "Sword");
	player.panelSays("10 ft, out of range");
	await player.choose(player.find("select", player.tool), "Glaive");
	player.panelSays("target prone (+4); flanking with an ally (+2)");
	await player.tick(player.labelled("Flanking"), false);
	player.panelSays("Total: +4.");

	await gm.update("tokens", "orc", { disposition: -2 });
	await gm.update("tokens", "bo", { hidden: true });
	await gm.select("ann");
	await gm.target("orc", "bo");
	await gm.openWindow();
	await gm.choose(gm.find("select", gm.tool), "Glaive");
	gm.panelSays("target prone (+4)");
	await gm.tick(gm.labelled("Target prone"), false);
	await gm.click(gm.button("Post to chat"));
	player.says("#chat", /^GlaiveTarget: 0.*Overruled: without Something hidden from you \+4\.$/);
	assert.doesNotMatch(player.one("#chat").textContent, /prone/i);

	await gm.update("tokens", "bo", { hidden: false });
	await gm.setStatuses("near", "prone");
	await gm.select("orc");
	await gm.target("bo");
	assert.deepEqual(gm.tips, ["5 ft; bright; seen"]);
});
