/** What dnd5e's activities, actors and settings tell the engine. */
import { isListed } from "../../area/lists.js";
import { recognisedWords } from "../../foundry/languages.js";
import { entriesOf, setting, systemFlags, systemSetting } from "../../foundry/settings.js";

const names = await recognisedWords("dnd5e", import.meta.url);

/** @type {Dnd5eFeat[]} */
const FEATS = ["sharpshooter", "crossbowExpert", "spellSniper", "devilsSight", "packTactics"];
/** For each of the engine's feats, a setting that lists the identifiers or names of the items that count as it. */
export const FEAT_SETTINGS = Object.fromEntries(FEATS.map(feat => [`${feat}Feats`, names[feat]?.join(", ") ?? ""]));
export const SAVE_SETTINGS = { savesWithoutCover: names.savesWithoutCover?.join(", ") ?? "" };
const SENSES = ["darkvision", "blindsight", "truesight"];
const CROSSBOWS = ["handcrossbow", "lightcrossbow", "heavycrossbow"];
/** Units of range that set no limit. Touch and self set that of a melee attack. */
const UNLIMITED = ["any", "spec"];

/** Spells whose attacks come from something that they have made, though their data do not show it. */
const FROM_ELSEWHERE = [
	"spiritual-weapon",
	"arcane-sword",
	"mordenkainens-sword",
	"arcane-hand",
	"bigbys-hand",
	"faithful-hound",
	"mordenkainens-faithful-hound",
];

/** @param {string} units */
const feetIn = units => /** @type {SystemData} */ (CONFIG).DND5E.movementUnits[units]?.conversion;

/** The same for "Devil's Sight" and "devils-sight". */
const plain = (/** @type {string} */ name = "") => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * @param {Actor|null} actor
 * @param {Dnd5eFeat[]} [feats] those to look for
 */
function featsOf(actor, feats = FEATS) {
	/** @type {SystemData[]} */
	const items = actor?.itemTypes.feat ?? [];
	if (!items.length) return [];
	const had = new Set(items.flatMap(item => [item.system.identifier, item.name]).map(plain));
	/** @type {(feat: Dnd5eFeat) => string[]} */
	const namesOf = feat => entriesOf(setting(`${feat}Feats`)).map(plain);
	return feats.filter(feat => namesOf(feat).some(name => name && had.has(name)));
}

/**
 * In feet, and only those that the actor has. Before dnd5e 5.3 they have no level `ranges`.
 * @param {Actor|null} actor
 */
function sensesInFeet(actor) {
	const senses = actor?.system.attributes?.senses ?? {};
	const ranges = senses.ranges ?? senses;
	const had = SENSES.filter(sense => ranges[sense] > 0);
	return Object.fromEntries(had.map(sense => [sense, ranges[sense] * (feetIn(senses.units) ?? 1)]));
}

/**
 * The passive Perception, which has the actor's own disadvantage in it since dnd5e has `skillPassive`.
 * @param {Actor} actor
 */
function perceptionOf({ system }) {
	const skill = system.skills?.prc;
	if (!Number.isFinite(skill?.passive)) return {};
	const modes = [skill.roll?.mode, system.abilities?.[skill.ability]?.check?.roll?.mode];
	const isHindered = modes.includes(-1) && "skillPassive" in /** @type {SystemData} */ (CONFIG).DND5E;
	return { perception: skill.passive, ...(isHindered && { perceptionHindered: true }) };
}

/**
 * A monster's weapons count whether or not they are marked as equipped.
 * @param {SystemData} weapon
 */
export const isAtHand = ({ system, actor }) => Boolean(system.equipped) || actor?.type !== "character";

/**
 * The longest reach of the melee weapons at hand, in feet.
 * @param {Actor} actor
 */
function reachOf(actor) {
	/** @type {SystemData[]} */
	const weapons = actor.itemTypes.weapon ?? [];
	const reaches = weapons.filter(isAtHand).map(({ system: { range } }) => range?.reach * feetIn(range?.units) || 0);
	return reaches.some(Boolean) ? { reach: Math.max(...reaches) } : {};
}

/** @type {NonNullable<Adapter["tokenFieldsOf"]>} */
export function tokenFieldsOf(actor) {
	const feats = featsOf(actor, ["devilsSight"]);
	const senses = {
		...sensesInFeet(actor),
		...perceptionOf(actor),
		...reachOf(actor),
		...(feats.length > 0 && { feats }),
	};
	// They matter only beside a status, and most monsters have some.
	const immunities = actor.statuses.size ? [...(actor.system.traits?.ci?.value ?? [])] : [];
	return {
		senses: Object.keys(senses).length ? senses : undefined,
		immunities: immunities.length ? immunities : undefined,
	};
}

