/** Runs tasks one at a time, in the order in which they were added. */
export class TaskQueue {
	/** @type {Promise<unknown>} */
	#last = Promise.resolve();

	/**
	 * Run a task once all earlier ones have ended, whether or not they failed.
	 * @template Result
	 * @param {() => Result|Promise<Result>} task
	 * @returns {Promise<Result>} the task's own result or failure
	 */
	add(task) {
		const result = this.#last.then(() => task());
		this.#last = result.catch(() => {});
		return result;
	}
}
