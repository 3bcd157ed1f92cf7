/** Who can hit whom: each token's attack on each other, with its own weapon. A click on a cell shows that attack. */
import { signOf } from "module/grades.js";
import { edit } from "sandbox/link.js";
import { button, byId, classes, html } from "viewer/dom.js";
import { shortened } from "viewer/labels.js";
import { sideSign } from "viewer/legend.js";

const LONGEST_NAME = 14;

/**
 * @param {SandboxState} state
 * @returns {Questions}
 */
export function* followTable({ table: { tokens: inTable, note }, tokens, attacker, targets, frame }) {
	const controls = new Map(tokens.map(token => [token.id, token]));
	const names = new Map(frame.map.tokens.map(({ id, name }) => [id, name]));
	/** @type {(id: string, scope: string) => HTMLElement} */
	const heading = (id, scope) => {
		const { side = "neutral", weaponName = "" } = controls.get(id) ?? {};
		const weapon = scope === "row" ? [html("small", {}, shortened(weaponName, LONGEST_NAME))] : [];
		const name = shortened(names.get(id) ?? "", LONGEST_NAME);
		return html("th", { scope, title: names.get(id) }, html("span", {}, sideSign(side), name, ...weapon));
	};
	/**
	 * @param {string} from
	 * @param {TableShot} shot
	 */
	const cellFor = (from, shot) =>
		button(signOf(shot), () => edit({ type: "aim", attacker: from, targets: [shot.token], keepsTable: true }), {
			class: classes({ impossible: !shot.possible, unseen: !shot.seen }),
			title: `${names.get(from)} → ${names.get(shot.token)}: ${shot.text}${shot.seen ? "" : ", not seen"}`,
			"aria-pressed": String(from === attacker && targets.includes(shot.token)),
		});
	const rows = [html("tr", {}, html("td", {}), ...inTable.map(id => heading(id, "col")))];
	for (const from of inTable.length > 1 ? inTable : []) {
		const { shots, error = "" } = yield { type: "row", token: from };
		const cells = shots
			? inTable.map(id => html("td", {}, ...shots.filter(shot => shot.token === id).map(shot => cellFor(from, shot))))
			: [html("td", { colspan: inTable.length, class: "note" }, error)];
		rows.push(html("tr", {}, heading(from, "row"), ...cells));
	}
	const buttons = () => [...byId("hits").querySelectorAll("button")];
	const focused = buttons().findIndex(one => one === document.activeElement);
	byId("hits").replaceChildren(...rows);
	buttons()[focused]?.focus();
	byId("who-hits-whom").hidden = inTable.length < 2;
	byId("hits-limit").textContent = note;
	byId("hits").classList.remove("stale");
}
