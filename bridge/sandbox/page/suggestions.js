/** The demo's suggested clicks. suggestions.py has the list. */
import { edit } from "sandbox/link.js";
import { button, byId, html, inputById, whenChanged } from "viewer/dom.js";

export const showSuggestions = whenChanged((/** @type {Suggestion[]} */ suggestions) => {
	const items = suggestions.map(({ button: label, text, field }, number) => {
		const follow = () => {
			inputById("field-choice").value = field;
			edit({ type: "suggested", number });
		};
		return html("li", {}, button(label, follow), text);
	});
	byId("suggestion-list").replaceChildren(...items);
	byId("suggestions").hidden = !items.length;
});
