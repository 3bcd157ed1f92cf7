/** The game system's Handlebars templates, with Foundry's helpers. */
/* global Handlebars */
import { optionsHtml } from "./forms.js";
import { isEmpty } from "./utils.js";

/** The text of each template, by its path. */
export const sources = {};

/** Each is a partial too, and is compiled when it is first used. */
export async function getTemplate(path, id = path) {
	const compile = (...args) => {
		if (!(path in sources)) throw new Error(`there is no template ${path}`);
		return (Handlebars.partials[id] = Handlebars.compile(sources[path]))(...args);
	};
	return (Handlebars.partials[id] ??= compile);
}

export const loadTemplates = paths =>
	Promise.all(Object.entries(paths).map(([id, path]) => getTemplate(path, Array.isArray(paths) ? path : id)));

export async function renderTemplate(path, context) {
	const access = { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true };
	return (await getTemplate(path))(context ?? {}, access);
}

const markup = html => new Handlebars.SafeString(html);

function formGroup(field, { hash: { label, input, ...config } }) {
	const own = input && input(field, config);
	return markup(field.toFormGroup({ label, input: own }, config).outerHTML);
}

export const helpers = {
	localize: (key, { hash }) => (isEmpty(hash) ? game.i18n.localize(String(key ?? "")) : game.i18n.format(key, hash)),
	selectOptions: (choices, { hash }) => markup(optionsHtml(choices, hash)),
	formGroup,
	formField: formGroup,
	checked: value => (value ? "checked" : ""),
	concat: (...parts) => markup(parts.slice(0, -1).join("")),
	eq: (one, other) => one === other,
	ne: (one, other) => one !== other,
	gt: (one, other) => one > other,
	or: (...values) => values.slice(0, -1).some(Boolean),
};
Handlebars.registerHelper(helpers);
