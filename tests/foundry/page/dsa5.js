/**
 * DSA5's roll dialogs: releases 6 (Foundry 12), 7 (13) and 8 (14).
 * Its own band goes by top-left corners and the farthest target, and only for a roll that names its token.
 */
import { group, options } from "./apps.js";
import { PlainList, Widget } from "./dsa5-modifiers.js";
import { versionWindow } from "./windows.js";

export const translations = {
	en: { gridUnits: "Yard", LocalizedIDs: { darksight: "Darksight", senseOfRange: "Sense of Range" } },
	de: { gridUnits: "Schritt", LocalizedIDs: { darksight: "Dunkelsicht", senseOfRange: "Entfernungssinn" } },
};

const BANDS = { short: [2, 1], medium: [0, 0], long: [-2, -1], rangesense: [-1, -1] };
const VISION = {
	rangeweapon: ["0", "-2", "-4", "-6", "-5000"],
	attack: ["+0", "-1", "-2", "-3", "*0,5"],
	parry: ["+0", "-1", "-2", "-3", "-5000"],
	spell: ["0", "-1", "-2", "-3", "-4"],
};
const ATTACK_VALUE = 12;

const records = new Map();
const memoryKey = (speaker, source, mode) => [speaker.token ?? speaker.actor, source._id, mode].join();
const memory = { recall: (...key) => records.get(memoryKey(...key)) };

function distanceField(actor, source, tokenId) {
	const sense = actor.items.getName(game.i18n.localize("LocalizedIDs.senseOfRange"));
	const keys = ["short", "medium", sense ? "rangesense" : "long"];
	const from = canvas.scene?.tokens.get(tokenId);
	let chosen = "medium";
	if (from && game.user.targets.size && canvas.scene.grid.units === game.i18n.localize("gridUnits")) {
		const pixels = Math.max(
			...[...game.user.targets].map(({ document: to }) => Math.hypot(to.x - from.x, to.y - from.y))
		);
		const distance = (pixels / canvas.scene.grid.size) * canvas.scene.grid.distance;
		chosen =
			keys[
				source.system.reach.value
					.split("/")
					.slice(0, 2)
					.filter(limit => limit < distance).length
			];
	}
	const choices = keys.map(key => [
		key,
		`${key} (${BANDS[key][0]})`,
		`data-attack="${BANDS[key][0]}" data-damage="${BANDS[key][1]}"`,
	]);
	return group("Distance", `<select name="distance">${options(choices, chosen)}</select>`);
}

const SIZES = { tiny: -8, small: -4, average: 0, big: 4, giant: 8 };
const list = (name, values, chosen) =>
	group(
		name,
		`<select name="${name}">${options(
			values.map(value => [String(value), value]),
			String(chosen)
		)}</select>`
	);

/** The size is the last target's, and never follows a new one. */
function circumstanceFields() {
	const size = [...game.user.targets].at(-1)?.document.actor?.system.status?.size?.value ?? "average";
	return [
		list("size", Object.values(SIZES), SIZES[size]),
		list("targetMovement", [0, 2, -2], 0),
		list("shooterMovement", [0, -2, -4], 0),
		group("Shot into melee", '<input type="checkbox" name="combatTurmoil" value="-2">'),
	].join("");
}

/** From 7 on, both lists are overwritten at every recompute. An empty history counts as standing still. */
function setMovement(root, source, tokenId) {
	const isOn = game.settings.get("dsa5", "enableDPS") && canvas.scene.grid.units === game.i18n.localize("gridUnits");
	if (game.release.generation < 13 || !isOn || source.type !== "rangeweapon") return;
	const [[target], shooter] = [game.user.targets, canvas.scene.tokens.get(tokenId)];
	const gait = token =>
		[0, 4].filter(limit => token.measureMovementPath(token.movementHistory).distance > limit).length;
	if (target) root.querySelector('[name="targetMovement"]').selectedIndex = [1, 0, 2][gait(target.document)];
	if (shooter) root.querySelector('[name="shooterMovement"]').selectedIndex = gait(shooter);
}

/** The range numbers come from the option's data, and a select with nothing selected throws. */
function readForm({ root, list }) {
	const field = name => root.querySelector(`[name="${name}"]`);
	const band = field("distance") ? field("distance").selectedOptions[0].dataset : { attack: 0, damage: 0 };
	const vision = field("vision")?.value ?? "0";
	const extras = list.getModifiers().filter(modifier => modifier.selected);
	const sum = type =>
		extras
			.filter(modifier => (modifier.type === "dmg") === (type === "dmg"))
			.reduce((total, modifier) => total + modifier.value, 0);
	const circumstances = root.querySelectorAll('[name="size"], [name$="Movement"], [name="combatTurmoil"]:checked');
	const value =
		[...circumstances].reduce((total, one) => total + Number(one.value), ATTACK_VALUE) +
		Number(band.attack) +
		(Number(vision) || 0) +
		Number(field("testModifier").value) +
		sum("roll");
	return {
		value: Math.max(1, Math.round(vision.startsWith("*") ? value / 2 : value)),
		damage: Number(band.damage) + sum("dmg"),
	};
}

