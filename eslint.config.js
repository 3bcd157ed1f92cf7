import js from "@eslint/js";
import globals from "globals";

const foundry = [
	"game",
	"canvas",
	"ui",
	"foundry",
	"CONFIG",
	"Hooks",
	"ChatMessage",
	"JournalEntry",
	"fromUuidSync",
	"libWrapper",
	"PIXI",
];

export default [
	{ ignores: [".venv*/", "dist/"] },
	js.configs.recommended,
	{
		languageOptions: {
			globals: { ...globals.browser, ...Object.fromEntries(foundry.map(name => [name, "readonly"])) },
		},
		rules: { eqeqeq: "error", "prefer-const": "error", "no-eval": "error" },
	},
	{ files: ["tests/**"], languageOptions: { globals: { standIn: "readonly" } } },
	{ files: ["tests/module/**"], languageOptions: { globals: globals.node } },
	{
		files: ["foundry-module/**", "bridge/**"],
		rules: {
			"no-restricted-syntax": [
				"error",
				{
					selector: "AssignmentExpression[left.property.name=/HTML$/], [callee.property.name='insertAdjacentHTML']",
					message: "Names must stay text: build elements instead.",
				},
			],
		},
	},
];
