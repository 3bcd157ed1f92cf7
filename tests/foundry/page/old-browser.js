/**
 * Workers as in Chromium 122. It reads a worker's blob only after the constructor has returned,
 * so an address that is revoked at once gives an error without a message.
 */
const revoked = new Set();

if (globalThis.Worker) {
	const { revokeObjectURL } = URL;
	URL.revokeObjectURL = address => {
		revoked.add(address);
		revokeObjectURL(address);
	};

	globalThis.Worker = class extends Worker {
		constructor(address, options) {
			super(address, options);
			setTimeout(() => {
				if (!revoked.has(address)) return;
				this.terminate();
				this.dispatchEvent(new Event("error"));
			});
		}
	};
}