async function attack(item, { mode = "attack", tokenId, enchanted = false }) {
	const { actor } = item;
	const source = structuredClone(item._source);
	const spell = item.type === "spell";
	const speaker = enchanted ? { token: "emptyActor" } : { actor: actor.id, token: tokenId, scene: canvas.scene?.id };
	const dialogData = { source, speaker, mode: spell ? undefined : mode };
	const isShot = mode === "attack" && (item.type === "rangeweapon" || item.system.traitType?.value === "rangeAttack");
	const levels =
		spell && game.release.generation < 13 ? null : (VISION[isShot ? "rangeweapon" : item.type] ?? VISION[mode]);
	const content = [
		group("Modifier", '<input type="number" name="testModifier" value="0">'),
		isShot ? distanceField(actor, source, tokenId) + circumstanceFields() : "",
		levels
			? group(
					"Vision",
					`<select name="vision">${options(levels.map((value, level) => [value, `Level ${level} (${value})`]))}</select>`
				)
			: "",
		spell
			? group(
					"Range",
					`<span class="reach">${source.system.range.value}</span><input type="checkbox" name="increaseRangeSpell"><a class="extension">Extension</a>`
				)
			: "",
		item.type === "meleeweapon" && mode === "attack"
			? group("Attack of opportunity", '<input type="checkbox" name="opportunityAttack">')
			: "",
		mode === "parry" ? '<a class="specAbs">Counter-attack</a>' : "",
	].join("");

	const roll = root => {
		const remembered = root.querySelectorAll('[name="vision"], [name$="Movement"]');
		const record = Object.fromEntries([...remembered].map(({ name, value }) => [name, value]));
		records.set(memoryKey(speaker, source, dialogData.mode), record);
		const rolled = readForm(dialog);
		setTimeout(() => {
			standIn.rolls.push(rolled); // the dice come after the dialog has begun to close
			Hooks.callAll("postProcessDSARoll", {}, { preData: { ...dialogData, extra: { speaker, options: {} } } });
		});
	};
	const dialog = versionWindow({
		title: item.name,
		content: game.release.generation < 13 ? `<form>${content}</form>` : content,
		buttons: [
			{ action: "roll", label: "Roll", callback: roll },
			{ action: "cancel", label: "Cancel" },
		],
		hook: spell ? "DSA5SpellDialog" : "DSA5CombatDialog",
	});
	const recompute = () => {
		if (isShot) setMovement(dialog.root, source, tokenId);
		dialog.root.querySelector('[data-action="roll"]').textContent = `Roll ${readForm(dialog).value}`;
	};
	const chooseVision = () => {
		const select = dialog.root.querySelector('[name="vision"]');
		if (select) select.value = memory.recall(speaker, source, dialogData.mode)?.vision ?? levels[0];
		for (const field of dialog.root.querySelectorAll('[name$="Movement"]')) {
			field.value = memory.recall(speaker, source, dialogData.mode)?.[field.name] ?? field.value;
		}
		if (game.settings.get("dsa5", "sightAutomationEnabled") && select) select.selectedIndex = 3;
		// A counter-attack replaces the list, and an extension rewrites the range. Neither fires `change`.
		dialog.root.querySelector(".specAbs")?.addEventListener("mousedown", () => {
			dialog.list.setModifiers(source.system.counterModifiers ?? []);
			recompute();
		});
		dialog.root.querySelector(".extension")?.addEventListener("mousedown", () => {
			dialog.root.querySelector(".reach").textContent = "64 Schritt";
		});
		dialog.root.addEventListener("change", event => {
			// one listener on the root: an event has to bubble
			if (event.target.name === "increaseRangeSpell") {
				const text = source.system.range.value;
				dialog.root.querySelector(".reach").textContent = event.target.checked ? `${parseInt(text) * 2} Step` : text;
			}
			recompute();
		});
		recompute();
	};
	const beforeHook = () => {
		dialog.list = new (game.release.generation < 14 ? PlainList : Widget)(dialog.root);
		dialog.list.setModifiers(source.system.modifiers ?? []);
		if (game.release.generation >= 14) dialog.getSituationalModifiersWidget = () => dialog.list;
		if (!dialog.legacy) chooseVision();
	};
	Object.assign(dialog, { dialogData, beforeHook });
	await dialog.render();
	if (dialog.legacy) chooseVision(); // on Foundry 12 this comes after the render hook
}

export function init() {
	game.settings.register("dsa5", "sightOptions", { type: String, default: "0.5|0.7|0.85|0.95" });
	game.settings.register("dsa5", "sightAutomationEnabled", { type: Boolean, default: false });
	game.settings.register("dsa5", "enableDPS", { type: Boolean, default: true });
	for (const letter of "BJLMNV") game.keybindings.register("dsa5", letter, { editable: [{ key: `Key${letter}` }] });
	game.dsa5 = { memory, apps: { DSA5_Utility: { getSpeaker: speaker => game.actors.get(speaker.actor) } } };
	standIn.attack = attack;
}
