/** The window in which a GM writes house rules. */
import assert from "node:assert/strict";
import test from "node:test";

import { plain } from "./table/seat.js";
import { includes, play } from "./table/table.js";
import { houseRules, ours } from "./table/worlds.js";

const HARSH = 'title = "Härter <img src=x onerror=hacked=1>"\nextends = "twodsix"\nlight.dim = -3\n';
const STORED = { houseRules: [{ name: "v1.harsh", text: HARSH }], ruleset: "v1.harsh" };
const BOX = ".dps-bridge-window textarea";
const stored = ({ window }) => plain(Object.keys(STORED).map(key => window.game.settings.get("dps-bridge", key)));
const VERDICT = ".dps-bridge-window [role=status]";
const rulesInUse = seat => seat.window.game.settings.get("dps-bridge", "ruleset");

async function typeRules(gm, text) {
	await gm.type(gm.one(BOX), text);
	await gm.wait(400);
}

for (const [system, title] of Object.entries({ twodsix: "Twodsix", dsa5: "DSA5", other: "d20 (3.5 SRD)" })) {
	test(`the window offers the table of ${title} and the examples, until the GM has typed`, async t => {
		const { gm } = await play(t, system);
		await gm.openTool("House rules");
		const list = gm.labelled("Start from");
		const [, table, ...examples] = gm.texts("option", list);
		assert.deepEqual([table, examples.length], [`The table of ${title}, to change`, system === "dsa5" ? 11 : 10]);
		for (const offer of [...examples.slice(0, -1), table]) {
			await gm.choose(list, offer);
			await gm.wait(400);
			gm.says(VERDICT, "No mistake found");
		}
		await typeRules(gm, `${gm.one(BOX).value}# ours`);
		assert.equal(list.hidden, true);
		await gm.click(gm.button("Save and use"));
		assert.deepEqual([gm.texts(VERDICT), rulesInUse(gm)], [["Saved, and in use."], `Our ${title}`]);
	});
}

for (const system of ["dsa5", "dnd5e", "mgt2e"]) {
	test(`rules that would stop the dialogs of ${system} are saved only after a warning`, async t => {
		const { gm } = await play(t, system);
		await gm.openTool("House rules");
		await gm.fill(gm.labelled("Name"), "ours");
		await gm.type(gm.one(BOX), "light.dim = -1");
		await gm.click(gm.button("Save and use")); // before the check has spoken
		gm.says(VERDICT, `Not saved. With these rules, the roll dialogs of ${system} get nothing`);
		assert.equal(rulesInUse(gm), "");
		await gm.click(gm.button("Save and use anyway"));
		gm.says(VERDICT, /^Saved, and in use. With these rules/);

		await typeRules(gm, `extends = "${system}"`);
		assert.deepEqual(gm.texts(VERDICT), ["No mistake found. Not saved yet."]);
	});
}

test("a mistake is told in German by its key or line", async t => {
	const { gm } = await play(t, "twodsix", { lang: "de" });
	await gm.openTool("Hausregeln");
	await gm.fill(gm.labelled("Name"), "unsere");
	for (const [text, said] of [
		["[bands]\na.upTo = 9\nb.upTo = 4", "„bands.b“ darf nicht vor a enden, das davor steht."],
		["[bands]\na.upTo = 1,5", "Zeile 2, 'a.upTo = 1,5', geht nach dem Wert weiter"],
		["light.dim = -1\nopportunity.reachBySize = 2", "„opportunity.reachBySize“ muss eine Liste"],
		['units = "Ellen"', "„units“ kann nicht 'Ellen' sein; möglich sind m, km"],
		['title = "x"', "Der Text enthält noch keine Regeln"],
	]) {
		await typeRules(gm, text);
		gm.says(VERDICT, said);
	}
});

test("the button says that it would replace what another GM has saved meanwhile", async t => {
	const table = await play(t, "twodsix", { settings: houseRules("light.dim = -1") });
	await table.gm.openTool("House rules");
	await typeRules(table.gm, "light.dim = -2");
	table.gm.button("Save and use");
	await (await table.join("gm2")).set("houseRules", [{ name: "ours", text: "light.dim = -3" }]);
	table.gm.button("Replace “ours” and use");
});

test("pasted rules are checked, kept and used", async t => {
	const { gm, player } = await play(t, "twodsix");
	await player.target("orc");
	await player.attack("Pistol");
	await gm.openSettings();
	await gm.click(gm.button("House rules"));
	await gm.fill(gm.labelled("Name"), " v1.harsh ");
	await typeRules(gm, HARSH.replace("dim", "dimm"));
	gm.says(VERDICT, "light.dimm");
	await gm.click(gm.button("Save and use"));
	gm.says(VERDICT, "Not saved.");
	assert.deepEqual(stored(gm), [[], ""]);

	await typeRules(gm, HARSH);
	gm.says(VERDICT, "No mistake found");
	player.panelSays("dim (−1)");
	await gm.click(gm.button("Save and use"));
	assert.deepEqual(gm.texts(VERDICT), ["Saved, and in use."]);
	player.panelSays("dim (−3)");
	await gm.press("close");
	includes(gm.texts('[name="dps-bridge.ruleset"]')[0], "Härter <img");
	await gm.press("save"); // the form that was open all the while does not undo it
	assert.deepEqual(stored(gm), Object.values(STORED));

	await gm.openTool("House rules");
	await gm.click(gm.button("Delete"));
	player.panelSays("dim (−1)");
	assert.deepEqual([gm.one(BOX).value, stored(gm)], [HARSH, [[], ""]]);
	assert.equal(await gm.ask({ ruleset: "v1.harsh" }), "unknownRuleset");
});

test("what cannot be checked is not saved, and not lost", async t => {
	const { gm } = await play(t, "twodsix", { lang: "de", settings: ours(STORED) });
	await gm.openTool("Hausregeln");
	await typeRules(gm, `${HARSH}light.dunkel = -5`);
	gm.says(VERDICT, "„light.dunkel“ ist kein bekannter Schlüssel; möglich sind hier bright");
	await gm.set("connection", "");
	await gm.click(gm.button("Speichern"));
	gm.says(VERDICT, "Nicht gespeichert. Die Regeln lassen sich gerade nicht prüfen.");
	await gm.press("close");
	await gm.click(gm.button("Hausregeln"));
	assert.deepEqual([gm.one(BOX).value, stored(gm)], [`${HARSH}light.dunkel = -5`, Object.values(STORED)]);
});

test("no browser sets rules past the world", async t => {
	const { seats } = await play(t, "twodsix");
	const outcomes = [];
	for (const [seat, more] of seats.flatMap(one => [
		[one, {}],
		[one, { checkOnly: true }],
	])) {
		const message = { type: "rules", name: "mine", text: HARSH, ...more };
		const asking = async window =>
			(await window.importScript("link/relay.js")).request(window.structuredClone(message));
		outcomes.push(
			await seat.run(window =>
				asking(window).then(
					() => "done",
					({ code }) => code
				)
			)
		);
	}
	assert.deepEqual(outcomes, ["forbidden", "done", "forbidden", "forbidden"]);
});
