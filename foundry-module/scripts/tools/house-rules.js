/** The window in which a GM pastes or picks house rules. The engine checks them, and the world keeps them. */
import { openWindow } from "../display/window.js";
import { button, make } from "../foundry/dom.js";
import { readFile } from "../foundry/files.js";
import { t } from "../foundry/i18n.js";
import { LatestRequest } from "../foundry/latest.js";
import { ID, setting, settingChanged } from "../foundry/settings.js";
import { hostsChanged } from "../link/relay.js";
import { storeWorldRules, worldRules } from "../scene/house-rules.js";
import { FILE_BYTES, verdictOn } from "./house-rules-check.js";
import { optionsOf, starters } from "./house-rules-starters.js";

const TYPING_PAUSE_MS = 300;
/** In pixels, so that the examples' lines fit. */
const WINDOW_WIDTH = 720;
const NEW = "";

/**
 * What was typed and not saved, by the entry of the list. It outlasts the window.
 * @type {Map<string, HouseRulesEntry>}
 */
const drafts = new Map();
let lastEntry = /** @type {string|undefined} */ (undefined);

class RulesEditor {
	#list = make("select", { onchange: () => this.show(this.#list.value) });
	#startFrom = make("select", { ariaLabel: t("rules.startFrom"), onchange: () => this.#start() });
	/** @type {Awaited<ReturnType<typeof starters>>} */
	#starters = [];
	/** Whether the verdict has warned of what these rules would stop. */
	#hasWarned = false;
	#name = make("input", { type: "text", maxLength: 128, oninput: () => this.#edited() });
	#text = make("textarea", { rows: 14, spellcheck: false, ariaLabel: "TOML", oninput: () => this.#edited() });
	#picker = make("input", { type: "file", accept: ".toml,.txt", hidden: true, onchange: () => this.#pick() });
	#choose = button(t("rules.file"), () => this.#picker.click());
	#verdict = make("p", { role: "status" });
	#save = button("", () => this.#saveAndUse());
	#delete = button(t("rules.delete"), () => this.#remove());
	#bringBack = Object.assign(
		button(t("rules.bringBack"), () => this.#put(this.#replaced)),
		{ hidden: true }
	);
	/** What was typed before a picked file took its place. */
	#replaced = { name: "", text: "" };
	/** The stored text that the editing began with. Another GM may save another meanwhile. */
	#opened = /** @type {string|undefined} */ (undefined);
	#timer = 0;
	/** A late check must not overwrite what the verdict has been told to say since. */
	#checks = new LatestRequest();