export const worldOptions = () => ({
	edition: systemSetting("rulesVersion") === "legacy" ? "2014" : "2024",
	...(setting("flanking") && { flanking: true }),
});

/**
 * @param {Actor|null} actor
 * @param {RulesetFields} weapon
 * @returns {Armament}
 */
export const armamentWith = (actor, weapon) => ({
	weapon,
	actor: {
		...sensesInFeet(actor),
		feats: featsOf(actor),
		exhaustion: actor?.system.attributes?.exhaustion || undefined,
	},
	options: worldOptions(),
});

/**
 * An activity's copy of a weapon's range has the long range, or the reach, in place of the normal one. An override has one
 * number alone, so it does not count for a melee attack that is thrown, or where it repeats the weapon's normal range.
 * @param {SystemData} activity
 * @param {string} actionType in the chosen mode
 */
const goesByTheWeapon = ({ item, range, actionType: usual }, actionType) =>
	item.type === "weapon" &&
	(!range.override || actionType !== usual || (usual.startsWith("r") && range.value === item.system.range.value));

/**
 * Whether an attack is made by something that a spell has put on the map, such as a Spiritual Weapon.
 * A melee attack of a spell that lasts and has a range is taken to be one: that range is where it can be put.
 * @param {SystemData} activity
 */
export function isFromElsewhere({ item, actionType }) {
	if (item.type !== "spell") return false;
	const { identifier, range, duration } = item.system;
	const isPutSomewhere = feetIn(range?.units) && range.value * feetIn(range.units) > 5;
	const lasts = duration?.units && duration.units !== "inst";
	return FROM_ELSEWHERE.includes(identifier) || Boolean(actionType === "msak" && isPutSomewhere && lasts);
}

/**
 * An attack activity as the engine's weapon.
 * @param {SystemData} activity
 * @param {string} [attackMode]
 * @returns {RulesetFields}
 */
export function weaponOf(activity, attackMode) {
	const { item } = activity;
	const actionType = activity.getActionType(attackMode);
	const ofTheWeapon = goesByTheWeapon(activity, actionType);
	const { value, long, reach, units } = ofTheWeapon ? item.system.range : activity.range;
	const spell = actionType.endsWith("sak");
	const cast = spell && item.type !== "spell" ? false : undefined; // such as a Ring of the Ram
	/** @param {number[]} numbers */
	const text = (...numbers) => (feetIn(units) && numbers[0] ? `${numbers.filter(Boolean).join("/")} ${units}` : "");
	if (actionType.startsWith("r")) {
		const thrown = item.system.attackType === "melee";
		const crossbow = CROSSBOWS.includes(item.system.type?.baseItem);
		return { kind: "ranged", range: ofTheWeapon ? text(value, long) : text(value), spell, cast, thrown, crossbow };
	}
	const isWithAnotherWeapon = item.type === "spell" && !spell && units === "self"; // whose reach is not known
	const limit = text(ofTheWeapon ? reach : value) || undefined;
	return { kind: "melee", reach: isWithAnotherWeapon || UNLIMITED.includes(units) ? "" : limit, spell, cast };
}

/**
 * Whether a save against an item gains nothing from cover, as against Sacred Flame.
 * @param {SystemData} item
 */
export const isBlindToCover = item => isListed([item.name, item.system.identifier ?? ""], "savesWithoutCover");

/**
 * An activity that has no attack roll, as the engine's weapon. It has a range, and cover may count for the save.
 * @param {SystemData} activity
 * @returns {RulesetFields}
 */
export function saveWeaponOf({ item, range: { value, units }, save }) {
	const ofTheSave = { save: true, saveGetsCover: Boolean(save?.ability.has("dex")) && !isBlindToCover(item) };
	if (feetIn(units) && value) return { kind: "ranged", range: `${value} ${units}`, ...ofTheSave };
	return { kind: "melee", reach: UNLIMITED.includes(units) ? "" : undefined, ...ofTheSave };
}

/** @type {(item: Item, type: string) => SystemData|undefined} */
const firstActivity = (item, type) =>
	item.system.activities?.find((/** @type {SystemData} */ one) => one.type === type);

/** @param {Item} item */
export const attackOf = item => firstActivity(item, "attack");

/**
 * An item's first attack, in the mode that it was last rolled with; or else a spell's first save, if it is cast at a range.
 * @type {Adapter["armament"]}
 */
export function armament(item, actor) {
	const attack = attackOf(item);
	if (attack) return armamentWith(actor, weaponOf(attack, systemFlags(item).last?.[attack.id]?.attackMode));
	const save = item.type === "spell" ? firstActivity(item, "save") : undefined;
	return save && save.range.units !== "self" ? armamentWith(actor, saveWeaponOf(save)) : undefined;
}
