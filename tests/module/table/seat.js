/** What one user does and sees. After each action the table pauses, so that all its consequences have happened. */
import assert from "node:assert/strict";

/** A page's value as one of Node's, which `deepEqual` can compare. */
export const plain = value => (value === undefined ? value : JSON.parse(JSON.stringify(value)));

export const isShown = element => !element.closest("[hidden]");

/** An element's text, without what is hidden and without the options that a list does not show. */
export function textOf(node) {
	if (node.nodeType === node.TEXT_NODE) return node.data;
	if (node.hidden) return "";
	return [...(node.localName === "select" ? node.selectedOptions : node.childNodes)].map(textOf).join("");
}

/** Assert that a text holds another, or matches a pattern. */
export function includes(text, part) {
	assert.ok(part instanceof RegExp ? part.test(text) : text.includes(part), `"${text}" lacks "${part}"`);
}

export class Seat {
	#table;
	/** The fields that have been typed into, and still have the focus. */
	#edited = new Set();

	constructor(table, window) {
		this.#table = table;
		this.window = window;
	}

	all(selector, root = this.window.document) {
		return [...root.querySelectorAll(selector)].filter(isShown);
	}

	/** The last element that is shown. There has to be one. */
	find(selector, root) {
		return this.all(selector, root).at(-1) ?? assert.fail(`nothing is shown for ${selector}`);
	}

	texts(selector, root) {
		return this.all(selector, root).map(textOf);
	}

	/** The only element of its kind. It has to be shown. */
	one(selector, root = this.window.document) {
		assert.equal(root.querySelectorAll(selector).length, 1, `the number of ${selector}`);
		return this.find(selector, root);
	}

	/** Assert that there is one such element, and that its text holds the part. */
	says(selector, part) {
		includes(textOf(this.one(selector)), part);
	}

	panelSays(part) {
		this.says(".dps-bridge-panel", part);
	}

	/** Assert that as many elements are shown as there are parts, and that each holds its own. */
	eachSays(selector, parts) {
		const texts = this.texts(selector);
		assert.equal(texts.length, parts.length, `${selector} shows ${JSON.stringify(texts)}`);
		parts.forEach((part, place) => includes(texts[place], part));
	}

	/** Assert that there is no such element, not even a hidden one. */
	lacks(selector) {
		assert.equal(this.window.document.querySelectorAll(selector).length, 0, `the number of ${selector}`);
	}

	/** The only button whose name holds a text. */
	button(name, root) {
		const found = this.all("button", root).filter(one =>
			(one.getAttribute("aria-label") ?? textOf(one)).includes(name)
		);
		assert.equal(found.length, 1, `the number of buttons "${name}"`);
		return found[0];
	}

	/** The only field whose label holds a text, or matches a pattern. */
	labelled(name, root) {
		const labelsOf = one => [one.getAttribute("aria-label") ?? "", ...[...one.labels].map(textOf)];
		const fits = label => (name instanceof RegExp ? name.test(label.trim()) : label.includes(name));
		const found = this.all("input, select, textarea", root).filter(one => labelsOf(one).some(fits));
		assert.equal(found.length, 1, `the number of fields "${name}"`);
		return found[0];
	}

	/** The newest of the module's own windows. */
	get tool() {
		return this.find(".dps-bridge-window");
	}

	field(name) {
		return this.find(`.app [name="${name}"]`);
	}

	/** The text of the module's panel in an open dialog. */
	get panel() {
		return textOf(this.find(".dps-bridge-panel"));
	}

	/** That panel's rows, one for each target. */
	get rows() {
		return this.all(".dps-bridge-panel li");
	}

	get labels() {
		return this.texts(".dps-bridge-label");
	}

	/** What each token's tip says while the pointer is on it, without the tokens that have none. */
	get tips() {
		return [...this.window.canvas.tokens.placeables].flatMap(token => {
			token.setHover(true);
			const texts = this.texts(".dps-bridge-tip:not(#dps-bridge-cell)");
			token.setHover(false);
			return texts;
		});
	}

	get notices() {
		return this.texts("#notifications article");
	}

	get state() {
		return this.find("#dps-bridge-status").dataset.state;
	}

	/** The rolls since this was last read. */
	takeRolls() {
		return plain(this.window.standIn.rolls.splice(0));
	}

	/** Do something with the page's globals. Resolves after the pause, with the result if there is one by then. */
	async run(action) {
		let outcome = {};
		Promise.resolve(action(this.window)).then(
			value => (outcome = { value }),
			error => (outcome = { error })
		);
		await this.#table.pause();
		if (outcome.error) throw outcome.error;
		return outcome.value;
	}

	target(...names) {
		return this.run(({ game, canvas }) => {
			for (const token of [...game.user.targets]) token.setTarget(false);
			for (const name of names) canvas.tokens.get(name).setTarget(true, { releaseOthers: false });
		});
	}

