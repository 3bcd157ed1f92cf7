/** One weapon as the engine reads it, so that the GM sees whether the right fields are named. */
import { typedCell, typedUnits } from "../../attack/ask.js";
import { TargetWords, warningText } from "../../display/words.js";
import { number, t } from "../../foundry/i18n.js";
import { request } from "../../link/relay.js";
import { armamentBy } from "./armament.js";

const MOST_BANDS = 6;
/** In scene units. This far past the end of one band lies the next. */
const STEP = 0.001;

/**
 * A weapon's bands in words, and its warnings. The engine is asked for one distance in each.
 * @param {AttackFields} fields
 */
async function bandsOf(fields) {
	const [units, cell] = [typedUnits(), typedCell()];
	const bands = [];
	/** @type {string[]} */
	let warnings = [];
	for (let distance = STEP; bands.length < MOST_BANDS;) {
		const answer = await request({
			...fields,
			type: "rate",
			purpose: "label",
			ignoreUnread: true,
			distance,
			units,
			cell,
		});
		warnings = answer.warnings.map(warningText);
		const [target] = answer.targets;
		if (!target.band || target.band === "out") return { bands, warnings };
		const { upTo } = target.modifiers.find(({ kind }) => kind === "range")?.reason ?? {};
		const { band } = new TargetWords(answer, target);
		if (upTo === undefined) return { bands: [...bands, band], warnings };
		bands.push(t("generic.upTo", { band, limit: `${number(upTo)} ${units}`.trim() }));
		distance = upTo + STEP;
	}
	return { bands: [...bands, "…"], warnings };
}

/**
 * @param {import("./armament.js").NamedFields} named
 * @param {Item[]} items
 * @returns {Promise<string>} rejects with a Problem
 */
export async function readBack(named, items) {
	if (!(named("rangeField") + named("classField")).trim()) return "";
	const weapons = items
		.map(item => ({ name: item.name, ...armamentBy(named, item, item.actor) }))
		.filter(one => one.weapon);
	const { name, weapon, actor } = weapons.find(one => /[1-9]/.test(String(one.weapon?.range))) ?? weapons[0] ?? {};
	if (!weapon) return t("generic.noWeapon");
	const read = t("generic.read", {
		name,
		text: [weapon.range, weapon.class].filter(one => one !== undefined).join(", "),
	});
	const ruleset = named("ruleset").trim();
	if (!ruleset || ruleset === "none") return `${read} ${t("generic.noRuleset")}`;
	const { bands, warnings } = await bandsOf({ ruleset, weapon, actor });
	return [read, bands.join("; "), ...warnings].filter(Boolean).join(" ");
}
