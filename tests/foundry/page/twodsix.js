/**
 * Twodsix's way from click to roll: releases 5 (Foundry 12), 6 (13) and 7 (14).
 * Its own range is the Double Value method between top-left corners, with no height and no light.
 */
import { group, options, show } from "./apps.js";
import { drawItemTemplate } from "./twodsix-areas.js";
import { versionWindow } from "./windows.js";

const own = key => game.settings.get("twodsix", key);

function ownRange(item, from, to) {
	const [start, end] = [from, to].map(({ document: { x, y } }) => ({ x, y }));
	const distance = canvas.scene.grid.measurePath([start, end]).distance;
	const [near, far = near] = item.system.range.split("/").map(parseFloat);
	const off = own("rangeModifierType") === "none" || Number.isNaN(near);
	return {
		weaponsRange: off || distance <= near ? 0 : distance <= far ? -2 : -99,
		rangeLabel: `${item.system.range} @ ${distance}`,
	};
}

/** The entries that a target's statuses and traits select. */
function statusKeys({ actor }) {
	const entries = Object.values(CONFIG.TWODSIX.TARGET_DM);
	return [
		...[...(actor?.statuses ?? [])].map(status => entries.find(entry => entry.statusKey === status)),
		...(actor?.itemTypes.trait ?? []).map(trait => entries.find(entry => entry.linkString === trait.name)),
	].flatMap(entry => entry?.key ?? []);
}

class TwodsixRollSettings {
	/** Fields that it does not know are dropped. */
	constructor({ rollType, rollModifiers: { weaponsRange = 0, rangeLabel = "", targetModifier = [], other = 0 } }) {
		Object.assign(this, {
			rollType,
			rollModifiers: { weaponsRange, rangeLabel, targetModifier, other },
			shouldRoll: false,
		});
	}

	static async create(showDialog, draft, skill, item) {
		const settings = new TwodsixRollSettings(draft);
		if (showDialog) await settings.ask(item);
		else settings.shouldRoll = true;
		return settings;
	}

	async ask(item) {
		const modifiers = this.rollModifiers;
		const entries = Object.values(CONFIG.TWODSIX.TARGET_DM);
		const input = name => `<input type="number" name="rollModifiers.${name}" value="${modifiers[name]}">`;
		const choices = entries.map(({ key, label, value }) => [
			key,
			`${label} (${value})`,
			modifiers.targetModifier.includes(key) ? "selected" : "",
		]);
		const tag = game.release.generation < 13 ? "form" : "div";
		const content = `<${tag} class="roll-settings">${[
			group(
				"Roll type",
				`<select name="rollType">${options(
					["Normal", "Advantage", "Disadvantage"].map(type => [type, type]),
					this.rollType
				)}</select>`
			),
			own("rangeModifierType") !== "none" && modifiers.rangeLabel
				? group("Weapon range", `${input("weaponsRange")} (${modifiers.rangeLabel})`)
				: "",
			entries.length > 1
				? group(
						"Target modifier",
						`<multi-select name="rollModifiers.targetModifier">${options(choices)}</multi-select>`
					)
				: "",
			group("Other", input("other")),
		].join("")}</${tag}>`;
		const read = root => {
			this.shouldRoll = true;
			this.rollType = root.querySelector('[name="rollType"]').value;
			for (const name of ["weaponsRange", "other", "targetModifier"]) {
				const value = root.querySelector(`[name="rollModifiers.${name}"]`)?.value;
				if (value !== undefined) modifiers[name] = Array.isArray(value) ? value : parseInt(value || 0);
			}
		};
		const buttons = [
			{ action: "roll", label: "Roll", callback: read },
			{ action: "cancel", label: "Cancel" },
		];
		const dialog = await versionWindow({
			title: item.name,
			content,
			buttons,
			hook: tag === "form" ? "Dialog" : "DialogV2",
		}).render();
		await new Promise(resolve => dialog.addEventListener("close", resolve));
	}
}

class TwodsixItem {
	constructor({ id, uuid, name, type, system, actor }) {
		Object.assign(this, { id, uuid, name, type, system, actor });
	}

