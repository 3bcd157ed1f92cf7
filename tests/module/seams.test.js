/** A later release of a game system, in which something that its adapter relies on has moved. */
import assert from "node:assert/strict";
import test from "node:test";

import { emptyTable, play } from "./table/table.js";

function takeOffTheClass({ game }) {
	const weapon = game.twodsix.TwodsixItem.prototype;
	const { getFireModeParams, performAttack } = weapon;
	delete weapon.getFireModeParams;
	weapon.performAttack = function (...args) {
		performAttack.apply(Object.assign(this, { getFireModeParams }), args);
	};
}

const onRender =
	(hook, selector, changes) =>
	({ Hooks }) =>
		Hooks.on(hook, (app, html) => Object.assign((html[0] ?? html).querySelector(selector), changes));

/** The last of three rolls by a player in whose browser the system has changed. They are told of each, the GM once. */
async function attackThrice(t, system, weapon, { change, seam, button = '[data-action="roll"]', notices = 3 }) {
	const table = emptyTable(t, system);
	const gm = await table.join("gm");
	const player = await table.join("player", "en", { atReady: change });
	assert.equal(player.state, "connected");
	await player.target("orc");
	for (let count = 0; count < 3; count++) {
		await player.attack(weapon);
		await player.click(player.one(button));
	}
	const rolls = player.takeRolls();
	assert.equal(rolls.length, 3);
	player.eachSays(".dps-bridge-label", ["30 "]);
	player.eachSays("#notifications article", Array(notices).fill("from the target's label by hand"));

	gm.says("#notifications article", `13.1 has changed where DPS Bridge reaches its rolls (${seam})`);
	await gm.openTool("Check scene");
	gm.toolSays("so DPS Bridge leaves them alone");
	return rolls[2];
}

test("Twodsix rolls by itself when a method has moved", async t => {
	const seam = "game.twodsix.TwodsixItem.prototype.getFireModeParams";
	// Without the method, the module sees no roll.
	const rolled = await attackThrice(t, "twodsix", "Pistol", { change: takeOffTheClass, seam, notices: 1 });
	assert.deepEqual(rolled.conditions, {}); // the module would add Dim Light
});

test("Twodsix rolls by itself when its dialog has changed", async t => {
	const seam = ".roll-settings";
	const change = onRender("renderDialogV2", seam, { className: "moved" });
	assert.deepEqual((await attackThrice(t, "twodsix", "Pistol", { change, seam })).conditions, {});
});

test("DSA5 rolls by itself when its dialog has changed", async t => {
	const seam = 'select[name="distance"]';
	const change = onRender("renderDSA5CombatDialog", seam, { name: "moved" });
	assert.equal((await attackThrice(t, "dsa5", "Bow", { change, seam })).value, 12);
});

test("mgt2e rolls by itself when its dialog has changed", async t => {
	const seam = "button.attackRoll";
	const change = onRender("renderMgT2AttackDialog", seam, { className: "moved" });
	assert.deepEqual(await attackThrice(t, "mgt2e", "Pistol", { change, seam }), { range: 0, dm: 0 });
});

for (const seam of ["dnd5e.postBuildAttackRollConfig", "renderAttackRollConfigurationDialog"]) {
	test(`dnd5e rolls by itself when it no longer calls ${seam}`, async t => {
		function change({ Hooks }) {
			const { callAll } = Hooks;
			Hooks.callAll = (name, ...args) => name === seam || callAll(name, ...args);
		}
		const button = ".dialog-buttons [autofocus]";
		assert.equal((await attackThrice(t, "dnd5e", "Shortbow", { change, seam, button })).mode, "normal");
	});
}

test("one odd roll switches nothing off", async t => {
	const { gm, player } = await play(t, "twodsix");
	const { Hooks } = player.window;
	const { callAll } = Hooks;
	Hooks.callAll = (name, ...args) => {
		if (name === "renderDialogV2") Hooks.callAll = callAll;
		else callAll(name, ...args);
	};
	await player.target("orc");
	for (const conditions of [{}, { "Dim Light": -1 }]) {
		await player.attack("Pistol");
		assert.deepEqual((await player.roll())[0].conditions, conditions);
	}
	player.says("#notifications article", "This roll goes without");
	assert.deepEqual(gm.notices, []);
});

test("a release that is too old is named, with the one to update to", async t => {
	function atReady(window) {
		window.game.system.version = "5.1.14";
		takeOffTheClass(window);
	}
	const gm = await emptyTable(t, "twodsix").join("gm", "en", { hasKey: false, atReady });
	gm.says("#notifications", "twodsix 5.1.14 is too old");
	gm.says("#notifications", "Update twodsix to 5.2 or later");
});
