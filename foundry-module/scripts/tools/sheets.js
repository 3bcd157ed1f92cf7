/** Additions to Foundry's sheets of scenes, walls, regions and templates. */
import { button, elementOf, make, refit } from "../foundry/dom.js";
import { t, textIfAny } from "../foundry/i18n.js";
import { ID } from "../foundry/settings.js";
import { choiceLabel, optionChoices } from "../scene/options.js";

const COVER_LEVELS = ["partial", "half", "three-quarters", "total"];
const VEILS = ["light", "heavy", "darkness"];

/**
 * A list that Foundry saves into one of a document's flags.
 * @param {{flags: StoredData}} doc
 * @param {string} key
 * @param {string[]} values
 * @param {string} [wording] the key of its name and hint
 */
function field(doc, key, values, wording = `setting.${key}`) {
	const blank = textIfAny(`${wording}.blank`) ?? t("choice.default");
	const options = values.map(value => make("option", { value }, game.i18n.localize(choiceLabel(value))));
	const select = make("select", { name: `flags.${ID}.${key}` }, make("option", { value: "" }, blank), ...options);
	select.value = values.includes(doc.flags[ID]?.[key]) ? doc.flags[ID][key] : "";
	return make(
		"div",
		{ className: "form-group" },
		make("label", {}, t(`${wording}.name`)),
		make("div", { className: "form-fields" }, select),
		make("p", { className: game.release.generation < 13 ? "notes" : "hint" }, t(`${wording}.hint`))
	);
}

/**
 * Add fields to the sheet of a wall, a region or a template: to its first tab or its scrolling part, or else above its buttons.
 * @param {AnyApplication} app
 * @param {unknown} html
 * @param {HTMLElement[]} fields
 */
function addMarks(app, html, fields) {
	const root = elementOf(html);
	// Foundry 14's palettes fire the sheets' hooks too. What is chosen there would mark each new wall or region.
	if (root.matches(".placeable-palette") || root.querySelector(".dps-bridge-marks")) return;
	const fieldset = make("fieldset", { className: "dps-bridge-marks" }, make("legend", {}, "DPS Bridge"), ...fields);
	const holder = root.querySelector(".tab[data-tab], .scrollable");
	if (holder) holder.append(fieldset);
	else root.querySelector('footer, button[type="submit"]')?.before(fieldset);
	refit(app);
}

/**
 * @param {AnyApplication} app a wall's sheet
 * @param {unknown} html
 */
export function addWallFields(app, html) {
	addMarks(app, html, [field(app.document, "cover", ["none", ...COVER_LEVELS], "mark.wallCover")]);
}

/**
 * @param {AnyApplication} app a region's sheet
 * @param {unknown} html
 */
export function addRegionFields(app, html) {
	addMarks(app, html, [
		field(app.document, "cover", COVER_LEVELS, "mark.regionCover"),
		field(app.document, "obscures", VEILS, "mark.obscures"),
	]);
}

/**
 * @param {AnyApplication} app a measured template's sheet
 * @param {unknown} html
 */
export function addTemplateFields(app, html) {
	addMarks(app, html, [field(app.document, "obscures", VEILS, "mark.obscures")]);
}

/**
 * @param {AnyApplication} app a scene's configuration
 * @param {unknown} html
 */
export function addSceneFields(app, html) {
	const tab = elementOf(html).querySelector('.tab[data-tab="grid"]');
	if (!tab || tab.querySelector(".dps-bridge-scene")) return;
	const scene = app.document;
	tab.append(
		make(
			"fieldset",
			{ className: "dps-bridge-scene" },
			make("legend", {}, "DPS Bridge"),
			field(scene, "mode", ["enabled", "disabled"]),
			make(
				"details",
				{ ontoggle: () => refit(app) },
				make("summary", {}, t("sheet.overrides")),
				...Object.entries(optionChoices()).map(([key, values]) => field(scene, key, values))
			),
			button(t("check.title"), async () => (await import("./check.js")).showCheck(scene))
		)
	);
	refit(app);
}
