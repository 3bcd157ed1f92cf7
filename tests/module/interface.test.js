/** Where the module puts its parts in Foundry's interface. */
import assert from "node:assert/strict";
import test from "node:test";

import { emptyTable, testOn } from "./table/table.js";
import { VERSIONS, ours } from "./table/worlds.js";

function opacityOf(window, element) {
	if (!element) return 1;
	return Number(window.getComputedStyle(element).opacity || 1) * opacityOf(window, element.parentElement);
}

testOn(VERSIONS, "the light, the legend and the heat bar do not fade with the list of players", async (t, version) => {
	const table = emptyTable(t, "twodsix", { version, settings: ours({ heat: true }) });
	const gm = await table.join("gm");
	await gm.select("ann");
	await gm.set("showField", true);
	await table.join("player"); // the list is drawn again
	const players = gm.one("#players");
	assert.equal(opacityOf(gm.window, players), version < 13 ? 1 : 0.4);
	for (const part of ["status", "legend", "heat"]) assert.equal(opacityOf(gm.window, gm.one(`#dps-bridge-${part}`)), 1);
	assert.equal(gm.one("#dps-bridge-dock"), version < 13 ? players.lastChild : players.nextSibling);
});

for (const name of ["Wall", "Region"]) {
	test(`no mark becomes the default of Foundry 14's palette for a ${name}`, async t => {
		const gm = await emptyTable(t, "twodsix", { version: 14 }).join("gm");
		const palette = await gm.run(({ standIn }) => standIn.palette(name));
		await gm.tick(gm.field("hidden"));
		assert.deepEqual(Object.keys(palette.createData), ["hidden"]);
		gm.lacks(".dps-bridge-marks");
	});
}
