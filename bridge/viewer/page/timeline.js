/** The list of a log's rolls, with search. Each attack has an address of its own. */
import { showAccount } from "viewer/account.js";
import { byId, classes, html, inputById, onKeys } from "viewer/dom.js";
import { goToToken, showAttack, showMap } from "viewer/stage.js";

/** @param {ListedFrame} frame */
const addressOf = ({ number, roll }) => (number ? `#attack-${number}` : `#scene-${roll + 1}`);

/** @param {ListedFrame} frame */
const timeOf = ({ at = "" }) => at.slice(11, 19);

/** @param {ListedFrame} frame */
const shotsOf = ({ targets }) => targets.map(({ total }) => total).join(" · ");

/** @param {ListedFrame} frame */
const totalsOf = frame =>
	frame.isRefused ? "refused" : [frame.area?.tally, shotsOf(frame)].filter(Boolean).join(" · ");

/** @param {string} text */
const folded = text => text.normalize("NFKC").toLowerCase();

/** An open dialog asks again after each change. Its last request is the one that was rolled. */
class Roll {
	/** @param {ListedFrame[]} frames */
	constructor(frames) {
		this.frames = frames;
		const last = (this.last = frames[frames.length - 1]);
		const changes = frames.flatMap(frame => frame.changes ?? []).join("; ");
		const rolled = last.rolled?.map(({ total }) => total).join(" · ");
		const totals = [
			...(last.loggedTotals ? [html("span", { class: "logged" }, last.loggedTotals.join(" · ")), " → "] : []),
			totalsOf(last),
			last.differs && !last.loggedTotals ? " ≠" : "",
		];
		const asRolled = last.wasNotRolled ? "not rolled" : rolled && rolled !== shotsOf(last) && `rolled with ${rolled}`;
		this.link = html(
			"a",
			{ href: addressOf(last), class: classes({ differs: last.differs, "of-area": last.area }), tabindex: -1 },
			html("span", { class: "who" }, last.number ? `${last.number}. ${last.title}` : (last.map?.ground.name ?? "")),
			html("b", { class: classes({ "hits-friend": last.area?.alarm }) }, ...totals),
			...(asRolled ? [html("small", { class: "as-rolled" }, asRolled)] : []),
			html("small", {}, [timeOf(last), changes].filter(Boolean).join(" "))
		);
		this.row = html("li", {}, this.link);
		const reasons = last.targets.flatMap(({ lines }) => lines.map(({ reason }) => reason));
		if (last.area)
			reasons.push(
				last.area.description,
				...last.area.victims.flatMap(({ name, fate, effect, reason }) => [name, fate, effect, reason])
			);
		const parts = [...Array.from(this.link.children, part => part.textContent), last.map?.ground.name, last.manner];
		this.text = folded(
			[...parts, ...reasons, ...last.notes, ...(last.rolled ?? []).map(({ text }) => text)].join("\n")
		);
	}
}

export class Timeline {
	/** Whether its keys and addresses apply; the sandbox switches that off while it shows its own scene. */
	isActive = true;
	/** @type {ListedFrame|undefined} */
	current;
	#frames;
	#rolls;
	/** @type {Roll[]} */
	#matching = [];

	/** @param {PageData} data */
	constructor({ frames, notices }) {
		/** @type {Map<number, ListedFrame[]>} */
		const byRoll = new Map();
		for (const frame of frames) {
			const earlier = byRoll.get(frame.roll) ?? [];
			byRoll.delete(frame.roll); // a roll takes the place of its last request
			byRoll.set(frame.roll, [...earlier, frame]);
		}
		this.#frames = frames;
		this.#rolls = Array.from(byRoll.values(), ofOneRoll => new Roll(ofOneRoll));
		byId("notices").replaceChildren(...notices.map(notice => html("p", { class: "note" }, notice)));
		byId("timeline").hidden = frames.length < 2 && !frames[0]?.number;
		byId("only-differing-label").hidden = !frames.some(frame => frame.differs);
		this.#list();
		this.#listen();
	}

