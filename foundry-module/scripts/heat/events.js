/** What befalls a unit: the end of a turn, its undoing, a restart, and heat from outside. Each is recorded, and told in chat. */
import { postOwnersCard } from "../foundry/chat.js";
import { make } from "../foundry/dom.js";
import { number, t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { request } from "../link/relay.js";
import { newSeed, unitMessage } from "./messages.js";
import { changeRecord, heatOf, partsLeft, recordOf } from "./record.js";
import { isSameTurn, roundOf, unmark } from "./tracker.js";
import { cardHeading, checkList, forecastLine } from "./words.js";

const MOST_UNDONE = 10;

/**
 * @param {TokenDocument} token
 * @param {number|undefined} round undefined outside combat
 * @param {(Node|string)[]} lines
 */
function post(token, round, ...lines) {
	const paragraphs = lines.map(line => (typeof line === "string" ? make("p", {}, line) : line));
	return postOwnersCard(token, cardHeading(token, round), ...paragraphs);
}

/**
 * Ask about a unit; and again if it has changed meanwhile, since the answer would undo that change.
 * @param {() => HeatRequest} describe
 * @param {object} [more] further fields of the message
 * @returns {Promise<HeatReply>}
 */
async function freshAnswer(describe, more) {
	const message = describe();
	const reply = await request({ ...message, ...more });
	return JSON.stringify(describe()) === JSON.stringify(message) ? reply : freshAnswer(describe, more);
}

/**
 * Sink heat, roll the checks, and record what happens.
 * @param {TokenDocument} token
 * @param {TrackerTurn|undefined} tracker
 * @param {() => boolean} isStillDue asked once the engine has answered, by when another tab may have taken over
 */
export async function endTurn(token, tracker, isStillDue) {
	const describe = () => ({ ...unitMessage(token), components: partsLeft(token, "component").map(part => part.name) });
	const { heat, turn, forecast, checks = [] } = await freshAnswer(describe, { endTurn: true, seed: newSeed() });
	if (!turn) throw new Problem("versions");
	if (!isStillDue()) return;

	const [record, components, boxes] = [recordOf(token), partsLeft(token, "component"), partsLeft(token, "ammoBox")];
	/** @type {(check: HeatCheck) => HeatPart|undefined} */
	const lostBy = ({ effect, lost = -1 }) => (effect === "systemFailure" ? components : boxes)[lost];
	/** @type {EndedTurn} */
	const ended = {
		...(tracker && { tracker }),
		sunk: heat - turn.heat,
		injuries: turn.injuries,
		hasShutDown: turn.shutDown && !record.shutDown,
		lost: checks.flatMap(check => lostBy(check)?.id ?? []),
		suppression: record.suppression,
		fired: record.fired,
	};
	const changes = {
		turns: record.turns + 1,
		trackerTurns: [
			...record.trackerTurns.filter(({ combat }) => game.combats.has(combat)),
			...(tracker ? [tracker] : []),
		],
		history: [...record.history, ended].slice(-MOST_UNDONE),
		suppression: turn.suppression,
		shutDown: turn.shutDown,
		injuries: record.injuries + turn.injuries,
		lost: [...record.lost, ...ended.lost],
		fired: [],
	};
	await changeRecord(token, changes, turn.heat);
	if (!heat) return; // a unit that stays cold is no news

	/** @param {HeatCheck} check */
	const lossOf = check => lostBy(check)?.name ?? (check.effect === "systemFailure" ? t("heat.noComponent") : undefined);
	const sunk = t("heat.sunk", { heat: number(heat), sunk: number(ended.sunk) });
	await post(token, tracker?.round, sunk, forecastLine(forecast), checkList(checks, lossOf));
}

/**
 * Take back what the last end of a turn did. Shots and outside heat that came after it stay.
 * @param {TokenDocument} token
 */
export async function undoTurn(token) {
	const ended = recordOf(token).history.at(-1);
	if (!ended) return;
	if (ended.tracker) await unmark(token, ended.tracker);
	const [record, heat] = [recordOf(token), heatOf(token) + ended.sunk];
	const changes = {
		turns: record.turns - 1,
		asked: 0,
		trackerTurns: record.trackerTurns.filter(turn => !isSameTurn(turn, ended.tracker)),
		history: record.history.slice(0, -1),
		suppression: ended.suppression,
		shutDown: record.shutDown && !ended.hasShutDown,
		injuries: Math.max(0, record.injuries - ended.injuries),
		lost: record.lost.filter(id => !ended.lost.includes(id)),
		fired: [...ended.fired, ...record.fired],
	};
	await changeRecord(token, changes, heat);
	await post(token, ended.tracker?.round, t("heat.undone", { heat: number(heat) }));
}

/**
 * @param {TokenDocument} token
 * @param {number} incoming
 */
export async function applyOutsideHeat(token, incoming) {
	const { heat, external } = await freshAnswer(() => ({ ...unitMessage(token), incoming }));
	if (!external) throw new Problem("versions");
	await changeRecord(token, { suppression: external.suppression }, heat);
	const figures = Object.entries({ ...external, incoming, heat }).map(([key, value]) => [key, number(value)]);
	await post(token, roundOf(token), t("heat.fromOutside", Object.fromEntries(figures)));
}

/** @param {TokenDocument} token */
export async function restart(token) {
	if (!recordOf(token).shutDown) return;
	await changeRecord(token, { shutDown: false });
	await post(token, roundOf(token), t("heat.restarted", { heat: number(heatOf(token)) }));
}
