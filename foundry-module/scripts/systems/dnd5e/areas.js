/** What an activity tells of its template. The outline alone does not tell a sphere from a cylinder. */
import { startsAt } from "../../area/effect.js";
import { isListed } from "../../area/lists.js";
import { onEach } from "../../foundry/hooks.js";
import { recognisedWords } from "../../foundry/languages.js";
import { systemFlags } from "../../foundry/settings.js";
import { armamentWith, saveWeaponOf, worldOptions } from "./armament.js";

const names = await recognisedWords("dnd5e", import.meta.url);

/** The 2024 rules have no spell that turns corners. */
export const AREA_SETTINGS = { spreads2014: names.spreads?.join(", ") ?? "", spreads2024: "" };

/** Stands for the casting whose templates are being placed. */
let casting = {};

export function followCastings() {
	onEach(["dnd5e.createActivityTemplate", "dnd5e.createMeasuredTemplate"], () => void (casting = {}));
}

/**
 * The UUID of the activity that has made a template. From dnd5e 6 on, `origin` is the token's.
 * @param {AreaDocument} doc
 * @returns {string|undefined}
 */
function activityUuidOf(doc) {
	const { activity, origin } = systemFlags(doc);
	return [activity, origin].find(uuid => typeof uuid === "string" && uuid.includes(".Activity."));
}

/**
 * @param {Area} area as the outline has it
 * @param {TokenDocument|undefined} caster
 * @param {SystemData} template the activity's `type`, with the `size` and `height` that it was placed with
 * @returns {Area}
 */
function shapeOf(area, caster, { type, size, height }) {
	if (area.shape === "cone") return { ...area, flat: (area.angle ?? 0) < 90 }; // as wide as it is far
	if (area.shape === "line" && (type === "cube" || type === "square"))
		return { ...area, shape: "cube", width: undefined };
	if (area.shape !== "sphere") return area;
	// Up to dnd5e 5, an emanation is a circle. It is the caster's if its centre is in their space.
	if (type === "radius" && size && startsAt(area, caster)) return { ...area, shape: "emanation", size: Number(size) };
	if (type === "circle") return { ...area, shape: "cylinder", height: canvas.scene?.grid.distance };
	if (type !== "cylinder") return area;
	// dnd5e 6 converts a template's size to the scene's units, and its height has to follow.
	return { ...area, shape: "cylinder", height: height && size ? (height * area.size) / size : undefined };
}

/** @type {NonNullable<Adapter["sourceOfArea"]>} */
export function sourceOfArea(doc) {
	const uuid = activityUuidOf(doc);
	if (!uuid) return undefined;
	const [itemUuid, activityId] = uuid.split(".Activity.");
	/** A scroll is gone by now. */
	const item = /** @type {SystemData|null} */ (fromUuidSync(itemUuid, { strict: false }));
	const actor = /** @type {Actor|null} */ (fromUuidSync(itemUuid.split(".Item.")[0], { strict: false }));
	const activity = item?.system?.activities?.get(activityId);
	const itsNames = [item?.name, item?.system?.identifier].filter(Boolean);
	const spreads = isListed(itsNames, worldOptions().edition === "2014" ? "spreads2014" : "spreads2024");
	const template = { ...systemFlags(doc).dimensions, type: activity?.target?.template?.type };
	const weapon = activity && saveWeaponOf(activity);
	return {
		actor,
		names: itsNames,
		armament: weapon ? armamentWith(actor, weapon) : { options: worldOptions() },
		affectsCreatures: activity?.type !== "utility",
		ignoresCover: Boolean(weapon) && !weapon.saveGetsCover,
		casting,
		activityUuid: uuid,
		refine: (area, caster) => ({ ...shapeOf(area, caster, template), ...(spreads && { spreads }) }),
	};
}
