/** A 'Mech that runs hot from turn to turn. Rolls are random, so the tests use heats at which the outcome is certain. */
import assert from "node:assert/strict";
import test from "node:test";

import { plain, textOf } from "./table/seat.js";
import { emptyTable, includes, play } from "./table/table.js";
import { MARKUP, combat, ours, rangeScene, token } from "./table/worlds.js";

const [BAR, CARDS] = ["#dps-bridge-heat", "#chat .dps-bridge-card"];
const settings = ours({ heat: true, heatTurns: true });

/** A scene whose tokens have these flags, by their ids. */
function field(flags) {
	const data = rangeScene();
	for (const doc of data.tokens) doc.flags = { "dps-bridge": flags[doc._id] ?? {} };
	return [data];
}

const track = (seat, step) => seat.run(({ game }) => game.combats.get("fight")[step]());
const flags = (seat, name = "ann") => plain(seat.window.canvas.scene.tokens.get(name).flags["dps-bridge"]);
const click = (seat, name) => seat.click(seat.button(name, seat.one(BAR)));
const onBar = (seat, label) => seat.labelled(label, seat.one(BAR));
const endedTurns = server =>
	server.received("heat").flatMap(({ endTurn, from, heat }) => (endTurn ? [[from, heat]] : []));

test("weapons are set up, chosen, forecast and fired", async t => {
	const { gm, player } = await play(t, "twodsix", { settings, scenes: field({ ann: { heat: 10, sinking: 5 } }) });
	await click(player, "Set up");
	for (const [label, value] of Object.entries({ "Walking speed": 5, Pistol: 20, Claws: 12 })) {
		await player.fill(player.labelled(label, player.tool), value);
	}
	assert.doesNotMatch(player.tool.textContent, /Ammunition/);
	await player.press("close");
	player.says(BAR, "Claws +12Attack 0Hexes: walk 5, run 8End of turn: heat 5, risk 0%");
	await player.target("orc");
	player.says(BAR, "End of turn: heat 37");
	await player.tick(onBar(player, "Claws"), false);
	player.says(BAR, "End of turn: heat 25");

	await click(player, "Fire");
	player.says(BAR, /Pistol .20, fired.*Attack −1Hexes: walk 4, run 6End of turn: heat 25/);
	// The first roll is the one that Fire has paid for.
	for (const heat of [30, 50]) {
		await player.attack("Pistol", { dialog: false });
		assert.equal(player.takeRolls().length, 1);
		assert.deepEqual(flags(player).heatRecord.fired, [{ id: "Pistol", isRolled: true }]);
		assert.equal(flags(player).heat, heat);
	}

	await gm.set("heatTurns", false);
	assert.deepEqual(player.texts(`${BAR} button`), ["Roll checks"]);
});

for (const [system, weapon, how, actions] of [
	["twodsix", "Pistol", { type: "auto-full", shots: 3 }, ["cancel", "roll"]],
	["dsa5", "Bow", {}, ["cancel", "roll"]],
	["mgt2e", "Blade", {}, ["parry", "roll"]],
	["dnd5e", "Shortbow", {}, ["normal"]],
]) {
	test(`a rolled attack adds its weapon's heat once, in ${system}`, async t => {
		const { player } = await play(t, system, { settings });
		await player.run(({ game }) => game.actors.get("ann").items.get(weapon).update({ "flags.dps-bridge.heat": 12 }));
		player.says(BAR, `${weapon} +12`);
		await player.target("near");
		for (const action of actions) {
			assert.equal(flags(player), undefined);
			await player.attack(weapon, how);
			player.one(".dps-bridge-panel");
			await player.press(action);
			player.lacks(".dps-bridge-panel");
		}
		player.says(BAR, "fired");
		assert.equal(flags(player).heat, 12);
	});
}

