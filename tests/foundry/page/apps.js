/** Foundry's own forms and form fields. */
import { escaped } from "./core.js";
import { versionWindow } from "./windows.js";

export const options = (choices, selected) =>
	choices
		.map(
			([value, label, more = ""]) =>
				`<option value="${value}" ${more} ${value === selected ? "selected" : ""}>${label}</option>`
		)
		.join("");

export const group = (label, field) => `<div class="form-group"><label>${label}</label>${field}</div>`;

const formData = root =>
	Object.fromEntries(
		[...root.querySelectorAll("[name]")].map(field => [
			field.name,
			field.type === "checkbox" ? field.checked : field.value,
		])
	);

/** From 13 on, the Grid tab does not scroll. */
function sceneSheet(scene) {
	const tabs = ["basic", "grid", ...(game.release.generation < 14 ? ["lighting"] : [])];
	const content =
		`<nav>${tabs.map(tab => `<a data-tab="${tab}">${tab}</a>`).join(" ")}</nav>` +
		tabs
			.map(
				tab =>
					`<div class="tab" data-tab="${tab}">${tab === "grid" ? '<div style="height: 330px">Foundry\'s own fields</div>' : ""}</div>`
			)
			.join("");
	const buttons = [{ action: "save", label: "Save", callback: root => scene.update(formData(root)) }];
	return Object.assign(
		versionWindow({ title: scene.name, content, buttons, hook: "SceneConfig", clipped: game.release.generation >= 13 }),
		{ document: scene }
	);
}

function sheet(doc, content, more) {
	const buttons = [{ action: "save", label: "Save", callback: root => doc.update(formData(root)) }];
	return Object.assign(versionWindow({ title: doc.documentName, content, buttons, ...more }), { document: doc });
}

const wallSheet = wall =>
	sheet(wall, game.release.generation < 13 ? "" : '<div class="standard-form scrollable"></div>', {
		hook: "WallConfig",
	});

const templateSheet = template =>
	sheet(template, game.release.generation < 13 ? "" : '<div class="standard-form scrollable"></div>', {
		hook: "MeasuredTemplateConfig",
	});

/** An ApplicationV2 in Foundry 12 already. */
const regionSheet = region =>
	sheet(region, '<nav><a data-tab="identity">Identity</a></nav><section class="tab" data-tab="identity"></section>', {
		hook: "RegionConfig",
		legacy: false,
	});

/**
 * Foundry 14's palette for walls or regions. It extends their sheet, and so fires that sheet's hooks too. Its document is
 * a draft, and at each change it keeps all its fields for the next one that is drawn.
 */
export async function palette(name) {
	const draft = canvas.scene.makeEmbedded(`${name.toLowerCase()}s`, {});
	const app = versionWindow({
		title: `${name} palette`,
		content: '<div class="standard-form scrollable"><input type="checkbox" name="hidden"></div>',
		hook: [`${name}Palette`, `${name}Config`],
		classes: ["placeable-palette", "faded-ui"],
	});
	await Object.assign(app, { document: draft }).render();
	app.root.onchange = () => (app.createData = formData(app.root));
	return app;
}

function settingsSheet() {
	const shown = [...game.settings.settings].filter(
		([, { config, scope }]) => config && (game.user.isGM || scope === "client")
	);
	const content = shown
		.map(([key, { name, hint, choices, type }]) => {
			const value = game.settings.get(...key.split("."));
			const field = choices
				? `<select name="${key}">${options(
						Object.entries(choices).map(([choice, label]) => [choice, game.i18n.localize(label)]),
						value
					)}</select>`
				: type === Boolean
					? `<input type="checkbox" name="${key}" ${value ? "checked" : ""}>`
					: `<input type="text" name="${key}" value="${value}">`;
			return group(game.i18n.localize(name), `${field}<p class="hint">${game.i18n.localize(hint)}</p>`);
		})
		.join("");
	const save = root =>
		Promise.all(
			Object.entries(formData(root))
				.filter(([key, value]) => String(value) !== String(game.settings.get(...key.split("."))))
				.map(([key, value]) => game.settings.set(...key.split("."), value))
		);
	return versionWindow({
		title: "Settings",
		content,
		buttons: [{ action: "save", label: "Save", callback: save }],
		hook: "SettingsConfig",
	});
}

const SHEETS = { Scene: sceneSheet, Wall: wallSheet, Region: regionSheet, MeasuredTemplate: templateSheet };
const sheets = new WeakMap();

/** The one `sheet` of a document or of the settings. In the older kind, `render` returns before the window is there. */
export function sheetOf(owner) {
	if (sheets.has(owner)) return sheets.get(owner);
	const build = () => (SHEETS[owner.documentName] ?? settingsSheet)(owner);
	const app = build();
	const draw = app.render.bind(app);
	app.render = force => {
		if (!force && !app.rendered) return app;
		app.content = build().content;
		const drawing = draw();
		return app.legacy ? app : drawing;
	};
	sheets.set(owner, app);
	return app;
}

export const sceneConfig = scene => sceneSheet(scene).render();
export const wallConfig = wall => wallSheet(wall).render();
export const regionConfig = region => regionSheet(region).render();
export const settingsConfig = () => settingsSheet().render();

/** It takes its options once, refuses other values, and fires `change` when a script sets it too. */
customElements.define(
	"multi-select",
	class extends HTMLElement {
		#choices;
		#value;

		connectedCallback() {
			const offered = [...this.querySelectorAll("option")];
			this.#choices ??= new Map(offered.map(option => [option.value, option.text]));
			this.#value ??= offered.filter(option => option.hasAttribute("selected")).map(option => option.value);
			this.#refresh();
		}

		#refresh() {
			this.innerHTML =
				this.#value
					.map(key => `<span class="tag" data-key="${key}">${escaped(this.#choices.get(key))}</span>`)
					.join("") +
				`<select>${options([["", ""], ...[...this.#choices].map(([key, label]) => [key, escaped(label)])])}</select>`;
			for (const tag of this.querySelectorAll(".tag"))
				tag.onclick = () => (this.value = this.#value.filter(key => key !== tag.dataset.key));
			this.lastChild.onchange = event => {
				event.stopImmediatePropagation();
				this.value = [...this.#value, event.target.value];
			};
		}

		get value() {
			return [...this.#value];
		}

		set value(keys) {
			if (!keys.every(key => this.#choices.has(key))) throw new Error("not an option of this multi-select");
			this.#value = [...new Set(keys)];
			for (const event of ["input", "change"]) this.dispatchEvent(new Event(event, { bubbles: true }));
			this.#refresh();
		}
	}
);

/** Chat, journals and notifications all show what they are given as HTML. */
export function show(id, html) {
	document.getElementById(id).appendChild(document.createElement("article")).innerHTML = html;
}
