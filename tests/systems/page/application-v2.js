/** ApplicationV2 and its Handlebars mixin. Drawing and closing wait for each other, and a hook fires for each class. */
import { FormDataExtended } from "./forms.js";
import { renderTemplate } from "./templates.js";
import { isPlain, lineOf, parseHTML } from "./utils.js";

export const instances = new Map();
let lastId = 0;

/** Objects are merged and lists are joined. */
function mergeOptions(options, more) {
	for (const [key, value] of Object.entries(more)) {
		if (isPlain(value)) options[key] = mergeOptions(options[key] ?? {}, value);
		else options[key] = Array.isArray(value) ? [...(options[key] ?? []), ...value] : value;
	}
	return options;
}

/** Centres a window that has no place yet, and keeps it on the screen. */
export function place(element) {
	const room = innerHeight - element.offsetHeight;
	element.style.top = `${Math.max(0, Math.min(element.style.top ? element.offsetTop : room / 2, room))}px`;
}

export class ApplicationV2 extends EventTarget {
	static DEFAULT_OPTIONS = {
		id: "app-{id}",
		tag: "div",
		classes: [],
		window: { frame: true, title: "", contentTag: "section", contentClasses: [] },
		actions: {},
		form: { closeOnSubmit: false },
		position: {},
	};
	#element = null;
	#turn = Promise.resolve();

	constructor(options = {}) {
		super();
		this.options = this._initializeApplicationOptions(options);
		this.position = { ...this.options.position };
		Object.defineProperty(this, "id", { value: this.options.id.replace("{id}", this.options.uniqueId) });
	}
	_initializeApplicationOptions(options) {
		const defaults = lineOf(this.constructor).filter(type => Object.hasOwn(type, "DEFAULT_OPTIONS"));
		return [...defaults.reverse().map(type => type.DEFAULT_OPTIONS), options].reduce(mergeOptions, {
			uniqueId: String(++lastId),
		});
	}

	get element() {
		return this.#element;
	}
	get hasFrame() {
		return this.options.window.frame;
	}
	get title() {
		return game.i18n.localize(this.options.window.title);
	}
	get form() {
		return this.#element?.matches("form") ? this.#element : this.#element?.querySelector("form.window-content");
	}

	#inTurn(step) {
		const done = this.#turn.then(step);
		this.#turn = done.catch(() => {});
		return done.then(() => this);
	}
	#announce(event, ...args) {
		this.dispatchEvent(new Event(event));
		for (const { name } of lineOf(this.constructor).slice(0, -1)) Hooks.callAll(event + name, this, ...args);
	}

	render(options = {}) {
		return this.#inTurn(() => this.#render(options === true ? { force: true } : { ...options }));
	}
	async #render(options) {
		options.isFirstRender = !this.#element;
		if (this._canRender(options) === false || (options.isFirstRender && !options.force)) return;
		this._configureRenderOptions(options);
		const context = await this._prepareContext(options);
		const frame = this.#element ?? (await this._renderFrame(options));
		const result = await this._renderHTML(context, options);
		this.#element = frame;
		this._replaceHTML(result, frame.querySelector(".window-content"), options);
		this._updateFrame(options);
		if (options.isFirstRender) {
			this._attachFrameListeners();
			instances.set(this.id, this);
			document.body.append(frame);
			await this._onFirstRender(context, options);
		}
		await this._onRender(context, options);
		this.#announce("render", frame, context, options);
		if (!options.isFirstRender) return;
		this.setPosition();
		frame.querySelector("[autofocus]")?.focus({ preventScroll: true });
	}
	_canRender() {}
	_configureRenderOptions() {}
	async _prepareContext() {
		return {};
	}
	async _renderFrame() {
		const { tag, classes, window } = this.options;
		return parseHTML(`<${tag} id="${this.id}" class="app application ${classes.join(" ")}" open>
			<header class="window-header">
				<i class="window-icon"></i><span class="window-title"></span>
				<button type="button" class="header-control" data-action="close" aria-label="Close Window">×</button>
			</header>
			<${window.contentTag} class="window-content ${window.contentClasses.join(" ")}"></${window.contentTag}>
		</${tag}>`);
	}
	_updateFrame() {
		this.#element.querySelector(".window-title").textContent = this.title;
	}
	_onFirstRender() {}
	_onRender() {}

	_attachFrameListeners() {
		this.#element.addEventListener("click", event => {
			const target = event.target.closest("[data-action]");
			if (target?.matches(".header-control")) this.close();
			else this.options.actions[target?.dataset.action]?.call(this, event, target);
		});
		this.form?.addEventListener("submit", event => this._onSubmitForm(this.options.form, event));
		this.form?.addEventListener("change", event => this._onChangeForm(this.options.form, event));
	}
	async _onSubmitForm({ handler, closeOnSubmit }, event) {
		event.preventDefault();
		await handler?.call(this, event, event.currentTarget, new FormDataExtended(event.currentTarget));
		if (closeOnSubmit) await this.close();
	}
	_onChangeForm() {}

	setPosition() {
		place(this.#element);
	}

	/** The closing animation lasts as long as a test keeps `standIn.closing` pending. */
	close(options = {}) {
		return this.#inTurn(async () => {
			if (!this.#element) return;
			await standIn.closing;
			this.#element.remove();
			this.#element = null;
			instances.delete(this.id);
			this._onClose(options);
			this.#announce("close");
		});
	}
	_onClose() {}
}

export const HandlebarsApplicationMixin = Base =>
	class HandlebarsApplication extends Base {
		static PARTS = {};

		_configureRenderOptions(options) {
			super._configureRenderOptions(options);
			options.parts ??= Object.keys(this.constructor.PARTS);
		}
		async _preparePartContext(partId, context) {
			return Object.assign(context, { partId: `${this.id}-${partId}` });
		}
		async _renderHTML(context, options) {
			const parts = {};
			for (const id of options.parts) {
				const own = await this._preparePartContext(id, context, options);
				parts[id] = parseHTML(await renderTemplate(this.constructor.PARTS[id].template, own));
				parts[id].dataset.applicationPart = id;
			}
			return parts;
		}

		/** A part is replaced whole. Only a field with a name gets the focus back. */
		_replaceHTML(parts, content) {
			for (const [id, part] of Object.entries(parts)) {
				const before = content.querySelector(`[data-application-part="${id}"]`);
				const focused = before?.querySelector(":focus")?.name;
				if (before) before.replaceWith(part);
				else content.append(part);
				if (focused) part.querySelector(`[name="${focused}"]`)?.focus();
			}
		}
	};
