/**
 * What a game system names while it starts, and no attack uses: sheets, the sidebar, the canvas's classes.
 * It can be extended, called and constructed, and each of its members is absent too. Its instances have no methods,
 * so a roll that does depend on one of them fails aloud.
 */
export function absent(present = {}) {
	const members = Object.assign(function () {}, present);
	return new Proxy(members, {
		get(target, key) {
			if (!(key in target) && typeof key === "string" && key !== "then")
				target[key] = /^[A-Z_]+$/.test(key) ? {} : absent();
			return target[key];
		},
		apply: (_target, _self, [Base]) => (typeof Base === "function" ? Base : undefined), // as a mixin
	});
}
