/** What dialogs, labels and rolls make of house rules, from the world and from the server's folder. */
import assert from "node:assert/strict";
import test from "node:test";

import { extras, onButton, rolledValue } from "./table/dsa5.js";
import { includes, play, testOn } from "./table/table.js";
import { MARKUP, OLDEST_AND_NEWEST, crate, houseRules, ours, rangeScene } from "./table/worlds.js";

const HEX_GAME = `
units = "hexes"
higherIsWorse = true
[bands]
Short = { upTo = 10, targetNumber = 4, damage = 2 }
Long = { upTo = 40, modifier = 2, targetNumber = 6, rollType = "disadvantage" }
[minimum]
upTo = 9
perCell = 1
[darkness.steps]
"${MARKUP}" = { from = 0.25, rollType = "advantage" }
Night = { from = 0.75, modifier = 3, missChance = 20 }
[size]
Small = { upTo = 1, modifier = 1 }
`;
const RANGE_FIELD = { rangeField: "system.range" };
const inTheFolder = text => ({ ruleFiles: { "ours.toml": text }, settings: ours({ ruleset: "ours" }) });

test("each part of a row is said", async t => {
	const { player } = await play(t, "other", { settings: houseRules(HEX_GAME, RANGE_FIELD) });
	await player.target("near", "orc");
	await player.openWindow();
	assert.deepEqual(player.texts(".dps-bridge-panel .dps-bridge-reasons"), [
		"Target 1: 8 m, Short (+2), damage +2, target number 4, inside the minimum of 9; " +
			"Night (+3), 20% miss chance; size Small (+1)",
		`Orc: 30 m, Long (+2, disadvantage), target number 6; ${MARKUP} (advantage), lit by a lamp; ` +
			"size Small (+1); advantage and disadvantage cancel; seen",
	]);
	includes(player.labels.at(-1), "30 m · 9+");
	includes(player.tips.at(-1), "Longbow: Long · +3, target number 6");
});

test("a typed distance is counted in the scene's cells", async t => {
	const scenes = [rangeScene({ grid: { distance: 30 } })];
	const { player } = await play(t, "other", { scenes, settings: houseRules(HEX_GAME, RANGE_FIELD) });
	await player.openWindow();
	await player.type(player.one(".dps-bridge-panel input"), 300);
	player.panelSays("300 m, Short, damage +2");
});

test("heat adds where a higher number is worse", async t => {
	const { gm, player } = await play(t, "other", { settings: houseRules(HEX_GAME, { heat: true }) });
	await gm.update("tokens", "ann", { "flags.dps-bridge.heat": 40 });
	includes(player.one("#dps-bridge-heat").dataset.tooltip, "heat 40, attack +2");
});

test("a range with too few numbers says how many it needs", async t => {
	const rules = "[bands]\nNear = { number = 1 }\nMiddle = { number = 2 }\nFar = { number = 3 }";
	const { player } = await play(t, "other", { settings: houseRules(rules, RANGE_FIELD), lang: "de" });
	await player.target("orc");
	await player.openWindow();
	player.panelSays("„20 ft“ hat zu wenige Zahlen: Diese Regeln brauchen 3");
});

test("only a field that a macro typed is reported as unread", async t => {
	const { gm } = await play(t, "twodsix");
	const warnings = async (given, item) =>
		(await gm.call("rate", { distance: 5, ...given }, item)).warnings.map(warning => warning.text);
	const typed = { weapon: { range: "10/50", rnage: "20" }, options: { method: "doubleBand" } };
	assert.deepEqual(await warnings(typed), ["weapon.rnage"]);
	assert.deepEqual(await warnings({ ruleset: "d20" }, "Pistol"), []);
});

test("cover under DSA5 is a situational modifier", async t => {
	const scenes = [rangeScene({ darkness: 0, walls: [crate([3000, 0, 3000, 1000])] })];
	const { player } = await play(t, "dsa5", { scenes, settings: houseRules('extends = "dsa5"\ncover.half = -3') });
	await player.target("orc");
	await player.attack("Bow");
	includes(extras(player).join(), "House rule: cover [-3]");
	assert.equal(await rolledValue(player), 12 - 3);
});

