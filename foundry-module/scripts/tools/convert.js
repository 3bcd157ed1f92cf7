/** Turns a pasted CODA or d20 character into a journal entry. */
import { openWindow } from "../display/window.js";
import { inertHtml } from "../foundry/chat.js";
import { button, make } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { Problem, refusalText } from "../foundry/problem.js";
import { request } from "../link/relay.js";
import { statBlock } from "./stat-block.js";

/** @param {Replies["convert"]} reply */
function pagesOf(reply) {
	const { origins } = reply;
	if (!origins) throw new Problem("versions");
	return ("characters" in reply ? reply.characters : [reply.character]).map((character, place) => ({
		name: character.name || t("convert.character"),
		type: /** @type {const} */ ("text"),
		text: { content: inertHtml(statBlock(character, origins[place])) },
	}));
}

const GAMES = ["coda", "d20"];

/**
 * What was last in the box. It outlasts the window.
 * @type {string|undefined}
 */
let draft;

/** The box for the character, which starts with an example; and buttons for the examples, while nothing would be lost. */
function characterBox() {
	const examples = GAMES.map(name => game.i18n.localize(`DPS.convert.example.${name}`)); // `t` would fill in their braces
	const input = make("textarea", { rows: 13, spellcheck: false, ariaLabel: t("convert.character") });
	const holdsNothingOwn = () => !input.value.trim() || examples.includes(input.value);
	/** @param {string} text */
	function show(text) {
		if (text !== input.value) input.value = text;
		draft = text;
		for (const offer of offers) offer.disabled = !holdsNothingOwn();
	}
	const offers = GAMES.map((game, place) =>
		button(t("convert.showExample", { game: t(`convert.game.${game}`) }), () => show(examples[place]))
	);
	input.oninput = () => show(input.value);
	input.onpaste = ({ clipboardData }) => {
		const isACharacter = /[={]/.test(clipboardData?.getData("text") ?? "");
		if (isACharacter && holdsNothingOwn()) input.select(); // so that it takes the example's place
	};
	show(draft ?? examples[0]);
	return { input, offers };
}

export function showConverter() {
	const { input, offers } = characterBox();
	const result = make("div");
	/** @param {string} to */
	async function convert(to) {
		try {
			const pages = pagesOf(await request({ type: "convert", to, text: input.value }));
			const name = `${pages.length > 1 ? t("convert.characters") : pages[0].name} (${t(`convert.game.${to}`)})`;
			const entry = await JournalEntry.create({ name, pages });
			result.replaceChildren(t("convert.done", { name }));
			entry?.sheet?.render(true);
		} catch (error) {
			const { code, detail, keys, message } = Problem.from(error);
			const why = ["invalid", "limit"].includes(code) ? refusalText(detail, keys, code) : message;
			result.replaceChildren(make("p", { className: "dps-bridge-impossible" }, why));
		}
	}
	const buttons = ["d20", "coda"].map(to =>
		button(t("convert.to", { game: t(`convert.game.${to}`) }), () => convert(to))
	);
	const [above, below] = [offers, buttons].map(row => make("div", { className: "dps-bridge-buttons" }, ...row));
	const limits = make("small", {}, t("convert.limits"));
	return openWindow("convert.title", [make("p", {}, t("convert.paste")), above, input, limits, below, result]);
}
