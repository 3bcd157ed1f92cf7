/** Lets only the newest of several overlapping requests count, in whatever order their answers come. */
export class LatestRequest {
	#count = 0;

	/**
	 * Begin a request, which overtakes all earlier ones.
	 * @returns {() => boolean} tells whether this request is still the latest
	 */
	begin() {
		const own = ++this.#count;
		return () => own === this.#count;
	}

	/** Let none of the requests under way count. */
	abandon() {
		this.#count += 1;
	}
}
