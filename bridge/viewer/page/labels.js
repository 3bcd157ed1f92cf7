/** Names and bands' labels, laid out on the screen so that none covers another. */
import { victimOf } from "viewer/area.js";
import { isOn } from "viewer/attack.js";
import { scale, screenSize, toScreen } from "viewer/camera.js";
import { byId, classes, path, svg } from "viewer/dom.js";

const FONT = "12px system-ui, sans-serif";
const HEIGHT = 16;
const LONGEST_NAME = 32;
const MOST_STATUSES = 3;
/** More cannot be read at once. Zooming in shows the others. */
const MOST_NAMES = 120;
/** The places that are tried for a name: each direction at each gap from its token. */
const GAPS = [1, 14, 30, 48, 68, 90];
const DIRECTIONS = [90, 270, 0, 180, 45, 135, 315, 225, 20, 160, 200, 340].map(degrees => (degrees * Math.PI) / 180);
const SAMPLES_PER_RING_SIDE = 6;

const ruler = Object.assign(
	/** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d")),
	{ font: FONT }
);

/** @type {(centre: Point, width: number, height: number) => Box} */
const boxAround = ([x, y], width, height) => [x - width / 2, y - height / 2, x + width / 2, y + height / 2];

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** @param {ShownToken} token */
const boxOf = ({ x, y, width, height }) => boxAround(toScreen([x, y]), width * scale(), height * scale());

/**
 * The end is kept, since it has the number that tells tokens of one name apart.
 * @param {string} name
 * @param {number} most letters
 */
export function shortened(name, most) {
	const letters = [...name];
	return letters.length > most ? `${letters.slice(0, most - 5).join("")}…${letters.slice(-4).join("")}` : name;
}

/**
 * A token's name, with its height, its statuses and what an area does to it.
 * @param {ShownToken} token
 * @param {Victim|undefined} victim
 */
function textOf({ name, elevation, statuses }, victim) {
	const parts = [
		victim?.fate === "friend" && "⚠",
		shortened(name, LONGEST_NAME),
		elevation && `${elevation > 0 ? "↑" : "↓"}${Number(Math.abs(elevation).toFixed(2))}`,
		statuses.length && `(${statuses.slice(0, MOST_STATUSES).join(", ")}${statuses[MOST_STATUSES] ? ", …" : ""})`,
		victim?.fate === "spared" ? "· spared" : victim?.effect && `· ${shortened(victim.effect, LONGEST_NAME)}`,
	];
	return parts.filter(Boolean).join(" ");
}

class Layout {
	/** @type {SVGElement[]} */
	elements = [];
	/** @type {Box[]} */
	#taken = [];
	#tokens;
	#size = screenSize();

	/** @param {Box[]} tokens are covered only where there is no other room */
	constructor(tokens) {
		this.#tokens = tokens;
	}

	/**
	 * Puts a text at the first of some places that is free, if any is.
	 * @param {string} text
	 * @param {string} kind
	 * @param {(width: number) => Point[]} places
	 */
	put(text, kind, places) {
		const width = ruler.measureText(text).width + 6;
		/** @param {Box[]} obstacles */
		const isClearOf = obstacles => (/** @type {Point} */ place) => {
			const box = boxAround(place, width, HEIGHT);
			const isOnScreen = box[0] >= 0 && box[1] >= 0 && box[2] <= this.#size[0] && box[3] <= this.#size[1];
			return isOnScreen && !obstacles.some(other => overlap(box, other));
		};
		const tried = places(width);
		const place = tried.find(isClearOf([...this.#taken, ...this.#tokens])) ?? tried.find(isClearOf(this.#taken));
		if (!place) return undefined;
		this.#taken.push(boxAround(place, width, HEIGHT));
		this.elements.push(svg("text", { class: kind, x: place[0], y: place[1] }, text));
		return { place, isFirstChoice: place === tried[0] };
	}

	/**
	 * @param {ShownToken} token
	 * @param {string} text
	 * @param {string} kind
	 */
	putName(token, text, kind) {
		const centre = toScreen([token.x, token.y]);
		const [halfWidth, halfHeight] = [(token.width * scale()) / 2, (token.height * scale()) / 2];
		const found = this.put(text, kind, width => [
			...GAPS.flatMap(gap =>
				DIRECTIONS.map(
					angle =>
						/** @type {Point} */ ([
							centre[0] + Math.cos(angle) * (halfWidth + gap + width / 2),
							centre[1] + Math.sin(angle) * (halfHeight + gap + HEIGHT / 2),
						])
				)
			),
			centre,
		]);
		if (found && !found.isFirstChoice) this.elements.unshift(path(`leader ${kind}`, [centre, found.place]));
	}
}

/**
 * Places along a ring on screen, the highest first.
 * @param {Point[]} ring
 * @param {{x: number, y: number}} centre
 */
function placesOn(ring, { x, y }) {
	const corners = ring.map(([dx, dy]) => toScreen([x + dx, y + dy]));
	const places = corners.flatMap((start, place) => {
		const end = corners[(place + 1) % corners.length];
		return Array.from(
			{ length: SAMPLES_PER_RING_SIDE },
			(_, step) =>
				/** @type {Point} */ (start.map((at, axis) => at + ((end[axis] - at) * step) / SAMPLES_PER_RING_SIDE))
		);
	});
	const [middle] = toScreen([x, y]);
	/** @param {Point} place */
	const rank = ([across, down]) => down + Math.abs(across - middle) / 4;
	return places.sort((a, b) => rank(a) - rank(b));
}

/**
 * The attack's tokens get the best places, then the bands, then the tokens of the shown floor.
 * @param {ShownMap} map
 * @param {Storey} floor
 * @param {string|undefined} chosen
 */
export function drawLabels({ tokens, attacker, marks, bands, area }, floor, chosen) {
	const involved = new Set([chosen, attacker?.id, ...[...marks, ...(area?.victims ?? [])].map(({ id }) => id)]);
	const onScreen = tokens.filter(token => overlap(boxOf(token), [0, 0, ...screenSize()]));
	/** @param {ShownToken} token */
	const rank = token => (involved.has(token.id) ? 0 : isOn(token, floor) ? 1 : 2);
	const named = onScreen.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_NAMES);
	const layout = new Layout(named.filter(token => rank(token) < 2).map(boxOf));
	/** @param {ShownToken} token */
	const putName = token => {
		const victim = victimOf(area, token.id);
		const roles = { elsewhere: !isOn(token, floor), involved: !rank(token), "of-friend": victim?.fate === "friend" };
		layout.putName(token, textOf(token, victim), classes({ name: true, ...roles }));
	};
	named.filter(token => !rank(token)).forEach(putName);
	if (attacker) for (const { label, ring } of bands) layout.put(label, "band-label", () => placesOn(ring, attacker));
	for (const { label, ring } of area?.rings ?? []) {
		const [x, y] = area?.origin ?? [0, 0];
		const around = ring.map(([across, down]) => /** @type {Point} */ ([across - x, down - y]));
		layout.put(label, "ring-label", () => placesOn(around, { x, y }));
	}
	named.filter(rank).forEach(putName);
	byId("labels").replaceChildren(...layout.elements);
}
