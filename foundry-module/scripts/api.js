/** What macros and other modules may use; see docs/api.md. */
import { areaAnswerTo, areaRequest } from "./area/ask.js";
import { answerTo, measureRequest, rateRequest, withSettings } from "./attack/ask.js";
import { status } from "./display/status.js";
import { adapter } from "./foundry/adapter.js";
import { actingToken, idOf, targetedTokens } from "./foundry/tokens.js";
import { chosenRuleset } from "./scene/options.js";

/** @typedef {Armament & {item?: Item, ruleset?: string}} GivenFields */

/**
 * @param {any} token a token, its document, or its id on the viewed scene
 * @returns {TokenDocument}
 */
function documentOf(token) {
	const doc = typeof token === "string" ? canvas.scene?.tokens.get(token) : (token?.document ?? token);
	if (doc?.documentName !== "Token") {
		throw new TypeError("DPS Bridge: expected a token, or the id of one on this scene");
	}
	return doc;
}

/** @param {unknown} given one token, or a list or a set of them */
const documentsOf = given => (Array.isArray(given) || given instanceof Set ? [...given] : [given]).map(documentOf);

/**
 * A request's fields. What the caller gives comes before the item's values and the GM's settings.
 * @param {Scene|null} scene
 * @param {GivenFields} given
 * @returns {AttackFields}
 */
function fieldsOf(scene, { item, ruleset, weapon, actor, options }) {
	const armament = item ? adapter.armament(item, item.actor) : {};
	if (!armament) throw new TypeError("DPS Bridge: this item has no range");
	const base = withSettings(scene, armament);
	return {
		ruleset: ruleset ?? (item || weapon ? base.ruleset : "none"),
		weapon: { ...base.weapon, ...weapon },
		actor: { ...base.actor, ...actor },
		options: { ...base.options, ...options },
		ignoreUnread: Boolean(item) || !(weapon || actor), // only fields that the caller typed can be a mistake
	};
}

/** @param {Promise<void>} started a call that comes before the module has started waits for this */
export const api = started =>
	Object.freeze({
		/** @param {GivenFields & {from?: unknown, to?: unknown, forRoll?: boolean}} [given] */
		async measure({ from = actingToken(), to = targetedTokens(), forRoll = false, ...rest } = {}) {
			await started;
			const attacker = documentOf(from);
			const fields = { ...fieldsOf(attacker.parent, rest), ...(!game.user.isGM && { forRoll }) };
			return answerTo(measureRequest(attacker, documentsOf(to), fields));
		},

		/** @param {GivenFields & RateFields & {distance: number}} given */
		async rate({ distance, units, light, ...rest }) {
			await started;
			if (!(distance >= 0)) throw new TypeError("DPS Bridge: distance should be a number, 0 or more");
			return answerTo(rateRequest(distance, { ...fieldsOf(canvas.scene, rest), ...(units && { units }), light }));
		},

		/** @param {GivenFields & {from?: unknown, against?: unknown, radius?: number}} [given] */
		async field({ from = actingToken(), against, radius, ...rest } = {}) {
			await started;
			const attacker = documentOf(from);
			const target = against ? { against: idOf(documentOf(against)) } : {};
			const { fieldOfFire } = await import("./attack/field.js");
			return fieldOfFire(attacker, { ...fieldsOf(attacker.parent, rest), ...target, radius });
		},

		/** @param {GivenFields & Pick<ExposureFields, "radius"|"path"> & {from?: unknown, by?: unknown}} [given] */
		async exposure({ from = actingToken(), by, radius, path, ...rest } = {}) {
			await started;
			const tokens = { from: from === null ? undefined : documentOf(from), by: by ? documentsOf(by) : undefined };
			const first = tokens.from ?? tokens.by?.[0];
			if (!first) throw new TypeError("DPS Bridge: expected a token in `from`, or some in `by`");
			const { exposureOf, rulesFor } = await import("./attack/exposure.js");
			const usual = rulesFor(first);
			const rules = { ruleset: rest.ruleset ?? usual.ruleset, options: { ...usual.options, ...rest.options } };
			return exposureOf(tokens, { ...usual, ...rules, radius, path });
		},

		/** @param {GivenFields & Pick<AreaFields, "aim"|"weaponName"> & {from?: unknown, area?: Area}} [given] */
		async area({
			from = game.user.isGM ? canvas.tokens?.controlled[0] : actingToken(),
			area,
			aim,
			weaponName,
			...rest
		} = {}) {
			await started;
			const caster = from ? documentOf(from) : undefined;
			const scene = caster?.parent ?? canvas.scene;
			if (!area || !scene) throw new TypeError("DPS Bridge: expected an area, on a scene");
			const fields = fieldsOf(scene, { ruleset: chosenRuleset(), ...rest });
			const weapon = rest.item || rest.weapon ? fields.weapon : undefined;
			const named = { aim, weaponName: weaponName ?? rest.item?.name };
			return areaAnswerTo(areaRequest(scene, caster, area, { ...fields, ...named, weapon, purpose: "label" }));
		},

		status,
	});
