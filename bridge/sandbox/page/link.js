/**
 * The socket to the sandbox. One message is under way at a time, and the user's edits go before any question, so the
 * answer follows a drag at once and the slower layers catch up when there is time.
 */
import { byId } from "viewer/dom.js";
import { Pool } from "viewer/pool.js";

const REPLACED = 4000;
const PIECE_BYTES = 2 ** 19;

const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
const pool = new Pool();
/** @type {PlannedEdit[]} */
const edits = [];
/** @type {Questions|undefined} */
let questions;
/** @type {SandboxState|undefined} */
let state;
let isBusy = false;
let endPause = () => {};

/** What the page fills in. */
export const listeners = {
	/** @type {(state: SandboxState, edit: Edit) => void} */
	onState: () => {},
	/** @type {(state: SandboxState, edit?: Edit) => Questions|undefined} */
	questionsAfter: () => undefined,
	/** @type {(scenes: string[]) => void} */
	onScenes: () => {},
};

/** @param {string} problem */
function complain(problem) {
	byId("problem").textContent = problem;
	byId("problem").hidden = !problem;
}

/**
 * @param {Edit|Question|{type: "upload", name: string, size: number}} message
 * @returns {Promise<SandboxReply>}
 */
const exchange = message =>
	new Promise(resolve => {
		socket.onmessage = event => {
			/** @type {SandboxReply} */
			const { pool: more, ...reply } = JSON.parse(event.data);
			resolve((more ? pool.add(more.pieces, more.start) : pool).resolved(reply));
		};
		socket.send(JSON.stringify(message));
	});

/**
 * Send an edit, after the file that it is about.
 * @param {Edit} edit
 */
async function send({ file, ...edit }) {
	if (file) {
		const reply = await exchange({ type: "upload", name: file.name, size: file.size });
		if (reply.error) return reply;
		for (let at = 0; at < file.size; at += PIECE_BYTES)
			socket.send(await file.slice(at, at + PIECE_BYTES).arrayBuffer());
	}
	return exchange(edit);
}

/** @param {PlannedEdit} planned */
async function carryOut(planned) {
	const edit = typeof planned === "function" ? state && planned(state) : planned;
	if (!edit) return;
	const reply = await send(edit);
	complain(reply.error ?? "");
	state = reply.state ?? state;
	if (reply.scenes) listeners.onScenes(reply.scenes);
	if (!state || (!reply.state && ["takeUp", "open"].includes(edit.type))) return;
	listeners.onState(state, edit); // after an error too, which puts the controls back
	questions = listeners.questionsAfter(state, edit);
}

/**
 * An edit ends it early.
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
const pause = milliseconds => new Promise(resolve => setTimeout((endPause = resolve), milliseconds));

async function work() {
	endPause();
	if (isBusy || socket.readyState !== WebSocket.OPEN) return;
	byId("stage").ariaBusy = String((isBusy = true));
	try {
		/** @type {SandboxReply} */
		let reply = {};
		while (edits.length || questions) {
			const edit = edits.shift();
			const next = (!edit && questions?.next(reply).value) || undefined;
			if (edit) await carryOut(edit);
			else if (!next) questions = undefined;
			else if (next.type === "pause") await pause(next.milliseconds);
			else reply = await exchange(next);
		}
	} finally {
		byId("stage").ariaBusy = String((isBusy = false));
	}
}

/** @param {PlannedEdit} planned of a gesture's steps that are waiting, only the last is kept */
export function edit(planned) {
	const gestures = [planned, edits.at(-1)].map(one => (typeof one === "object" ? one.gesture : undefined));
	if (gestures[0] && gestures[0] === gestures[1]) edits.pop();
	edits.push(planned);
	work();
}

/** For when the user wants to see something else of the same state. */
export function askAgain() {
	questions = state && listeners.questionsAfter(state);
	work();
}

/** A name for the steps of one drag. */
export const newGesture = () => `${performance.timeOrigin + performance.now()}`;

socket.onopen = work;
socket.addEventListener("close", ({ code }) => {
	document.body.classList.add("stopped");
	complain(
		code === REPLACED
			? "The sandbox is open in another tab. Reload this page to go on here."
			: "The sandbox has stopped. Run dps-bridge sandbox again."
	);
});