test("house rules work in a system without an adapter", async t => {
	const rules = 'units = "ft"\n[bands]\nnear = {times = 1, modifier = 1}\nyonder = {times = 6, modifier = -3}\n';
	const { gm, player, server } = await play(t, "other", inTheFolder(`${rules}[light]\ndim = -2`));
	await gm.openSettings();
	gm.one("select [value=ours]");
	await gm.fill(gm.field("dps-bridge.rangeField"), "system.range");
	await gm.press("save");
	await gm.update("tokens", "orc", { name: "[[1d6]] @UUID[x]" });
	await player.target("orc");
	assert.deepEqual(player.labels, ["30 m · −5 dim Longbow"]);
	includes(player.tips[0], "Longbow: yonder · −5");
	await player.openWindow();
	assert.deepEqual(player.texts("option", player.tool), ["Longbow", "Javelin"]);
	await player.click(player.button("Post to chat"));
	gm.says("#chat", "30 m, yonder (−3); dim (−2), lit by a lamp");
	assert.doesNotMatch(gm.one("#chat").innerHTML, /\[\[|@UUID/);
	await player.choose(player.one("select", player.tool), "Javelin");
	player.eachSays(".dps-bridge-label", ["out of range"]);
	includes(server.replay(), "no differences");
});

testOn(OLDEST_AND_NEWEST, "house rules and heat are separate modifiers under DSA5", async (t, version) => {
	const rules = 'extends = "dsa5"\nbands.long.modifier = -3\ndamage.long = 0\nvision.ranged = [0, -1, -3, -5, -8]';
	const { gm, player } = await play(t, "dsa5", { version, ...inTheFolder(rules) });
	await gm.set("heat", true);
	await gm.update("tokens", "ann", { "flags.dps-bridge.heat": 40 });
	await player.target("far");
	await player.attack("Bow");
	assert.deepEqual(extras(player), [
		"House rule: range [-1]",
		"House rule: damage [1]",
		"House rule: vision [1]",
		"Heat [-2]",
	]);
	assert.equal(onButton(player), "Roll 4");
	await player.mouseDown(player.find("option", player.field("situationalModifiers")));
	assert.deepEqual(await player.roll(), [{ value: 12 - 3 - 3, damage: 0 }]);
});

test("house rules come before the world's list under Twodsix", async t => {
	const rules = 'extends = "twodsix"\ndoubleBand.long.modifier = -1\nlight.dim = -3';
	const { player } = await play(t, "twodsix", inTheFolder(rules));
	await player.target("orc");
	await player.attack("Pistol");
	assert.deepEqual(await player.roll(), [{ range: -1, conditions: { Dim: -3 }, rollType: "Normal", total: -4 }]);
});

test("the world's rules come before the folder's, and faulty ones give no answer", async t => {
	const text = 'title = "Härter <img src=x onerror=hacked=1>"\nextends = "twodsix"\nlight.dim = -3\n';
	const { gm, player } = await play(t, "twodsix", {
		ruleFiles: { "v1.harsh.toml": 'extends = "twodsix"\nlight.dim = -5' },
		settings: ours({ houseRules: [{ name: "v1.harsh", text }], ruleset: "v1.harsh" }),
	});
	const weapon = { range: "10/50" };
	assert.equal((await player.ask({ weapon })).modifiers.at(-1).value, -3);
	await gm.set("houseRules", [{ name: "v1.harsh", text: "from a later release = 1" }]);
	assert.equal(await gm.ask({ weapon }), "invalid");
	assert.equal(player.state, "unknownRuleset");
});

test("a mistyped ruleset turns the light red, and is chosen from a list", async t => {
	const { gm, player } = await play(t, "twodsix", { settings: ours({ ruleset: "twosix" }) });
	assert.equal(player.state, "unknownRuleset");
	await gm.openSettings();
	assert.deepEqual(gm.texts('[name="dps-bridge.ruleset"]'), ["twosix (unknown)"]);
	await gm.choose(gm.field("dps-bridge.ruleset"), "Twodsix");
	await gm.press("save");
	assert.equal(player.state, "connected");
});
