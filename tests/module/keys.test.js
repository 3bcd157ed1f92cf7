/** The module's keys among those of Foundry, the game system and other modules. */
import assert from "node:assert/strict";
import test from "node:test";

import { plain } from "./table/seat.js";
import { emptyTable, testOn } from "./table/table.js";
import { OLDEST_AND_NEWEST } from "./table/worlds.js";

const modules = ["aedifs-tactical-grid"];

const send = (seat, type, code) => seat.run(window => window.dispatchEvent(new window.KeyboardEvent(type, { code })));

const keyOf = (seat, action) => seat.window.game.keybindings.get("dps-bridge", action)[0].key;

testOn(OLDEST_AND_NEWEST, "nobody else has the default keys", async (t, version) => {
	const gm = await emptyTable(t, "dsa5", { version, modules }).join("gm");
	for (const action of ["holdField", "holdExposure", "nextWeapon"]) {
		const onTheKey = gm.window.game.keybindings.activeKeys.get(keyOf(gm, action));
		assert.deepEqual(plain(onTheKey.map(one => one.action)), [`dps-bridge.${action}`]);
	}
});

test("a GM who holds the key beside Tactical Grid sees the field, and changes no scene", async t => {
	const table = emptyTable(t, "twodsix", { modules });
	const gm = await table.join("gm");
	await gm.select("ann");
	await send(gm, "keydown", keyOf(gm, "holdField"));
	await gm.wait(2000);
	gm.says("#dps-bridge-legend", "Field of fire: Pistol");
	await send(gm, "keyup", keyOf(gm, "holdField"));
	gm.lacks("#dps-bridge-legend");
	assert.deepEqual(table.hub.changes, []);
});

test("keys that a user has chosen under an earlier release stay", async t => {
	const own = { "dps-bridge.holdField": [{ key: "KeyG" }], "dps-bridge.nextWeapon": [{ key: "Digit0" }] };
	const gm = await emptyTable(t, "twodsix").join("gm", "en", { storage: { "core.keybindings": own } });
	await gm.select("ann");
	await send(gm, "keydown", "KeyK");
	gm.lacks("#dps-bridge-legend");
	await send(gm, "keydown", "KeyG");
	await send(gm, "keydown", "Digit0");
	gm.says("#dps-bridge-legend", "Field of fire: Claws");
});
