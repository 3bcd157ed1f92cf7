import assert from "node:assert/strict";
import test from "node:test";

import { MESSAGES, PLAYER_CHARACTERS, admit, ruleFor } from "../../foundry-module/scripts/link/messages.js";

const PLAYER = {
	isGM: false,
	playersMayAskWhatIf: true,
	isSwitchedOn: scene => scene === "s",
	owns: (scene, token) => scene === "s" && token === "ann",
};
const GM = { ...PLAYER, isGM: true, playersMayAskWhatIf: false, owns: () => false };

const message = (type, more) => ({ type, scene: "s", from: "ann", to: ["orc"], ...more });
const refusal = (sent, asker) => admit(sent, asker).refusal;
const typesWhere = holds => Object.keys(MESSAGES).filter(holds).sort();
const PLAYERS_TYPES = ["area", "exposure", "field", "heat", "measure", "rate", "roll"];

test("a player may send what a roll needs, a GM also the tools' messages, and nobody the scene's", () => {
	const admitted = asker => typesWhere(type => !refusal(message(type), asker));
	assert.deepEqual(admitted(PLAYER), PLAYERS_TYPES);
	assert.deepEqual(admitted(GM), [...PLAYERS_TYPES, "check", "convert", "note", "rulesets"].sort());
});

test("what is not declared is refused, even to a GM", () => {
	const odd = ["teleport", "hello", "constructor", "__proto__", ["measure"], undefined].map(type => message(type));
	for (const sent of [...odd, null, undefined, "measure", 7, []]) {
		assert.deepEqual([refusal(sent, GM), refusal(sent, PLAYER)], ["forbidden", "forbidden"]);
		assert.equal(ruleFor(sent).tellsPlayerWhy, undefined);
	}
});

test("a GM may have house rules checked, and not set", () => {
	const verdicts = asker => [true, "true", undefined].map(checkOnly => refusal({ type: "rules", checkOnly }, asker));
	assert.deepEqual(verdicts(GM), [undefined, "forbidden", "forbidden"]);
	assert.deepEqual(verdicts(PLAYER), ["forbidden", "forbidden", "forbidden"]);
});

test("whatever a player may ask about a scene is for an own token, in a player's view, and refused without words", () => {
	const aboutScenes = typesWhere(type => MESSAGES[type].askedBy === "anyone" && MESSAGES[type].needsScene);
	assert.ok(aboutScenes.includes("measure"));
	for (const type of aboutScenes) {
		for (const from of ["orc", { _id: "orc" }, {}, null, undefined]) {
			assert.equal(refusal(message(type, { from }), PLAYER), "forbidden", type);
		}
		assert.equal(admit(message(type, { audience: "gm" }), PLAYER).message.audience, "player", type);
		assert.ok(!MESSAGES[type].tellsPlayerWhy, type);
	}
});

test("a GM's message goes on as it is, with its scene where it needs one", () => {
	const sent = message("measure", { from: "orc", audience: "gm" });
	assert.deepEqual(admit(sent, GM), { message: sent, sceneId: "s", isQueued: false });
	assert.equal(admit(message("heat"), GM).sceneId, undefined);
});

test("a scene that is switched off answers nobody", () => {
	const off = asker => typesWhere(type => refusal(message(type, { scene: "cellar" }), asker) === "off");
	assert.deepEqual(off(GM), ["area", "check", "exposure", "field", "measure"]);
	assert.deepEqual(off(PLAYER), ["area", "exposure", "field", "measure"]);
});

test("without leave to use the field, a player cannot suppose a token elsewhere", () => {
	const moved = { _id: "ann", x: 0 };
	const whatIfs = [message("field"), message("measure", { from: moved }), message("measure", { to: ["orc", moved] })];
	whatIfs.push(message("area", { purpose: "label" }), message("area", { aim: {} }));
	const denied = { ...PLAYER, playersMayAskWhatIf: false };
	for (const sent of whatIfs) {
		assert.deepEqual(
			[refusal(sent, denied), refusal(sent, PLAYER), refusal(sent, GM)],
			["fieldDenied", undefined, undefined]
		);
	}
	for (const type of ["measure", "area"]) assert.equal(refusal(message(type), denied), undefined);
});

test("a player's message has a greatest length", () => {
	const padded = length => ({ type: "rate", pad: "x".repeat(length - '{"type":"rate","pad":""}'.length) });
	assert.equal(refusal(padded(PLAYER_CHARACTERS), PLAYER), undefined);
	assert.equal(refusal(padded(PLAYER_CHARACTERS + 1), PLAYER), "forbidden");
	assert.equal(refusal(padded(PLAYER_CHARACTERS + 1), GM), undefined);
});

test("a field is always asked in parts, in a queue", () => {
	const verdicts = [undefined, 40].map(resumeAt => admit(message("field", { resumeAt }), PLAYER));
	assert.deepEqual(
		verdicts.map(({ message, isQueued }) => [message.resumeAt, isQueued]),
		[
			[0, true],
			[40, true],
		]
	);
});
