/** Notices that answers are overdue, long before an engine or a GM's tab is given up. */
import { Signal } from "../foundry/signal.js";

const OVERDUE_MS = 1000;

/** Tells that `isSlow` may have changed. */
export const paceChanged = new Signal();

let overdueCount = 0;
/** Whether the last request to end was given up for want of a reply. */
let wasGivenUp = false;

export const isSlow = () => overdueCount > 0 || wasGivenUp;

/** Whether only a further request can show that answers come again. */
export const needsProbe = () => wasGivenUp && !overdueCount;

/**
 * Keep an eye on a request.
 * @template Reply
 * @param {Promise<Reply>} reply
 * @returns {Promise<Reply>} the same
 */
export function timed(reply) {
	let isOverdue = false;
	const timer = setTimeout(() => {
		isOverdue = true;
		overdueCount += 1;
		paceChanged.emit();
	}, OVERDUE_MS);
	/** @param {{code?: string}} [problem] */
	const end = problem => {
		const wasSlow = isSlow();
		clearTimeout(timer);
		overdueCount -= Number(isOverdue);
		wasGivenUp = problem?.code === "slow";
		if (wasSlow !== isSlow()) paceChanged.emit();
	};
	reply.then(() => end(), end);
	return reply;
}