test("a turn in the tracker is rolled once, recorded, undone and replayed", async t => {
	const heatParts = [
		{ id: "gyro", kind: "component", name: MARKUP },
		{ id: "mg", kind: "ammoBox", name: "MG", damage: 40 },
		{ id: "ac", kind: "ammoBox", name: "AC/20", damage: 500 },
	];
	const scenes = field({ ann: { heat: 180, sinking: 30, heatParts }, orc: { heat: 20, sinking: 5 } });
	const table = await play(t, "other", { settings, scenes, combats: combat("ann", "near", "orc") });
	const { gm, player, server } = table;
	assert.equal((await table.join("gm")).state, "connected");
	assert.deepEqual(player.texts(`${BAR} button`), ["Set up", "Apply"]);
	await track(player, "nextTurn");
	player.says(BAR, new RegExp(`Shut down.*Lost: ${MARKUP}, AC/20`));
	player.eachSays(CARDS, [`System failure: automatic, happens: ${MARKUP}`]);
	const injuries = Number(player.texts(`${CARDS} li`).some(line => /injury.*happens/.test(line)));
	assert.deepEqual([flags(player).heat, flags(player).heatRecord.injuries], [150, injuries]);

	for (const step of ["previousTurn", "nextTurn"]) await track(gm, step);
	await gm.run(({ game }) => game.combats.get("fight").update({ turn: 2 }, { turnEvents: false }));
	await gm.select("ann");
	await click(gm, "Undo turn");
	assert.equal(flags(player).heat, 180);
	assert.doesNotMatch(player.one(BAR).textContent, /Shut down|Lost|injuries/);
	await track(gm, "nextRound");
	assert.equal(flags(player, "orc").heat, 15);
	assert.deepEqual(endedTurns(server), [
		["ann", 180],
		["orc", 20],
	]);

	for (const step of ["nextTurn", "nextRound"]) await track(gm, step); // the orc is passed over
	assert.equal(gm.all(CARDS).length, 5);
	assert.equal(player.all(CARDS).length, 3); // none is of the orc
	assert.deepEqual(endedTurns(server).slice(2), [
		["ann", 180],
		["orc", 15],
	]);
	const replayed = server.replay("--token", "ann");
	assert.equal(replayed.match(/ends its turn, 180 -> 150/g).length, 2);
	const rolls = /\d+ \+ 0 against \d+/g;
	assert.deepEqual(replayed.match(rolls), player.texts(`${CARDS} li`).join(" ").match(rolls));
	includes(replayed, "HAPPENS, AC/20");
});

test("turns that end without an engine are made up for", async t => {
	const scenes = field({ ann: { heat: 35, sinking: 10 } });
	const table = emptyTable(t, "other", { settings, scenes, combats: combat("ann") });
	const player = await table.join("player");
	player.one(BAR);
	await track(player, "nextTurn");
	await track(player, "nextTurn");
	player.says(BAR, "as soon as a GM's engine answers");
	await (await table.join("gm", "en", { hasKey: false })).set("connection", table.server.string);
	player.eachSays(CARDS, ["Heat 35, of which 10", "Heat 25, of which 10"]);
	assert.doesNotMatch(player.one(BAR).textContent, /as soon as/);
	assert.equal(flags(player).heat, 15);
});

test("a click ends a turn, and its spare cooling soaks outside heat", async t => {
	const { gm, player, server } = await play(t, "other", {
		settings: { ...settings, ...ours({ heatField: "system.heat", heatScale: 3, weaponHeatField: "system.heat" }) },
		scenes: field({ ann: { sinking: 30 } }),
		items: [{ name: "PPC", type: "gear", system: { heat: 10 } }],
	});
	await gm.updateActor("ann", { "system.heat.value": 4 });
	assert.equal(onBar(player, /^Heat$/).value, "12");
	await player.doubleClick(() => player.button("End turn", player.one(BAR)));
	player.says(BAR, "Suppression 18");
	for (const [incoming, card] of [
		[15, "15 suppressed, 0 applied"],
		[100, "3 suppressed, 85 applied, 12 lost"],
	]) {
		await player.fill(onBar(player, "Outside heat"), incoming);
		await click(player, "Apply");
		includes(textOf(gm.find(CARDS)), card);
		assert.equal(onBar(player, "Outside heat").value, "");
	}
	await click(player, "Fire");
	assert.equal(onBar(player, /^Heat$/).value, "115");
	assert.equal(player.window.game.actors.get("ann").system.heat.value.toFixed(5), (115 / 3).toFixed(5));
	assert.deepEqual([endedTurns(server), "heat" in flags(player)], [[["ann", 12]], false]);
});

