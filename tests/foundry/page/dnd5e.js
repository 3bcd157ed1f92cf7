/** dnd5e's attack roll: releases 4 (Foundry 12), 5 (13) and 6 (14). */
import { group, options } from "./apps.js";
import { Hooks } from "./core.js";
import { MOVEMENT_UNITS, prepareActor, prepareItem } from "./dnd5e-data.js";

const MODES = { advantage: 1, normal: 0, disadvantage: -1 };
const BUILD_HOOK = "dnd5e.postBuildAttackRollConfig";

function built(config, attackMode, more) {
	const rollConfig = { parts: ["5"], options: { ...config.rolls[0].options, attackMode, target: config.target } };
	Hooks.callAll(BUILD_HOOK, config, rollConfig, 0, ...(more ? [more] : []));
	return rollConfig;
}

/** The button that is clicked decides. Parts are drawn apart, the hook fires for each, and closing takes a while. */
class AttackDialog {
	element = Object.assign(document.createElement("div"), { className: "app" });

	constructor(config, resolve) {
		this.config = config;
		this.roll = built(config, config.attackMode, { app: this });
		const modes = config.subject.item.system.attackModes?.map(({ value, label }) => [value, label]);
		const field =
			modes && group("Attack mode", `<select name="attackMode">${options(modes, config.attackMode)}</select>`);
		this.element.innerHTML = `<header></header><form><p></p>${field ?? ""}<nav></nav></form>`;
		this.element.firstChild.textContent = config.subject.item.name;
		this.form = this.element.lastChild;
		this.form.onchange = () => this.rebuild();
		this.form.onsubmit = async event => {
			event.preventDefault();
			this.roll.options.advantageMode = MODES[event.submitter.dataset.action];
			await standIn.closing;
			this.element.remove();
			resolve([this.roll]);
		};
	}

	rebuild() {
		this.roll = built(this.config, this.form.attackMode?.value, { app: this });
		this.render({ parts: ["formulas"] });
	}

	async render({ parts = ["formulas", "buttons"], force } = {}) {
		await new Promise(resolve => setTimeout(resolve));
		if (parts.includes("formulas")) {
			this.form.firstChild.outerHTML = `<p class="formula">${["1d20", ...this.roll.parts].join(" + ")}</p>`;
		}
		if (parts.includes("buttons")) {
			const chosen = this.config.rolls[0].options.advantageMode;
			const buttons = Object.entries(MODES).map(
				([action, mode]) => `<button data-action="${action}" ${mode === chosen ? "autofocus" : ""}>${action}</button>`
			);
			this.form.querySelector("nav").outerHTML = `<nav class="dialog-buttons">${buttons.join(" ")}</nav>`;
		}
		if (force) document.body.appendChild(this.element).querySelector("[autofocus]").focus();
		Hooks.callAll("renderAttackRollConfigurationDialog", this, this.element);
	}

	setPosition() {}
}

class BasicRoll {
	static async buildConfigure(config, dialog, message) {
		Hooks.callAll("dnd5e.preRollAttack", config, dialog, message);
		this.applyKeybindings(config, dialog, message);
		if (dialog.configure === false) return [built(config, config.attackMode)];
		return new Promise(resolve => new AttackDialog(config, resolve).render({ force: true }));
	}
}

class D20Roll extends BasicRoll {
	/** Any key skips the dialog, and opposites cancel. */
	static applyKeybindings(config, dialog) {
		dialog.configure ??= !config.event.key;
		const [advantage, disadvantage] = ["advantage", "disadvantage"].map(key => config[key] || config.event.key === key);
		config.rolls[0].options.advantageMode = Number(Boolean(advantage)) - Number(Boolean(disadvantage));
	}
}

/** Before 6 they are by actor, so that two linked tokens are one entry. */
function targetDescriptors() {
	const entries = [...game.user.targets].map(({ document: { name, actor, uuid } }) => ({
		name,
		ac: actor.statuses.has("coverTotal") ? null : actor.system.attributes.ac.value,
		...(game.release.generation < 14 ? { uuid: actor.uuid } : { token: uuid, actor: actor.uuid }),
	}));
	return [...new Map(entries.map(entry => [entry.token ?? entry.uuid, entry])).values()];
}

async function rollAttack(item, { key, ...given }) {
	const targets = targetDescriptors();
	const config = {
		event: { key },
		attackMode: item.system.attackModes?.[0].value,
		target: targets.length === 1 ? targets[0].ac : undefined,
		hookNames: ["attack", "d20Test"],
		rolls: [{ options: {} }],
		subject: item.system.activities.get("attack"),
		...given,
	};
	const data = game.release.generation < 14 ? { flags: { dnd5e: { targets } } } : { system: { targets } };
	const [{ parts, options: rolled }] = await CONFIG.Dice.D20Roll.buildConfigure(config, {}, { data });
	const card = (data.system ?? data.flags.dnd5e).targets.map(({ name, ac }) => [name, ac]);
	const mode = Object.keys(MODES).find(name => MODES[name] === rolled.advantageMode);
	standIn.rolls.push({ parts: parts.slice(1), mode, against: rolled.target ?? null, card });
}

export function init() {
	game.settings.register("dnd5e", "rulesVersion", { type: String, default: "modern" });
	Object.assign(CONFIG, {
		Dice: { D20Roll },
		DND5E: { movementUnits: MOVEMENT_UNITS },
		Actor: { prepare: prepareActor },
	});
	CONFIG.Item.prepare = prepareItem;
	standIn.attack = rollAttack;
}
