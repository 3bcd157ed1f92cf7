/** Prints the module's view of the protocol as JSON: its table of messages, and the types in protocol.d.ts. */
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { MESSAGES } from "../../foundry-module/scripts/link/messages.js";

const path = fileURLToPath(new URL("../../foundry-module/types/protocol.d.ts", import.meta.url));
const program = ts.createProgram([path], { strict: true, lib: ["lib.es5.d.ts"], types: [] });
const checker = program.getTypeChecker();

/** A type as a list of its alternatives. */
function describe(type) {
	if (type.isUnion()) return type.types.flatMap(describe);
	if (type.isLiteral()) return [{ value: type.value }];
	if (type.flags & ts.TypeFlags.BooleanLiteral) return [{ value: checker.typeToString(type) === "true" }];
	if (checker.isArrayLikeType(type) && !(type.flags & ts.TypeFlags.Any))
		return [{ items: describe(type.getNumberIndexType()) }];
	if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return [{ is: checker.typeToString(type) }];
	return [
		{ fields: Object.fromEntries(type.getProperties().map(one => [one.name, describe(checker.getTypeOfSymbol(one))])) },
	];
}

const named = name =>
	describe(checker.getTypeAtLocation(program.getSourceFile(path).statements.find(one => one.name?.text === name)));
console.log(
	JSON.stringify({ table: Object.keys(MESSAGES), requests: named("EngineRequest"), replies: named("Replies") })
);