test("a hidden unit's turn is told to no player, and an invisible one's to its owner", async t => {
	const scenes = field({ ann: { heat: 30, sinking: 10 } });
	const table = await play(t, "other", { settings, scenes, combats: combat("ann") });
	const { gm, player } = table;
	const other = await table.join("other");
	await gm.setStatuses("ann", "invisible");
	for (const [hidden, count] of [
		[true, 1],
		[false, 2],
	]) {
		await gm.update("tokens", "ann", { hidden });
		await track(gm, "nextTurn");
		assert.equal(gm.all(CARDS).length, count);
	}
	player.says(CARDS, "Heat 20");
	other.lacks(CARDS);
});

for (const [system, weapon] of Object.entries({ twodsix: "Pistol", dsa5: "Bow", dnd5e: "Shortbow", mgt2e: "Blade" })) {
	test(`a unit that is shut down cannot attack until it restarts, in ${system}`, async t => {
		const scenes = field({ ann: { heatRecord: { shutDown: true } } });
		const { gm, player } = await play(t, system, { settings, scenes, combats: combat("ann") });
		await gm.update("tokens", "orc", { x: 300, light: { bright: 5 } });
		await player.target("orc");
		player.says(".dps-bridge-label", /not possible attacker shut down/);
		await player.attack(weapon);
		player.panelSays(/attacker shut down, so it cannot make this attack.*Not possible, unless the GM allows it/);
		await player.target();
		player.panelSays("Not possible, unless the GM allows it.");

		await player.target("orc");
		await click(player, "Restart");
		assert.doesNotMatch(player.panel, /shut down|Not possible/);
		gm.says(CARDS, "Ann, round 1Restarted, at heat 0.");
	});
}

test("the field with the cursor follows the end of a turn, which starts from what was typed there", async t => {
	const scenes = field({ ann: { heat: 10, sinking: 15 } });
	const { gm, player } = await play(t, "other", { settings, scenes, combats: combat("ann") });
	const heat = onBar(player, /^Heat$/);
	await player.type(heat, "4");
	await gm.update("tokens", "ann", { "flags.dps-bridge.guts": 2 });
	assert.equal(heat.value, "4");
	await player.type(heat, "40.0");
	await player.wait(1000);
	assert.equal(heat.value, "40.0");
	await track(gm, "nextTurn");
	assert.deepEqual([heat.value, player.window.document.activeElement === heat], ["25", true]);
	await player.run(() => heat.blur());
	assert.equal(flags(player).heat, 25);
});

test("a step back says that the turn has ended, until it is undone", async t => {
	const scenes = field({ ann: { heat: 30, sinking: 10 } });
	const { gm, player } = await play(t, "other", { settings, scenes, combats: combat("ann", "orc") });
	await track(gm, "nextTurn");
	assert.deepEqual([gm.notices, /ended already/.test(textOf(player.one(BAR)))], [[], false]);
	await track(gm, "previousTurn");
	gm.eachSays("#notifications article", ["Ann: This turn has ended already"]);
	player.says(BAR, "This turn has ended already");
	await gm.select("ann");
	await click(gm, "Undo turn");
	assert.doesNotMatch(textOf(player.one(BAR)), /ended already/);
	await track(gm, "nextRound");
	await track(gm, "nextTurn");
	player.eachSays(CARDS, [
		"round 1Heat 30",
		"round 1The end of the turn is undone",
		"round 1Heat 30",
		"round 2Heat 20",
	]);
});

for (const [mover, order] of [
	["gm", ["near", "ann", "far", "orc"]],
	["player", ["near", "ann", "far", "orc"]],
	["player", ["near", "ann", "orc"]],
]) {
	test(`a unit that is moved ahead ends its turn when the ${mover} moves ${order.length} units on`, async t => {
		const scenes = field({ orc: { heat: 20, sinking: 5 } });
		const table = await play(t, "other", { settings, scenes, combats: combat(...order) });
		const { gm, server } = table;
		await track(gm, "nextTurn");
		await gm.run(async ({ game }) => {
			await game.combats.get("fight").combatants.get("c-orc").update({ initiative: 9 });
			await game.combats.get("fight").update({ turn: 2 }, { turnEvents: false });
		});
		assert.deepEqual(endedTurns(server), []);
		await track(table[mover], "nextTurn");
		assert.deepEqual(endedTurns(server), [["orc", 20]]);
		gm.says(CARDS, "Orc, round 1");
	});
}

