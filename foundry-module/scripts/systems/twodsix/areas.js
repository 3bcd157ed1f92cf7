/** Twodsix's area attacks. It awaits the placing of the template, and reads the user's targets right after that. */
import { areaPlaced } from "../../area/placed.js";
import { setTargets, setsTargets } from "../../area/targets.js";
import { PATIENCE_MS } from "../../attack/pending.js";
import { notify } from "../../foundry/chat.js";
import { t } from "../../foundry/i18n.js";
import { systemFlags, systemSetting } from "../../foundry/settings.js";
import { armamentOf, worldOptions } from "./armament.js";

/** @typedef {import("../../area/placed.js").Placement} Placement */

/**
 * The item whose template is being placed. Where a magazine has the area, the template names that and not the weapon.
 * @type {Item|undefined}
 */
let inUse;
/**
 * By the item, where its last use has placed a template.
 * @type {WeakMap<Item, Placement>}
 */
const landings = new WeakMap();

/** @param {Item} item */
export const landingOf = item => landings.get(item);

/**
 * What an area attack's one roll is rated to: its landing point; or for a cone or a line, the nearest whom it catches.
 * @param {Placement} placement
 * @returns {Pick<AttackSetup, "landing"|"against">}
 */
export function aimOf({ id, effect, targets }) {
	if (effect.hasLandingPoint)
		return { landing: { rollId: id, request: fields => effect.request(effect.areas[0], fields) } };
	return targets ? { against: () => targets.slice(0, 1).flatMap(one => effect.scene.tokens.get(one) ?? []) } : {};
}

/** @type {NonNullable<Adapter["sourceOfArea"]>} */
export function sourceOfArea(doc) {
	const { origin } = systemFlags(doc);
	if (!origin) return undefined;
	const holder = /** @type {SystemData|null} */ (fromUuidSync(origin, { strict: false }));
	const item = inUse ?? holder;
	const isThrown = item?.type === "weapon";
	const isCylinder = holder?.system?.target?.type === "cylinder";
	return {
		actor: item?.actor,
		names: [...new Set([holder?.name, item?.name])].filter(Boolean),
		armament: isThrown
			? armamentOf(/** @type {Item} */ (item), item.actor, { area: true })
			: { options: worldOptions() },
		isThrown,
		refine: area => (isCylinder && area.shape === "sphere" ? { ...area, shape: "cylinder" } : area),
	};
}

/**
 * Goes around `drawItemTemplate`, so that those who are caught are the targets when it ends.
 * @param {() => Promise<boolean>} original
 * @param {unknown[]} _
 * @param {Item} item
 */
export async function placeAndTarget(original, _, item) {
	landings.delete(item);
	inUse = item;
	const stopListening = areaPlaced.listen(placed => placed.effect.source.names.length && landings.set(item, placed));
	const hasArea = await original().finally(() => {
		stopListening();
		if (inUse === item) inUse = undefined;
	});
	const placement = landingOf(item);
	if (!placement || !setsTargets()) return hasArea;
	const timeout = new Promise(resolve => setTimeout(resolve, PATIENCE_MS, "late"));
	placement.isTooLateToTarget = (await Promise.race([placement.answered, timeout])) === "late";
	if (placement.isTooLateToTarget) notify(t("area.notTargeted", { why: t("problem.slow") }));
	// Twodsix's own targeting knows no walls, and may have come last.
	else if (placement.targets && systemSetting("autoTargetAOE")) setTargets(placement.targets);
	return hasArea;
}
