/** DialogV2: content in a form, above buttons that submit it. */
import { escaped } from "/page/core.js";
import { ApplicationV2 } from "./application-v2.js";
import { parseHTML } from "./utils.js";

export class DialogV2 extends ApplicationV2 {
	static DEFAULT_OPTIONS = { id: "dialog-{id}", tag: "dialog", classes: ["dialog"], form: { closeOnSubmit: true } };

	async _renderHTML() {
		const { content = "", buttons } = this.options;
		const usual = buttons.find(button => button.default) ?? buttons[0];
		const buttonHtml = button =>
			`<button type="submit" data-action="${button.action}" ${button === usual ? "autofocus" : ""}>${escaped(game.i18n.localize(button.label))}</button>`;
		const form = parseHTML(`<form class="dialog-form standard-form">
			<div class="dialog-content standard-form">${content.innerHTML ?? content}</div>
			<footer class="form-footer">${buttons.map(buttonHtml).join("")}</footer>
		</form>`);
		// Foundry's multi-select is one of its form's elements, which is how Twodsix reads it.
		const named = () =>
			Object.fromEntries([...form.querySelectorAll("[name]")].map(one => [one.getAttribute("name"), one]));
		Object.defineProperty(form, "elements", { get: named });
		form.addEventListener("submit", event => this._onSubmit(event.submitter, event));
		return form;
	}
	_replaceHTML(form, content) {
		content.replaceChildren(form);
	}

	/** In Foundry 12 a callback gets the dialog's element, and later the dialog. */
	async _onSubmit(target, event) {
		event.preventDefault();
		const button = this.options.buttons.find(({ action }) => action === target?.dataset.action);
		const result = await button?.callback?.(event, target, game.release.generation < 13 ? this.element : this);
		await this.options.submit?.(result ?? button?.action);
		return this.options.form.closeOnSubmit ? this.close() : this;
	}

	static wait({ render, close, ...options }) {
		return new Promise(resolve => {
			const dialog = new this({ ...options, submit: resolve });
			dialog.addEventListener("render", event => render?.(event, dialog));
			dialog.addEventListener("close", event => resolve(close?.(event, dialog) ?? null));
			dialog.render({ force: true });
		});
	}
}
