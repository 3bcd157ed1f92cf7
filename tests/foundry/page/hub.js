/** The link to hub.py, which stands in for Foundry's server. */
import { utils } from "./core.js";

export async function connect(user) {
	const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?${user}`);
	const [listeners, waiting] = [new Map(), new Map()];
	const send = message => socket.send(JSON.stringify(message));
	const hub = {
		onModify: () => {},
		onPresence: () => {},
		/** Everything that this page has received on modules' channels. */
		received: [],
		/** Resolves once this page has applied the change. */
		modify(change) {
			const id = utils.randomID();
			send({ op: "modify", id, ...change });
			return new Promise(resolve => waiting.set(id, resolve));
		},
		socket: {
			on: (event, listener) => listeners.set(event, [...(listeners.get(event) ?? []), listener]),
			emit: (event, data, options) => send({ op: "emit", event, data, recipients: options?.recipients }),
		},
	};
	const first = await new Promise(resolve => {
		socket.onmessage = event => resolve(JSON.parse(event.data));
	});
	const early = [];
	const receive = message => {
		if (message.op === "presence") hub.onPresence(message);
		if (message.op === "modify") {
			const doc = hub.onModify(message);
			waiting.get(message.id)?.(doc);
		}
		if (message.op === "emit") {
			if (message.event !== "userActivity") hub.received.push(message);
			for (const listener of listeners.get(message.event) ?? []) listener(message.data, message.sender);
		}
	};
	socket.onmessage = event => early.push(JSON.parse(event.data));
	hub.start = () => {
		socket.onmessage = event => receive(JSON.parse(event.data));
		early.forEach(receive);
	};
	return Object.assign(hub, first);
}