	content = [
		make("p", {}, t("rules.hint")),
		make("label", {}, t("rules.list"), this.#list),
		this.#startFrom,
		make("label", {}, t("rules.name"), this.#name),
		this.#text,
		this.#verdict,
		make("div", { className: "dps-bridge-buttons" }, this.#choose, this.#save, this.#delete, this.#bringBack),
		make("small", {}, t("rules.limits")),
		this.#picker,
	];

	get #rules() {
		return { name: this.#name.value.trim(), text: this.#text.value };
	}

	/** @param {string} entry the name of stored rules, or NEW */
	show(entry) {
		const stored = worldRules();
		const options = [...stored.keys()].map(name => make("option", { value: name }, name));
		this.#list.replaceChildren(...options, make("option", { value: NEW }, t("rules.new")));
		this.#list.value = lastEntry = stored.has(entry) ? entry : NEW;
		const { name, text } = drafts.get(lastEntry) ?? { name: lastEntry, text: stored.get(lastEntry) ?? "" };
		[this.#name.value, this.#text.value] = [name, text];
		this.#delete.disabled = lastEntry === NEW;
		[this.#hasWarned, this.#opened, this.#bringBack.hidden] = [false, stored.get(lastEntry), true];
		this.#labelControls();
		this.refresh();
	}

	/** Ask the engine anew. */
	async refresh() {
		this.check();
		const offered = await starters();
		if (offered.length) this.#starters = offered;
		this.#startFrom.replaceChildren(...optionsOf(this.#starters));
		this.#labelControls();
	}

	#labelControls() {
		const { name, text } = this.#rules;
		const replaces = worldRules().has(name) && (name !== this.#list.value || worldRules().get(name) !== this.#opened);
		const save = this.#hasWarned ? "rules.saveAnyway" : "rules.save";
		this.#save.textContent = replaces ? t("rules.replace", { name }) : t(save);
		// Another start would replace the text, so it is offered only while that holds nothing of the GM's own.
		const isUntouched = !text.trim() || this.#starters.some(starter => starter.text === text);
		this.#startFrom.hidden = this.#list.value !== NEW || !isUntouched || !this.#starters.length;
	}

	#start() {
		const starter = this.#starters[parseInt(this.#startFrom.value)];
		if (!starter) return;
		const hasOwnName = this.#rules.name && !this.#starters.some(({ name }) => name === this.#rules.name);
		if (!hasOwnName) this.#name.value = starter.name;
		Object.assign(this.#text, { value: starter.text, scrollTop: 0 });
		this.#edited();
	}

	#edited() {
		drafts.set(this.#list.value, this.#rules);
		this.#labelControls();
		clearTimeout(this.#timer);
		this.#timer = window.setTimeout(() => this.check(), TYPING_PAUSE_MS);
	}

	/**
	 * @param {string} text
	 * @param {"mistake"|"warning"} [kind]
	 */
	#say(text, kind) {
		clearTimeout(this.#timer);
		this.#checks.abandon();
		const className = { mistake: "dps-bridge-impossible", warning: "dps-bridge-warning", plain: "" }[kind ?? "plain"];
		Object.assign(this.#verdict, { textContent: text, className });
		this.#hasWarned = kind === "warning";
		this.#labelControls();
	}

	async check() {
		const [rules, isLatest] = [this.#rules, this.#checks.begin()];
		const { mistake, warning } = await verdictOn(rules);
		if (!isLatest()) return;
		if (mistake) return this.#say(mistake, rules.text.trim() ? "mistake" : undefined);
		const isChosen = setting("ruleset").trim() === rules.name;
		const state = worldRules().get(rules.name) !== rules.text ? "sound" : isChosen ? "inUse" : "notInUse";
		this.#say([t(`rules.${state}`), warning].filter(Boolean).join(" "), warning ? "warning" : undefined);
	}

	async #pick() {
		const [file] = this.#picker.files ?? [];
		this.#picker.value = ""; // so that the same file can be picked again, once it is corrected
		if (!file) return;
		if (file.size > FILE_BYTES) return this.#say(t("rules.tooLarge"), "mistake");
		const text = await readFile(file).catch(() => undefined);
		if (text === undefined) return this.#say(t("rules.unreadable"), "mistake");
		const typed = this.#rules;
		this.#put({ name: file.name.replace(/(\.toml|\.txt)+$/i, ""), text });
		this.#replaced = typed;
		this.#bringBack.hidden = !typed.text.trim() || [this.#opened, this.#text.value].includes(typed.text);
	}

	/** @param {HouseRulesEntry} rules */
	#put({ name, text }) {
		[this.#name.value, this.#text.value, this.#bringBack.hidden] = [name, text, true];
		this.#edited();
	}

	async #saveAndUse() {
		const [entry, rules, hasWarned] = [this.#list.value, this.#rules, this.#hasWarned];
		const { mistake, warning } = await verdictOn(rules);
		if (mistake) return this.#say(t("rules.notSaved", { mistake }), "mistake");
		if (warning && !hasWarned) return this.#say(t("rules.notSaved", { mistake: warning }), "warning");
		await storeWorldRules(rules.name, rules.text);
		await game.settings.set(ID, "ruleset", rules.name);
		for (const saved of [entry, rules.name]) drafts.delete(saved);
		return this.show(rules.name);
	}

	/** Delete the rules. Their text stays in the window, so that a slip can be undone. */
	async #remove() {
		const name = this.#list.value;
		drafts.set(NEW, this.#rules);
		drafts.delete(name);
		if (setting("ruleset").trim() === name) await game.settings.set(ID, "ruleset", "");
		await storeWorldRules(name);
		this.show(NEW);
	}
}

export function showHouseRules() {
	const editor = new RulesEditor();
	editor.show(lastEntry ?? setting("ruleset").trim());
	const stops = [hostsChanged.listen(() => editor.refresh()), settingChanged.listen(() => editor.check())];
	return openWindow("rules.title", editor.content, () => stops.forEach(stop => stop()), WINDOW_WIDTH);
}
