/**
 * Requests between browsers, over Foundry's socket.
 *
 * Foundry's `activeGM` names a user, who may have two tabs or no key. So each GM tab announces its own state,
 * and everybody asks the connected tab of the highest rank, or of those the one that has been connected for longest.
 * Senders are taken from the socket alone.
 */
import { Problem } from "../foundry/problem.js";
import { ID } from "../foundry/settings.js";
import { Signal } from "../foundry/signal.js";
import { playerMayKnowWhy } from "./messages.js";
import { needsProbe, timed } from "./pace.js";

export const CHANNEL = `module.${ID}`;
const REPLY_MS = 3000;

/** Tells that a GM's tab has come, gone or changed its state. */
export const hostsChanged = new Signal();

/**
 * Gives the seam that another browser has missed.
 * @type {Signal<unknown>}
 */
export const seamMovedElsewhere = new Signal();

/**
 * In the GM's tab that leads, gives each request of a player that the engine has answered.
 * @type {Signal<{message: EngineRequest, reply: object}>}
 */
export const playerAnswered = new Signal();

/**
 * By the id of the tab.
 * @type {Map<string, Host>}
 */
const hosts = new Map();
/**
 * Requests on their way, by id, with the user who is to answer.
 * @type {Map<string, {user: string, settle: (outcome: RelayOutcome) => void}>}
 */
const waiting = new Map();
/**
 * How this tab answers requests; set in a GM's tab.
 * @type {Serve|undefined}
 */
let serve;
let ownTab = "";

/**
 * @param {RelayMessage} data
 * @param {string} [recipient] a user's id; by default it goes to everybody else
 */
export function emit(data, recipient) {
	if (recipient) game.socket.emit(CHANNEL, data, { recipients: [recipient] });
	else game.socket.emit(CHANNEL, data);
}

/** @param {string} [recipient] */
function introduce(recipient) {
	const host = hosts.get(ownTab);
	if (host) emit({ type: "here", ...host }, recipient);
}

/**
 * Sorts the tab that is to lead to the front.
 * @param {Host} a
 * @param {Host} b
 */
export const byPrecedence = (a, b) => b.rank - a.rank || a.since - b.since || (a.tab < b.tab ? -1 : 1);

/**
 * The tab that answers everybody.
 * @returns {Host|undefined}
 */
export const leader = () => [...hosts.values()].filter(host => host.state === "connected").sort(byPrecedence)[0];

export const isLeader = () => leader()?.tab === ownTab;

/** This tab as it has announced itself; undefined for a player. */
export const ownHost = () => hosts.get(ownTab);

export const otherHosts = () => [...hosts.values()].filter(host => host.tab !== ownTab);

/** "connected", or the most useful reason why not. */
export function linkState() {
	if (leader()) return "connected";
	const states = [hosts.get(ownTab), ...hosts.values()].flatMap(host => (host ? [host.state] : []));
	return states.find(state => state !== "noKey") ?? states[0] ?? "noGM";
}

/**
 * Tell everybody the state of this GM's tab.
 * @param {Serve} answer how it answers requests
 * @param {Omit<Host, "tab"|"user"|"since">} condition
 */
export function announce(answer, condition) {
	serve = answer;
	const old = hosts.get(ownTab);
	const latest = Math.max(Date.now(), ...[...hosts.values()].map(host => host.since + 1)); // clocks differ
	const since = old?.state === condition.state && old.engine === condition.engine ? old.since : latest;
	hosts.set(ownTab, { tab: ownTab, user: game.user.id, since, ...condition });
	introduce();
	hostsChanged.emit();
}

/**
 * Answer another tab's request, to its user alone.
 * @param {string} id
 * @param {EngineRequest} message
 * @param {User} user
 */
