/** A table's time. It passes only when a test lets it, and stands still while the engine works. */
import { setImmediate as nextTurn } from "node:timers/promises";

import FakeTimers from "@sinonjs/fake-timers";

export class Time {
	clock = FakeTimers.createClock(Date.UTC(2026, 0, 1, 20));
	#work = [];

	/** Nothing that is due later happens before this promise has settled. */
	waitFor(promise) {
		this.#work.push(promise);
	}

	async #finishWork() {
		await nextTurn();
		while (this.#work.length) {
			await Promise.all(this.#work.splice(0));
			await nextTurn();
		}
	}

	async pass(ms) {
		let isOver = false;
		await this.#finishWork();
		this.clock.setTimeout(() => (isOver = true), ms);
		while (!isOver) {
			this.clock.next();
			await this.#finishWork();
		}
	}
}
