import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

const FRENCH = { DPS: { recognised: { twodsix: { dim: "pénombre", cover: "abri", total: "complet" } } } };

/** Serves the module's files, with a third language that is nothing but an entry in the manifest and a file. */
globalThis.fetch = async url => {
	if (url.pathname.endsWith("/fr.json")) return Response.json(FRENCH);
	const data = JSON.parse(readFileSync(url));
	data.languages?.push({ lang: "fr" });
	return Response.json(data);
};
const { listedValues } = await import("../../foundry-module/scripts/systems/twodsix/target-list.js");
const { FEAT_SETTINGS } = await import("../../foundry-module/scripts/systems/dnd5e/armament.js");
const { namesOf } = await import("../../foundry-module/scripts/systems/generic/world-fields.js");

/** The levels of light and cover that a Twodsix world with this one entry has a value for. */
function levelsOf(label) {
	globalThis.CONFIG = { TWODSIX: { TARGET_DM: { key0: { key: "key0", label, value: -1 } } } };
	const { listedCover, dim, dark } = listedValues();
	return Object.entries({ dim, dark, ...listedCover }).flatMap(([level, value]) => (value ? level : []));
}

const LABELS = {
	dim: ["Dim Light", "Darkness (partial)", "Dämmerung", "Zwielicht", "Pénombre"],
	dark: ["Darkness", "Dunkelheit", "Finsternis"],
	partial: ["Obscured", "Light cover", "Teildeckung"],
	half: ["Cover (hard)", "Deckung"],
	"three-quarters": ["Cover (3/4)", "Schwere Deckung"],
	total: ["Full Cover", "Volle Deckung", "Deckung (total)", "Abri complet"],
};

for (const [level, labels] of Object.entries(LABELS)) {
	test(`a world's label for ${level} is recognised in every language, whichever is the user's`, () => {
		for (const label of labels) assert.deepEqual(levelsOf(label), [level], label);
	});
}

test("a language that leaves a pattern blank does not make it match everything", () => {
	for (const label of ["Running", "Dimension door", "Discovered"]) assert.deepEqual(levelsOf(label), [], label);
	assert.ok(!namesOf("thrown").test("system.weight"));
});

test("feats and fields are known by their names in every language", () => {
	assert.equal(FEAT_SETTINGS.sharpshooterFeats, "sharpshooter, Scharfschütze");
	assert.ok(["weapon", "Fernkampfwaffe"].every(type => namesOf("weapon").test(type)));
});