async function respond(id, message, user) {
	const outcome = await timed(/** @type {Serve} */ (serve)(message, user)).then(
		reply => ({ reply }),
		error => {
			const { code, detail, keys } = Problem.from(error);
			if (user.isGM || playerMayKnowWhy(message, keys)) return { code, detail, keys };
			return keys.cause === "outOfSight" ? { code, keys: { cause: keys.cause } } : { code };
		}
	);
	emit({ type: "answer", id, ...outcome }, /** @type {string} */ (user.id));
	if ("reply" in outcome && !user.isGM) playerAnswered.emit({ message, reply: outcome.reply });
}

/**
 * Stop leaving the engine to a tab that somebody got no answer from, unless it announces itself soon.
 * @param {string} tab
 */
function doubt(tab) {
	const doubted = hosts.get(tab);
	setTimeout(() => {
		if (hosts.get(tab) === doubted && hosts.delete(tab)) hostsChanged.emit();
	}, REPLY_MS / 2);
}

/**
 * @param {RelayMessage} data
 * @param {string} senderId
 */
function receive(data, senderId) {
	const user = game.users.get(senderId);
	if (!user) return;
	if (data?.type === "who") introduce(senderId);
	if (data?.type === "seamMoved") seamMovedElsewhere.emit(data.seam);
	if (data?.type === "silent" && data.tab === ownTab) introduce();
	else if (data?.type === "silent" && serve) doubt(data.tab);
	if (data?.type === "ask" && serve && data.tab === ownTab) respond(data.id, data.message, user);
	if (data?.type === "answer" && waiting.get(data.id)?.user === senderId) waiting.get(data.id)?.settle(data);
	if (data?.type === "here" && user.isGM) {
		hosts.set(data.tab, { ...data, user: senderId });
		hostsChanged.emit();
	}
	if (data?.type === "gone" && user.isGM) {
		hosts.delete(data.tab);
		hostsChanged.emit();
	}
}

/**
 * @param {Host} host
 * @param {EngineRequest} message
 * @returns {Promise<object>}
 */
function askOtherTab(host, message) {
	return new Promise((resolve, reject) => {
		const id = foundry.utils.randomID();
		const timer = setTimeout(() => {
			settle({ code: "slow" });
			hosts.delete(host.tab); // a tab that crashed says nothing; one that is alive will answer the call
			emit({ type: "silent", tab: host.tab });
			hostsChanged.emit();
		}, REPLY_MS);
		/** @param {RelayOutcome} outcome */
		function settle({ reply, code = "versions", detail, keys }) {
			clearTimeout(timer);
			waiting.delete(id);
			if (reply) resolve(reply);
			else reject(new Problem(code, detail, keys));
		}
		waiting.set(id, { user: host.user, settle });
		emit({ type: "ask", tab: host.tab, id, message }, host.user);
	});
}

/**
 * Ask the engine, through whichever GM's tab leads.
 * @template {EngineRequest} Request
 * @param {Request} message
 * @returns {Promise<ReplyTo<Request>>} rejects with a Problem
 */
export function request(message) {
	const host = leader();
	if (!host) return Promise.reject(new Problem(linkState()));
	const reply = host.tab === ownTab && serve ? serve(message, game.user) : askOtherTab(host, message);
	return /** @type {Promise<ReplyTo<Request>>} */ (timed(reply));
}

/** After a request was given up, find out whether answers come again, so that the status light need not wait for a roll. */
function probe() {
	if (leader() && needsProbe()) request({ type: "rate", purpose: "label", distance: 0 }).catch(() => {});
}

export function startRelay() {
	ownTab = foundry.utils.randomID();
	const greet = () => {
		emit({ type: "who" });
		introduce();
	};
	hostsChanged.listen(probe);
	game.socket.on(CHANNEL, receive);
	game.socket.on("connect", greet);
	Hooks.on("userConnected", (user, connected) => {
		if (connected) return;
		for (const host of hosts.values()) if (host.user === user.id) hosts.delete(host.tab);
		if (user.isGM) emit({ type: "who" });
		hostsChanged.emit();
	});
	window.addEventListener("pagehide", () => {
		if (serve) emit({ type: "gone", tab: ownTab });
	});
	greet();
}