	/** An unknown key throws, and labels go into chat unescaped. */
	async skillRoll(showDialog, { rollType, rollModifiers, damaged }) {
		const entries = rollModifiers.targetModifier.map(key => CONFIG.TWODSIX.TARGET_DM[key]);
		const conditions = Object.fromEntries(entries.map(({ label, value }) => [label, value]));
		const total = entries.reduce((sum, { value }) => sum + value, rollModifiers.weaponsRange + rollModifiers.other);
		standIn.rolls.push({ range: rollModifiers.weaponsRange, conditions, rollType, total, ...(damaged && { damaged }) });
		show("chat", `2d6 ${total} ${entries.map(({ label }) => label).join(", ")}`);
	}
}

Object.assign(TwodsixItem.prototype, { drawItemTemplate });

const weaponMethods = {
	getFireModeParams: (rateOfFire, attackType, draft, isArea) => ({
		numberOfAttacks: attackType === "auto-full" && !isArea ? rateOfFire : 1,
	}),

	async performAttack(attackType, showDialog, rateOfFire) {
		const skill = this.actor.items.get(this.system.skill);
		const draft = { rollType: skill?.system.rolltype ?? "Normal", rollModifiers: { other: 0 } };
		const isArea = await this.drawItemTemplate();
		const { numberOfAttacks } = this.getFireModeParams(rateOfFire, attackType, draft, isArea);
		const [targets, own] = [[...game.user.targets], this.actor.getActiveTokens()];
		if (own.length === 1 && targets.length < 2) {
			Object.assign(
				draft.rollModifiers,
				targets.length ? ownRange(this, own[0], targets[0]) : { weaponsRange: 0, rangeLabel: "Unknown" }
			);
		}
		if (targets.length === 1) {
			draft.rollModifiers.targetModifier = statusKeys(targets[0]);
			if (own.length === 1) draft.rollType = "Normal"; // Twodsix loses a skill's own roll type here
		}
		const settings = await game.twodsix.TwodsixRollSettings.create(showDialog, draft, null, this, this.actor);
		if (isArea) settings.damaged = targets.map(target => target.id);
		const chosen = [...settings.rollModifiers.targetModifier];
		for (let shot = 0; settings.shouldRoll && shot < numberOfAttacks; shot++) {
			const target = targets[shot % targets.length];
			if (targets.length > 1) {
				if (own.length === 1) {
					settings.rollModifiers.weaponsRange = ownRange(this, own[0], target).weaponsRange;
					settings.rollType = "Normal";
				}
				settings.rollModifiers.targetModifier = chosen.length ? chosen : statusKeys(target);
			}
			await this.skillRoll(false, settings);
		}
	},
};

/** Here a status has the same id as the label that it belongs to. */
function readTargetList() {
	const entries = own("targetDMList")
		.split(",")
		.map(text => /(.+) ([+-]\d+)/.exec(text.trim()))
		.filter(Boolean);
	CONFIG.TWODSIX.TARGET_DM = Object.fromEntries(
		entries.map(([, label, value], place) => [
			`key${place}`,
			{ key: `key${place}`, label, value: Number(value), statusKey: label, linkString: label },
		])
	);
}

/** `game.twodsix` does not exist yet during a module's `init`. */
export async function init() {
	const defaults = {
		ruleset: "CE",
		rangeModifierType: "none",
		meleeRange: 2,
		termForAdvantage: "advantage",
		termForDisadvantage: "disadvantage",
		targetDMList: "",
	};
	if (game.release.generation >= 13) defaults.autoTargetAOE = false;
	if (game.release.generation >= 14) defaults.useTokenEdgeForDistance = false;
	for (const [key, value] of Object.entries(defaults)) {
		game.settings.register("twodsix", key, { type: value.constructor, default: value, onChange: readTargetList });
	}
	await Promise.resolve();
	const Weapon = game.release.generation >= 14 ? class extends TwodsixItem {} : TwodsixItem;
	Object.assign(Weapon.prototype, weaponMethods);
	if (Weapon !== TwodsixItem) CONFIG.Item.documentClasses = { weapon: Weapon };
	CONFIG.TWODSIX = { TARGET_DM: {} };
	game.twodsix = { TwodsixItem, TwodsixRollSettings };
	standIn.attack = (item, { dialog = true, type = "single", shots = 1 }) =>
		new Weapon(item).performAttack(type, dialog, shots);
}

/** The list is replaced after modules' `ready` handlers have run. */
export async function ready() {
	await Promise.resolve();
	readTargetList();
}
