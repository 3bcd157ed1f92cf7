/** The older kind of window, which hands jQuery to its listeners and hooks, and its Dialog. */
/* global $ */
import { place } from "./application-v2.js";
import { renderTemplate } from "./templates.js";
import { lineOf, mergeObject } from "./utils.js";

let lastId = 0;

export class Application {
	static get defaultOptions() {
		return { classes: [], title: "", template: null, tabs: [], dragDrop: [], scrollY: [], filters: [] };
	}

	constructor(options = {}) {
		this.options = mergeObject(this.constructor.defaultOptions, options, { inplace: false });
		Object.assign(this, { appId: ++lastId, position: {}, _element: null });
	}

	get element() {
		return this._element ?? $();
	}
	get rendered() {
		return Boolean(this._element);
	}
	get template() {
		return this.options.template;
	}
	get title() {
		return game.i18n.localize(this.options.title);
	}
	activateListeners() {}

	#callHooks(event, ...args) {
		for (const { name } of lineOf(this.constructor)) Hooks.callAll(event + name, this, ...args);
	}

	render(force, options) {
		this._render(force, options).catch(console.error);
		return this;
	}

	/** The hook gets the whole window the first time, and afterwards the content alone. */
	async _render(force) {
		if (!force && !this.rendered) return;
		const [data, isFirst] = [await this.getData(this.options), !this.rendered];
		const inner = await this._renderInner(data);
		this._element ??= $(`<div class="app window-app ${this.options.classes.join(" ")}">
			<header class="window-header"><span class="window-title"></span> <a class="header-button close">×</a></header>
			<section class="window-content"></section>
		</div>`)
			.on("click", ".header-button.close", () => this.close())
			.appendTo(document.body);
		ui.windows[this.appId] = this;
		this._element.find(".window-title").text(this.title);
		this._element.find(".window-content").empty().append(inner);
		this.activateListeners(inner);
		this.#callHooks("render", isFirst ? this._element : inner, data);
		this.setPosition();
	}
	async _renderInner(data) {
		return $((await renderTemplate(this.template, data)).trim());
	}

	setPosition() {
		place(this._element[0]);
	}

	async close() {
		if (!this.rendered) return;
		this.#callHooks("close", this._element);
		await standIn.closing;
		this._element?.remove();
		this._element = null;
		delete ui.windows[this.appId];
	}
}

export class Dialog extends Application {
	static get defaultOptions() {
		return { ...super.defaultOptions, classes: ["dialog"], jQuery: true };
	}

	constructor(data, options) {
		super(options);
		this.data = data;
	}
	get title() {
		return this.data.title;
	}
	getData() {
		return { content: this.data.content, buttons: this.data.buttons };
	}
	async _renderInner({ content, buttons }) {
		const html = Object.entries(buttons).map(
			([key, { label }]) => `<button class="dialog-button ${key}" data-button="${key}">${label}</button>`
		);
		return $(`<div class="dialog-content">${content}</div><div class="dialog-buttons">${html.join("")}</div>`);
	}
	activateListeners(html) {
		html
			.find(".dialog-button")
			.on("click", event => this.submit(this.data.buttons[event.currentTarget.dataset.button], event));
		html.find("form").on("submit", event => event.preventDefault());
		this.data.render?.(this.element);
	}
	submit(button, event) {
		button.callback?.call(this, this.element, event);
		this.close();
	}
	async close(options) {
		this.data.close?.(this.element);
		return super.close(options);
	}
}
