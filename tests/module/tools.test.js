/** The GM's tools: the check of a scene, and the conversion of a character. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { WORST_FIRST } from "../../foundry-module/scripts/tools/check-world.js";
import { includes, play, testOn } from "./table/table.js";
import { MARKUP, OLDEST_AND_NEWEST, ours, rangeScene, wall } from "./table/worlds.js";

testOn(OLDEST_AND_NEWEST, "a check from the scene's sheet adds the weapons", async (t, version) => {
	const scenes = [rangeScene({ walls: [wall("dot", [500, 500, 500, 500])], width: 9000, padding: 0 })];
	const items = [{ name: MARKUP, type: "weapon", system: { range: "?" } }];
	const { gm } = await play(t, "twodsix", { version, scenes, items });
	await gm.run(({ standIn, canvas }) => standIn.sceneConfig(canvas.scene));
	await gm.click(gm.button("Check scene"));
	gm.eachSays(".dps-bridge-window .dps-bridge-finding", [
		"Walls of no length: 1",
		`Ann: ${MARKUP} (“?”)`,
		"Ann: Claws (“0”)",
	]);
	await gm.click(gm.button("500, 500", gm.tool));
	assert.equal(gm.window.canvas.view.scale, 2);
});

test("all the world's scenes are checked, and a click on a finding selects its walls and steps on", async t => {
	const dots = Array.from({ length: 205 }, (_, n) => wall(`dot${n}`, [n, 9, n, 9]));
	const gap = [wall("a", [0, 0, 100, 0]), wall("b", [104, 0, 200, 0])];
	const other = (_id, name, more) => ({ ...rangeScene({ _id, name, ...more }), tokens: [] });
	const scenes = [
		other("fine", "Fine"),
		other("dots", "Dots", { walls: dots }),
		other("leaky", MARKUP, { walls: [...gap, dots[0]] }),
		other("broken", "Broken", { walls: [wall("w", [0, 0, 1e9, 0])] }),
	];
	const { gm } = await play(t, "twodsix", { scenes });
	await gm.openTool("Check scene");
	await gm.click(gm.button("Check all scenes"));
	gm.eachSays(".dps-bridge-scenes li", ["Broken", "gaps in walls: 1, walls of no length: 1", "Dots", "Fine"]);
	gm.says(".dps-bridge-scenes .dps-bridge-impossible", "walls.0.c.2");
	gm.says(".dps-bridge-window [role=status]", "Scenes: 4, with findings: 3");

	const { canvas, innerWidth } = gm.window;
	const shown = () => [canvas.scene.id, canvas.walls.controlled.length, canvas.view.x + innerWidth / 4];
	await gm.click(gm.button("Dots"));
	await gm.click(gm.button("Walls of no length: 205"));
	assert.deepEqual(shown(), ["dots", 205, 0]);
	await gm.doubleClick(() => gm.button("Walls of no length: 205"));
	assert.deepEqual(shown(), ["dots", 205, 2]);
	gm.says(".dps-bridge-stepper", "Place 3 of 200. Walls selected: 205 of 205.");
	await gm.click(gm.button(MARKUP));
	await gm.click(gm.button("Small gaps"));
	assert.deepEqual(shown(), ["leaky", 2, 100]);
	await gm.click(gm.button("100, 0"));
	assert.deepEqual(shown(), ["leaky", 1, 100]);
});

test("the module ranks findings as the command does", () => {
	const file = new URL("../../foundry-module/scripts/tools/check.en.json", import.meta.url);
	assert.deepEqual(WORST_FIRST, Object.keys(JSON.parse(readFileSync(file)).DPS.check.brief));
});

for (const [system, mistake, found] of [
	["other", ours({ rangeField: "system.rnage" }), "No item on this scene has the field “system.rnage”"],
	["twodsix", { "twodsix.rangeModifierType": "none" }, "range modifier type is none"],
]) {
	test(`a check finds a mistaken ${Object.keys(mistake)}, and heeds the options`, async t => {
		const settings = { ...mistake, ...ours({ unlitIsDark: "true" }) };
		const { gm } = await play(t, system, { scenes: [rangeScene({ darkness: 0 })], settings });
		await gm.openTool("Check scene");
		gm.toolSays(found);
		assert.doesNotMatch(gm.tool.textContent, /global light/);
	});
}

const IN_ENGLISH = ["Charisma 15", "Fighter", "10 advancements → level 4 (or 5)", "a remainder is rounded down"];

for (const [lang, tool, to, expected] of [
	["en", "Convert character", "To d20", [...IN_ENGLISH, `${MARKUP} (not converted)`]],
	["de", "Charakter umrechnen", "Nach d20", ["10 Aufstiege → Stufe 4", "Zähigkeit +4", "ein Rest wird abgerundet"]],
]) {
	test(`“${tool}” makes one journal entry of a pasted character`, async t => {
		const { gm } = await play(t, "other", { lang });
		await gm.openTool(tool);
		const box = gm.one(".dps-bridge-window textarea");
		await gm.fill(box, '{"attributes": {"wits": -1}}');
		await gm.click(gm.button(to));
		gm.toolSays("attributes.wits");
		const beleg = { Name: "Beleg", race: MARKUP, attributes: { Bearing: 9 }, order: "warrior", advancements: 10 };
		await gm.fill(box, JSON.stringify(beleg));
		await gm.doubleClick(() => gm.button(to));
		for (const text of expected) gm.says(".journal", text);
		const notes = gm.texts(".journal ol li");
		assert.deepEqual(notes, [...new Set(notes)]);
		assert.ok(notes.length > 2);
		assert.deepEqual(
			Array.from(gm.window.game.journal, entry => entry.name),
			["Beleg (d20)"]
		);
	});
}

test("the converter starts with an example, and marks what is left blank", async t => {
	const { gm } = await play(t, "other");
	await gm.openTool("Convert character");
	await gm.click(gm.button("To d20"));
	await gm.click(gm.button("d20 example"));
	await gm.click(gm.button("To CODA"));
	const [halbarad, ilmare] = gm.texts(".journal table");
	includes(halbarad, "ArmourWorn 5, Shield 2Armour class19");
	includes(ilmare, "ReactionsStamina 0, Swiftness +1, Willpower +2, Wisdom +1");
	includes(ilmare, "Armed Combat____ to be filled inRanged Combat____");

	const box = gm.one(".dps-bridge-window textarea");
	await gm.fill(box, 'order = "Loremaster"\n"Mt. Doom" = 1\nskills = { "Lore: Mt. Doom" = 4, "St. level" = 2 }');
	assert.equal(gm.button("CODA example").disabled, true);
	await gm.click(gm.button("To d20"));
	includes(gm.texts(".journal table")[2], /Knowledge \(Mt\. Doom\) 4.*St\. level 2.*Mt\. Doom1.*Abilities____/);
});
