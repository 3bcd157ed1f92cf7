/** How dnd5e prepares items and actors. */
import { Collection } from "./core.js";

export const MOVEMENT_UNITS = { ft: { conversion: 1 }, mi: { conversion: 5280 }, m: { conversion: 10 / 3 } };

/** An activity copies its item's range unless it overrides it, and then has the long range or the reach as its value. */
function activityOf(item, { ranged, range: own, isSpell = item.type === "spell" }) {
	const range = own ? { ...own, override: true } : { ...item.system.range, override: false };
	range.value = range.long > range.value ? range.long : range.value || range.reach;
	const actionType = `${ranged ? "r" : "m"}${isSpell ? "sak" : "wak"}`;
	const getActionType = (mode = "") => (actionType === "mwak" && /^(thrown|ranged)/.test(mode) ? "rwak" : actionType);
	return { id: "attack", type: "attack", item, actor: item.actor, range, actionType, getActionType };
}

/** A stored item's `attack` stands for its one attack activity. */
export function prepareItem(item) {
	const { system, attack } = item;
	system.properties = new Set(system.properties);
	if (item.type === "weapon") {
		const range = (system.range = { units: "ft", ...system.range });
		range.reach = attack.ranged ? null : (range.reach ?? (system.properties.has("rch") ? 10 : 5));
		if (!attack.ranged && !system.properties.has("thr")) range.value = range.long = null;
		system.attackType = attack.ranged ? "ranged" : "melee";
		system.attackModes = ["oneHanded", ...(system.properties.has("thr") ? ["thrown"] : [])].map(value => ({
			value,
			label: value,
		}));
	}
	system.activities = new Collection(attack ? [["attack", activityOf(item, attack)]] : []);
}

/** A status's cover is part of the armour class, unless 6 has an override for that. Senses have their level `ranges` from 5.3 on. */
export function prepareActor({ system, statuses }) {
	const cover = statuses.has("coverThreeQuarters") ? 5 : statuses.has("coverHalf") ? 2 : 0;
	const { units = "ft", ...ranges } = system.senses ?? {};
	const senses = game.release.generation < 13 ? { units, ...ranges } : { units, ranges };
	const override = game.release.generation < 14 ? undefined : (system.armourOverride ?? null);
	system.attributes = { ac: { value: override ?? (system.armour ?? 10) + cover, cover, override }, senses };
}