	#listen() {
		const [previous, next] = [() => this.#step(-1), () => this.#step(1)];
		byId("previous").onclick = previous;
		byId("next").onclick = next;
		byId("search").oninput = byId("only-differing").onchange = () => this.#list();
		byId("search").onkeydown = event => {
			if (event.key === "Enter") this.#go(this.#matching[0]);
		};
		addEventListener("hashchange", () => this.isActive && this.showAddressed());
		const keys = { ArrowLeft: previous, ArrowUp: previous, ArrowRight: next, ArrowDown: next };
		const ends = { Home: () => this.#go(this.#matching[0]), End: () => this.#go(this.#matching.at(-1)) };
		const others = { "/": () => inputById("search").select(), k: () => byId("keep").click() };
		onKeys({ ...keys, ...ends, ...others }, () => this.isActive);
	}

	/** The rolls that match the search, under the names of their scenes. */
	#list() {
		const wanted = folded(inputById("search").value).split(/\s+/);
		const onlyDiffering = inputById("only-differing").checked;
		this.#matching = this.#rolls.filter(
			({ text, last }) => wanted.every(word => text.includes(word)) && (!onlyDiffering || last.differs)
		);
		/** @type {string|undefined} */
		let scene;
		byId("attacks").replaceChildren(
			...this.#matching.flatMap(({ row, last: { map, number } }) => {
				if (!map || !number || map.ground.scene === scene) return row;
				scene = map.ground.scene;
				return [html("li", { class: "scene" }, html("h2", {}, map.ground.name)), row];
			})
		);
		const [shown, all] = [this.#matching.length, this.#rolls.length];
		const differing = this.#rolls.filter(({ last }) => last.differs).length;
		const count = `${shown < all ? `${shown} of ` : ""}${all} ${all === 1 ? "roll" : "rolls"}`;
		byId("count").textContent = differing ? `${count}, ${differing} changed` : count;
	}

	/** @param {1|-1} direction */
	#step(direction) {
		const now = this.#rolls.findIndex(({ last }) => last.roll === this.current?.roll);
		const ahead = direction > 0 ? this.#rolls.slice(now + 1) : this.#rolls.slice(0, now).reverse();
		this.#go(ahead.find(({ row }) => row.isConnected));
	}

	/** @param {Roll|undefined} roll */
	#go(roll) {
		if (!roll) return;
		history.replaceState(null, "", addressOf(roll.last));
		this.#show(roll.last);
	}

	/** The attack that the page's address names, else the first roll. */
	showAddressed() {
		const addressed = this.#frames.find(frame => addressOf(frame) === location.hash);
		const frame = addressed ?? this.current ?? this.#rolls[0].last;
		const missing = html(
			"p",
			{ class: "note" },
			`This page does not hold ${location.hash.slice(1).replace("-", " ")}.`
		);
		this.#show(frame);
		if (location.hash && !addressed) byId("account").prepend(missing);
	}

	/** @param {ListedFrame} frame */
	#show(frame) {
		const keepsView = inputById("keep").checked && frame.map?.ground.scene === this.current?.map?.ground.scene;
		const roll = /** @type {Roll} */ (this.#rolls.find(({ last }) => last.roll === frame.roll));
		this.current = frame;
		this.#mark(roll);
		showMap(frame.map);
		showAccount(
			frame,
			frame.number ? `${frame.number}. ${timeOf(frame)} ${frame.title}` : "",
			this.#history(roll, frame)
		);
		if (!keepsView) showAttack();
		if (frame.found) goToToken(frame.found);
	}

	/**
	 * The list is one stop for the Tab key, and the focus goes along with the current row.
	 * @param {Roll} current
	 */
	#mark(current) {
		const hadFocus = byId("attacks").contains(document.activeElement);
		for (const { link } of this.#rolls) {
			link.ariaCurrent = link === current.link ? "true" : null;
			link.tabIndex = link === current.link ? 0 : -1;
		}
		if (hadFocus) current.link.focus();
		current.row.scrollIntoView({ block: "nearest" });
	}

	/**
	 * @param {Roll} roll
	 * @param {ListedFrame} frame
	 */
	#history({ frames }, frame) {
		const changes = frames.slice(0, frames.indexOf(frame) + 1).flatMap(one => one.changes ?? []);
		const requests = frames.map(one =>
			html("a", { href: addressOf(one), "aria-current": one === frame }, `${one.number} (${totalsOf(one)})`)
		);
		return [
			...(changes.length
				? [
						html("h3", {}, "Since the last roll"),
						html("ul", { id: "changes" }, ...changes.map(one => html("li", {}, one))),
					]
				: []),
			...(frames.length > 1
				? [html("p", { id: "requests" }, `This roll was asked about ${frames.length} times:`, ...requests)]
				: []),
		];
	}
}
