/**
 * Windows. Foundry 12's Application hands jQuery to its hooks; ApplicationV2 hands over an element, and is a form.
 * A window is placed when it is rendered and in `setPosition`, and not when its content grows.
 */
/* global $ */
import { Hooks, escaped } from "./core.js";

class Window extends EventTarget {
	/**
	 * A button is {action, label, callback}. With `clipped`, content that does not fit is cut off.
	 * `hook` is the name of the window's class, or a list of that and the classes that it extends.
	 */
	constructor({ title, content, buttons = [], hook, legacy, clipped = false, classes = [] }) {
		super();
		Object.assign(this, { title, content, buttons, hook, legacy, clipped, classes });
	}

	async render() {
		await new Promise(resolve => setTimeout(resolve)); // templates are rendered asynchronously
		if (!this.root?.isConnected) {
			this.root = document.body.appendChild(
				Object.assign(document.createElement("div"), { className: this.clipped ? "app clipped" : "app" })
			);
		}
		const { root } = this;
		root.classList.add(...this.classes);
		const buttons = this.buttons.map(
			({ action, label }) =>
				`<button type="${this.legacy ? "button" : "submit"}" data-action="${action}">${escaped(label)}</button>`
		);
		const inner = `<div class="dialog-content">${this.content}</div><footer>${buttons.join("")}</footer>`;
		root.innerHTML = `<header>${escaped(this.title)}</header>${this.legacy ? inner : `<form>${inner}</form>`}`;
		root.onsubmit = event => event.preventDefault();
		for (const { action, callback } of this.buttons) {
			root.querySelector(`footer [data-action="${action}"]`).onclick = async () => {
				await callback?.(root);
				this.close();
			};
		}
		this.element = this.legacy ? $(root) : root;
		this.beforeHook?.();
		for (const name of [this.hook].flat()) Hooks.callAll(`render${name}`, this, this.element);
		root.style.top = `${(innerHeight - root.offsetHeight) / 2}px`;
		root.querySelector("footer button")?.focus({ preventScroll: true });
		this.rendered = true;
		return this;
	}

	/** Takes a new top if one is given, and keeps the window on the screen. */
	setPosition({ top = this.root.offsetTop } = {}) {
		this.root.style.top = `${Math.max(0, Math.min(top, innerHeight - this.root.offsetHeight))}px`;
	}

	/** The older kind of form may be set to save when it is closed. */
	close({ submit = this.submitOnClose } = {}) {
		if (!this.root) return;
		if (submit) this.buttons[0].callback(this.root);
		this.root.remove();
		this.rendered = false;
		this.dispatchEvent(new Event("close"));
		for (const name of [this.hook].flat()) Hooks.callAll(`close${name}`, this);
	}
}

/** The kind of window that this version's systems and sheets use. */
export const versionWindow = options => new Window({ legacy: game.release.generation < 13, ...options });

export class DialogV2 extends Window {
	constructor({ window, position, content, buttons }) {
		super({ title: window.title, content, buttons, hook: "DialogV2" });
		this.beforeHook = () => position?.width && (this.root.style.width = `${position.width}px`);
	}
}
