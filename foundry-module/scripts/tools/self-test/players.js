/** The checks that need a player's browser: a message there and back, and the vision mask. */
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/tokens.js";
import { askPlayer } from "../../link/player-checks.js";
import { tryMask } from "./mask.js";
import { failed, notMade, passed } from "./verdicts.js";

const MOST_CHARACTERS = 100;

/**
 * Ask all players who are online at once. The report knows each by a number.
 * @param {PlayerCheck} check
 */
function askPlayers(check) {
	const players = game.users.filter(user => user.active && !user.isGM);
	return Promise.all(
		players.map(async (user, place) => {
			const start = performance.now();
			const reply = await askPlayer(idOf(user), check);
			return { who: t("selfTest.player", { number: place + 1 }), reply, ms: Math.round(performance.now() - start) };
		})
	);
}

export async function checkMessages() {
	const answers = await askPlayers("echo");
	if (!answers.length) return [notMade("messages.noPlayer")];
	return answers.map(({ who, reply, ms }) =>
		reply ? passed("messages.back", { who, ms }) : failed("messages.lost", { who })
	);
}

/**
 * @param {string} who
 * @param {any} trial a `MaskTrial` as another browser sent it, so it may be anything
 */
function maskVerdict(who, trial) {
	if (trial?.lacks) return notMade("mask.noFog", { who });
	if (trial?.fault) return failed("mask.broken", { who, why: String(trial.fault).slice(0, MOST_CHARACTERS) });
	const { seen, unseen, leaked, lost } = trial ?? {};
	if (![seen, unseen, leaked, lost].every(Number.isInteger)) return notMade("mask.noAnswer", { who });
	if (leaked) return failed("mask.leaks", { who, leaked, unseen });
	if (lost) return failed("mask.hides", { who, lost, seen });
	return seen && unseen ? passed("mask.cuts", { who, seen, unseen }) : notMade("mask.noEdge", { who });
}

/** Where no player's browser can tell, the GM's stands in, through the eyes of the selected token. */
export async function checkMask() {
	const verdicts = (await askPlayers("mask")).map(({ who, reply }) => maskVerdict(who, reply));
	if (verdicts.some(({ state }) => state !== "notMade")) return verdicts;
	return [...(verdicts.length ? verdicts : [notMade("mask.noPlayer")]), maskVerdict(t("selfTest.gm"), tryMask())];
}