	select(name) {
		return this.run(({ canvas }) => canvas.tokens.get(name).control());
	}

	attack(weapon, how = {}) {
		return this.run(({ game, standIn }) => standIn.attack(game.actors.get("ann").items.getName(weapon), how));
	}

	click(element) {
		return this.run(() => element.click());
	}

	/** The second click comes when the first has done its work, on the element that `locate` then finds. */
	async doubleClick(locate) {
		for (const detail of [1, 2]) {
			await this.run(({ MouseEvent }) =>
				locate().dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail }))
			);
		}
	}

	/** For what acts as soon as the button goes down. */
	mouseDown(element) {
		return this.run(({ MouseEvent }) =>
			element.dispatchEvent(new MouseEvent("mousedown", { bubbles: true, cancelable: true }))
		);
	}

	press(action) {
		return this.click(this.find(`.app [data-action="${action}"]`));
	}

	/** Press the dialog's button, and return what was rolled. */
	async roll(action = "roll") {
		await this.press(action);
		return this.takeRolls();
	}

	/** Type into a field, or choose from a list. The field keeps the focus. */
	enter(element, value) {
		return this.run(({ Event }) => {
			element.focus();
			element.value = value;
			assert.equal(element.value, String(value), "the field does not take that");
			for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
		});
	}

	/** Type into a field. Unlike after `enter`, there is no `change` until the field loses the focus. */
	type(element, value) {
		assert.ok(!element.disabled && !element.readOnly, "the field is locked");
		return this.run(({ Event }) => {
			element.focus();
			element.value = value;
			element.dispatchEvent(new Event("input", { bubbles: true }));
			if (this.#edited.has(element)) return;
			this.#edited.add(element);
			const commit = () =>
				this.#edited.delete(element) && element.dispatchEvent(new Event("change", { bubbles: true }));
			element.addEventListener("blur", commit, { capture: true, once: true });
		});
	}

	/** Type into a field, and leave it. */
	async fill(element, value) {
		await this.type(element, value);
		await this.run(() => element.blur());
	}

	/** Choose from a list by what the option says. */
	choose(list, label) {
		const option = [...list.options].find(one => one.text === label) ?? assert.fail(`no option says "${label}"`);
		return this.enter(list, option.value);
	}

	/** Set a checkbox, which has to be the other way before. */
	async tick(box, isChecked = true) {
		assert.equal(box.checked, !isChecked);
		await this.click(box);
		assert.equal(box.checked, isChecked);
	}

	/** Click on the status light. */
	openWindow() {
		return this.click(this.one("#dps-bridge-status"));
	}

	async openTool(name) {
		await this.openWindow();
		await this.click(this.button(name, this.tool));
	}

	openSettings() {
		return this.run(({ standIn }) => standIn.settingsConfig());
	}

	/** The module's settings that the open form shows, by their keys. */
	get shownSettings() {
		return this.all('.app [name^="dps-bridge."]').map(field => field.name.replace("dps-bridge.", ""));
	}

	toolSays(part) {
		includes(textOf(this.tool), part);
	}

	wait(ms) {
		return this.#table.pause(ms);
	}

	/** Call a function of the module's API, with the page's own copy of the argument. */
	async call(name, given, itemName) {
		const calling = ({ game, structuredClone }) => {
			const own = structuredClone(given);
			if (itemName) own.item = game.actors.get("ann").items.getName(itemName);
			return game.modules.get("dps-bridge").api[name](own);
		};
		return plain(await this.run(calling));
	}

	update(collection, name, changes) {
		return this.run(({ canvas }) => canvas.scene[collection].get(name).update(changes));
	}

	updateScene(changes) {
		return this.run(({ canvas }) => canvas.scene.update(changes));
	}

	updateActor(id, changes) {
		return this.run(({ game }) => game.actors.get(id).update(changes));
	}

	setStatuses(id, ...statuses) {
		return this.updateActor(id, { statuses });
	}

	set(key, value, space = "dps-bridge") {
		return this.run(({ game }) => game.settings.set(space, key, value));
	}

	/** Move the pointer to a place on the scene, over some element. */
	pointAt(x, y, selector = "#board") {
		return this.run(({ canvas, document, MouseEvent }) => {
			const { x: clientX, y: clientY } = canvas.stage.toGlobal({ x, y });
			const event = new MouseEvent("pointermove", { clientX, clientY, bubbles: true });
			document.querySelector(selector).dispatchEvent(event);
		});
	}

	/** The API's first target, or the code of the problem. */
	async ask(given) {
		const asking = ({ game, structuredClone }) =>
			game.modules
				.get("dps-bridge")
				.api.measure(structuredClone({ from: "ann", to: "orc", ...given }))
				.then(
					answer => answer.targets[0],
					error => error.code ?? error.message
				);
		return plain(await this.run(asking));
	}
}
