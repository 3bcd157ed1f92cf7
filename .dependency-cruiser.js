/** The module's layers, from the top. A script may import from its own folder and from the layers below it. */
const LAYERS = [
	["main.js"],
	["api.js"],
	["tools/"],
	["systems/", "heat/", "field/"],
	["area/"],
	["display/"],
	["attack/"],
	["link/"],
	["scene/"],
	["shot/", "foundry/"],
];

const ROOT = "^foundry-module/scripts/";

const layerRules = LAYERS.flatMap((layer, depth) =>
	layer.map(part => ({
		name: `${part} imports only from below`,
		from: { path: ROOT + part },
		to: { pathNot: [part, ...LAYERS.slice(depth + 1).flat()].map(allowed => ROOT + allowed) },
	}))
);

const otherRules = [
	{ name: "no circles", from: {}, to: { circular: true } },
	{ name: "every script is in a layer", from: { pathNot: LAYERS.flat().map(part => ROOT + part) }, to: {} },
	{
		name: "an adapter is loaded on demand, by the registry alone",
		from: { pathNot: `${ROOT}systems/\\w+/` },
		to: { path: `${ROOT}systems/\\w+/`, dynamic: false },
	},
	{
		name: "no adapter uses another",
		from: { path: `${ROOT}systems/(\\w+)/` },
		to: { path: `${ROOT}systems/`, pathNot: `${ROOT}systems/$1/` },
	},
];

export default { forbidden: [...layerRules, ...otherRules].map(rule => ({ ...rule, severity: "error" })) };
