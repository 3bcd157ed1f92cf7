/**
 * Places labels near what they belong to, so that none covers another or leaves the screen.
 * The sandbox's page loads this file too, so it imports nothing. All is in the screen's pixels.
 */

const GAP = 3;
/** Between a label and what it belongs to. */
const STALK = 6;
/** What it costs to cover a token or a sign, against being one row further away. */
const COVERING = 2.5;

/** The places to try, the best first: in rows above and below, and in half widths to either side. */
const PLACES = Array.from({ length: 24 * 25 }, (_, at) => {
	const [row, step] = [Math.floor(at / 25), (at % 25) - 12];
	return { isAbove: row % 2 === 0, rows: Math.floor(row / 2), step, cost: row * 0.55 + Math.abs(step) * 0.8 };
}).sort((a, b) => a.cost - b.cost);

/**
 * @param {Rect} a
 * @param {Rect} b
 * @param {number} gap
 */
const overlap = (a, b, gap) =>
	a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap && b.y < a.y + a.height + gap;

/** @type {(start: number, length: number, room: number) => number} */
const within = (start, length, room) => Math.max(GAP, Math.min(start, room - length - GAP));

/**
 * @param {{anchor: Rect, width: number, height: number}[]} labels those that come first have the first choice
 * @param {{width: number, height: number}} screen
 * @param {{onTheMap: Rect[], panels: Rect[]}} others tokens and signs are covered only for want of room, panels never
 * @returns {(Rect|undefined)[]} undefined where the anchor is off the screen, or no room is left
 */
export function spread(labels, screen, { onTheMap, panels }) {
	const placed = [...panels];
	return labels.map(({ anchor, width, height }) => {
		/** @type {{box?: Rect, cost: number}} */
		let best = { cost: overlap(anchor, { x: 0, y: 0, ...screen }, 1) ? Infinity : 0 };
		for (const { isAbove, rows, step, cost } of PLACES) {
			if (cost >= best.cost) break;
			const away = STALK + rows * (height + GAP);
			const x = within(anchor.x + (anchor.width - width) / 2 + (step * (width + GAP)) / 2, width, screen.width);
			const y = within(isAbove ? anchor.y - away - height : anchor.y + anchor.height + away, height, screen.height);
			const box = { x, y, width, height };
			if (placed.some(other => overlap(box, other, GAP - 1))) continue;
			const total = cost + COVERING * onTheMap.filter(other => overlap(box, other, -GAP)).length;
			if (total < best.cost) best = { box, cost: total };
		}
		if (best.box) placed.push(best.box);
		return best.box;
	});
}

/**
 * The short line from a label to what it belongs to.
 * @param {Rect} label
 * @param {Rect} anchor
 * @returns {[XY, XY]}
 */
export function stalkOf(label, anchor) {
	const x = anchor.x + anchor.width / 2;
	const end = { x, y: label.y < anchor.y + anchor.height / 2 ? anchor.y : anchor.y + anchor.height };
	/** @type {(at: number, start: number, length: number) => number} */
	const nearest = (at, start, length) => Math.max(start, Math.min(at, start + length));
	return [{ x: nearest(x, label.x + STALK, label.width - 2 * STALK), y: nearest(end.y, label.y, label.height) }, end];
}
