/** What Foundry adds to JavaScript's own types. */

function extend(target, methods) {
	for (const [name, value] of Object.entries(methods)) {
		Object.defineProperty(target, name, { value, writable: true, configurable: true });
	}
}

extend(Math, { clamp: (value, least, most) => Math.min(Math.max(value, least), most) });
extend(Number, {
	isNumeric: value => !Array.isArray(value) && value !== null && value !== "" && !Number.isNaN(Number(value)),
});
extend(Array, { fromRange: (length, first = 0) => Array.from({ length }, (_, place) => first + place) });

extend(Number.prototype, {
	toNearest(step = 1, method = "round") {
		return Number((Math[method](this / step) * step).toFixed(8));
	},
});

extend(String.prototype, {
	capitalize() {
		return this.charAt(0).toUpperCase() + this.slice(1);
	},
	slugify({ replacement = "-", strict = false } = {}) {
		const slug = this.normalize("NFD")
			.replace(/\p{M}/gu, "")
			.trim()
			.toLowerCase()
			.replace(/[\s-]+/g, replacement);
		return strict ? slug.replace(new RegExp(`[^a-z0-9${replacement}]`, "g"), "") : slug;
	},
});

extend(Array.prototype, {
	filterJoin(separator) {
		return this.filter(Boolean).join(separator);
	},
	findSplice(test, ...replacement) {
		const place = this.findIndex(test);
		return place < 0 ? null : this.splice(place, 1, ...replacement)[0];
	},
});

for (const name of ["find", "some", "every", "reduce", "map", "filter"]) {
	extend(Set.prototype, {
		[name](...args) {
			const result = [...this][name](...args);
			return ["map", "filter"].includes(name) ? new Set(result) : result;
		},
	});
}
extend(Set.prototype, {
	first() {
		return [...this][0];
	},
});
