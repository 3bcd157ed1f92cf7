/** The label, the API, and what a player may learn. */
import assert from "node:assert/strict";
import test from "node:test";

import { plain } from "./table/seat.js";
import { includes, play, testOn } from "./table/table.js";
import { OLDEST_AND_NEWEST, lamp, ours, rangeScene, token, wall } from "./table/worlds.js";

const CHANNEL = "module.dps-bridge";
const behindASecretDoor = () => rangeScene({ walls: [wall("secret-door", [3400, 400, 3400, 700], { door: 2 })] });
const heardBy = seat => plain(seat.window.game.hub.received).map(message => message.data);

test("the label, the API and the hook work in any other system", async t => {
	const { player } = await play(t, "other");
	await player.target("orc");
	assert.deepEqual(player.labels, ["30 m dim"]);
	let heard;
	player.window.Hooks.on("dps-bridge.answer", (answer, request) => (heard = [answer.targets[0].total, request.type]));
	const d20 = { ruleset: "d20", weapon: { increment: 30 } };
	assert.equal((await player.ask({ ...d20, options: { cover: false } })).total, -6);
	assert.deepEqual(heard, [-6, "measure"]);
	assert.equal((await player.call("measure")).targets[0].token, "orc");
	assert.equal((await player.call("rate", { distance: 65, units: "ft", ...d20 })).targets[0].total, -4);
	assert.equal(await player.call("status"), "connected");
	includes(await player.ask({ to: "nobody" }), "expected a token");
	await player.set("label", false);
	player.lacks(".dps-bridge-label");
});

test("the label names the weapon in hand for each token", async t => {
	const data = rangeScene({ darkness: 0 });
	data.tokens[0].actorLink = false;
	data.tokens.push(token("ann-twin", 2, 6, { actorLink: false }));
	const { gm } = await play(t, "twodsix", { scenes: [data] });
	const attack = name =>
		gm.run(({ canvas, standIn }) => standIn.attack(canvas.tokens.controlled[0].actor.items.getName(name), {}));
	const [claws, pistol] = [["8 m · out of range Claws"], ["8 m · 0 Pistol"]];
	await gm.select("ann");
	await gm.target("near");
	await attack("Claws");
	assert.equal((await gm.roll()).length, 1);
	assert.deepEqual(gm.labels, claws);
	await gm.select("ann-twin");
	assert.deepEqual(gm.labels, pistol);
	await gm.select("ann");
	assert.deepEqual(gm.labels, claws);
	await attack("Pistol");
	includes(gm.tips[0], "Pistol: normal · 0");
});

testOn(OLDEST_AND_NEWEST, "a scene's overrides come before the world's settings", async (t, version) => {
	const { gm, player } = await play(t, "other", { version });
	await gm.update("tokens", "orc", { y: 4500 });
	assert.equal((await gm.ask()).distance, 40);
	await gm.set("distance", "euclidean");
	assert.equal((await gm.ask()).distance, 50);
	await gm.run(async ({ standIn, canvas, Hooks }) => {
		const app = await standIn.sceneConfig(canvas.scene);
		Hooks.callAll("renderSceneConfig", app, app.element);
	});
	gm.says("summary", "Options for this scene");
	await gm.click(gm.one("summary"));
	for (const [key, value] of Object.entries({ distance: "grid", size: "edge", cover: "true" })) {
		await gm.enter(gm.one(`[name="flags.dps-bridge.${key}"]`), value);
	}
	await gm.press("save");
	gm.lacks(".app");
	const { distance, cover } = await player.ask();
	assert.deepEqual([distance, cover.level], [39, "none"]);
});