test("a player sees why the engine refuses their unit", async t => {
	const scenes = field({ ann: { heat: 30, sinking: 10, guts: 400 } });
	const { player } = await play(t, "twodsix", { settings, scenes, lang: "de" });
	await click(player, "Runde beenden");
	player.says(BAR, /„Mut“ darf höchstens 100 .*sobald das berichtigt ist/);
	await player.fill(onBar(player, "Mut"), 4);
	player.says(CARDS, "Hitze 30, davon 10");

	await player.fill(onBar(player, /^Hitze$/), 1e12);
	await player.target("orc");
	await player.attack("Pistol");
	player.panelSays("„actor.heat“ darf höchstens");
});

test("unlinked tokens of one actor each have their own heat and weapons", async t => {
	const scenes = field({ ann: { sinking: 3 } });
	scenes[0].tokens[0].actorLink = false;
	scenes[0].tokens.push(token("ann-twin", 2, 7, { actorLink: false, flags: { "dps-bridge": { sinking: 1 } } }));
	const table = await play(t, "twodsix", {
		settings: { ...settings, ...ours({ heatField: "system.heat" }) },
		scenes,
		combats: combat("ann", "ann-twin"),
	});
	const { gm, player } = table;
	await gm.updateActor("ann", { "system.heat.value": 10 });
	await gm.run(({ game }) => game.actors.get("ann").items.get("Pistol").update({ "flags.dps-bridge.heat": 4 }));
	await player.select("ann-twin");
	await click(player, "Set up");
	await player.fill(player.labelled("Pistol", player.tool), 20);
	await player.target("orc");
	for (const id of ["ann", "ann-twin"]) {
		const pistolOf = ({ canvas }) => canvas.scene.tokens.get(id).actor.items.get("Pistol");
		await player.run(window => window.standIn.attack(pistolOf(window), { dialog: false }));
		await track(player, "nextTurn");
	}
	for (const { window } of [gm, player, await table.join("gm2")]) {
		const actors = [
			...["ann", "ann-twin"].map(id => window.canvas.scene.tokens.get(id).actor),
			window.game.actors.get("ann"),
		];
		const states = actors.map(({ system, items }) => [system.heat.value, items.get("Pistol").flags["dps-bridge"].heat]);
		assert.deepEqual(states, [
			[11, 4],
			[29, 20],
			[10, 4],
		]);
	}
});

for (const way of ["Fire", "rolls", "both"]) {
	test(`shots by ${way} count in their own turns while those wait for an engine`, async t => {
		const table = emptyTable(t, "twodsix", {
			settings,
			scenes: field({ ann: { sinking: 30 } }),
			combats: combat("ann"),
		});
		const player = await table.join("player");
		await player.run(({ game }) => game.actors.get("ann").items.get("Pistol").update({ "flags.dps-bridge.heat": 40 }));
		for (let round = 1; round <= 4; round += 1) {
			if (way !== "rolls") await click(player, "Fire");
			if (way !== "Fire") await player.attack("Pistol", { dialog: false });
			player.says(BAR, "Pistol +40, fired");
			if (round < 4) await track(player, "nextTurn");
		}
		await table.join("gm");
		player.eachSays(CARDS, ["round 1Heat 40,", "round 2Heat 50,", "round 3Heat 60,"]);
		player.says(BAR, "Pistol +40, fired");
		assert.deepEqual([flags(player).heat, flags(player).heatRecord.firedAhead], [70, []]);
	});
}

test("what is no amount leaves the heat as it was, and outside heat is not handed to the next unit", async t => {
	const { gm } = await play(t, "other", {
		settings,
		scenes: field({ ann: { heat: 40 }, orc: { heat: 9, guts: 400 } }),
	});
	await gm.select("ann");
	await gm.fill(onBar(gm, /^Heat$/), -10);
	assert.deepEqual([flags(gm).heat, onBar(gm, /^Heat$/).value], [40, "40"]);
	await gm.fill(onBar(gm, "Outside heat"), 5);
	await gm.select("orc");
	assert.equal(onBar(gm, "Outside heat").value, "");
	await click(gm, "End turn");
	gm.eachSays("#notifications article", ["so the old value stays", "Orc: “Guts” should be 100 at most."]);
});