test("a player learns no secret", async t => {
	const data = behindASecretDoor();
	data.tokens.push(token("lurker", 31, 5, { hidden: true, light: { bright: 9 } }));
	data.lights.push({ ...lamp("unlit-trap", 3250, 550, { bright: 9, dim: 0 }), hidden: true });
	const table = await play(t, "twodsix", { scenes: [data], settings: ours({ cover: "true" }) });
	const { gm, player } = table;
	const bystander = await table.join("other");
	assert.equal((await player.ask()).light.source, "none");
	assert.equal((await player.ask({ to: "far" })).cover.level, "total");
	assert.equal(await player.ask({ to: "lurker" }), "unknownToken");
	assert.doesNotMatch(JSON.stringify(player.window.game.hub.received), /secret-door|lurker|unlit-trap|"lamp"/);
	assert.deepEqual(
		heardBy(bystander).filter(({ type }) => type !== "here"),
		[]
	);
	includes(JSON.stringify(await gm.ask()), "secret-door");

	await gm.select("ann");
	await gm.target("orc");
	await gm.openTool("Post to chat");
	assert.equal(player.one("#chat").textContent, "PistolTarget: −4long (−2); out of sight (−2)");
});

test("a player asks only for their own tokens, whatever the payload claims", async t => {
	const table = await play(t, "twodsix", { scenes: [behindASecretDoor()] });
	const { player } = table;
	assert.equal(await player.ask({ from: "orc", to: "ann" }), "forbidden");

	async function claiming(id, changes) {
		const { tab } = heardBy(player).findLast(({ type }) => type === "here");
		const message = { type: "measure", scene: "s", from: "ann", to: ["orc"], audience: "gm", ...changes };
		await player.run(({ game }) =>
			game.socket.emit(CHANNEL, { type: "ask", tab, id, message, user: "gm", sender: "gm" })
		);
		return heardBy(player).find(data => data.id === id);
	}
	assert.doesNotMatch(JSON.stringify((await claiming("honest")).reply), /secret-door/);
	const claims = [{ from: "orc" }, { type: "check" }, { type: "drop" }, { padding: "x".repeat(30000) }];
	for (const [id, changes] of Object.entries(claims)) assert.equal((await claiming(id, changes)).code, "forbidden");

	const impostor = { type: "here", tab: "x", state: "connected", since: 0, refused: [] };
	await (await table.join("other")).run(({ game }) => game.socket.emit(CHANNEL, impostor));
	assert.ok(heardBy(player).some(({ tab }) => tab === "x"));
	assert.equal((await player.ask()).distance, 30);
});

testOn(
	OLDEST_AND_NEWEST,
	"a hidden token's cards are whispered, and others follow the roll mode",
	async (t, version) => {
		const { gm, player } = await play(t, "twodsix", { version, settings: ours({ heat: true }) });
		const [key, toSelf, toAll] =
			version < 14 ? ["rollMode", "selfroll", "publicroll"] : ["messageMode", "self", "public"];
		await gm.select("ann");
		await gm.target("orc");
		await gm.openWindow();
		for (const [hidden, mode, count] of [
			[true, toAll, 2],
			[false, toSelf, 4],
			[false, toAll, 6],
		]) {
			await gm.update("tokens", "ann", { hidden });
			await gm.set(key, mode, "core");
			for (const name of ["Post to chat", "Roll checks"]) await gm.click(gm.button(name));
			assert.equal(gm.all("#chat article").length, count);
		}
		assert.equal(player.all("#chat article").length, 2);
	}
);

test("a name that is never displayed stays the GM's", async t => {
	const data = rangeScene();
	Object.assign(data.tokens[2], { name: "Duke in disguise", displayName: 0, light: { bright: 3 } });
	const { gm, player } = await play(t, "dsa5", { scenes: [data] });
	await player.target("orc");
	await player.attack("Sword");
	player.says("#notifications", "Target is beyond melee reach");
	await player.press("cancel");
	await player.target("orc");
	await player.attack("Bow");
	player.panelSays("Target: 30 m, Medium; clear sight, lit by a lamp");
	await gm.select("ann");
	await gm.target("orc");
	await gm.openWindow();
	gm.panelSays("Duke in disguise: 30 m");
	await gm.click(gm.button("Post to chat"));
	player.says("#chat", "Target: 0");
	for (const element of player.all(".app, article")) assert.doesNotMatch(element.textContent, /Duke/);
});
