/** Scene logs in IndexedDB, which is there on plain HTTP too. It cannot append, so a file is a row of pieces. */

const MOST_BYTES = 32 * 2 ** 20;
const MOST_FILES = 200;
/** The key of the entry among the pieces that says that files have been deleted. */
const DROPPED = "dropped";

/** @type {Promise<IDBDatabase>|undefined} */
let opened;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const resultOf = request =>
	new Promise((resolve, reject) => {
		request.onsuccess = () => resolve(request.result);
		request.onerror = () => reject(request.error);
	});

async function openDatabase() {
	const request = indexedDB.open(`dps-bridge-log ${game.world.id}`);
	request.onupgradeneeded = () => {
		request.result.createObjectStore("files", { keyPath: "begun" });
		request.result.createObjectStore("pieces"); // by [the file's `begun`, the piece's number]
	};
	const database = await resultOf(request);
	database.onversionchange = () => database.close(); // the user is clearing the site's data
	return database;
}

/**
 * Runs a transaction to its end. After a failure, the next one opens the database anew.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore, pieces: IDBObjectStore) => Result|Promise<Result>} work
 */
async function transact(mode, work) {
	try {
		const transaction = (await (opened ??= openDatabase())).transaction(["files", "pieces"], mode);
		const end = new Promise((resolve, reject) => {
			transaction.oncomplete = resolve;
			transaction.onabort = () => reject(transaction.error);
		});
		const [result] = await Promise.all([
			work(transaction.objectStore("files"), transaction.objectStore("pieces")),
			end,
		]);
		return result;
	} catch (error) {
		opened = undefined;
		throw error;
	}
}

/** @param {LogFile} file */
const piecesOf = ({ begun }) => IDBKeyRange.bound([begun, 0], [begun, Infinity]);

/**
 * Store a piece of a log file. It waits for no reply before it commits, so it also works while the page is being left.
 * @param {LogFile} file with this piece counted
 * @param {string} text
 */
export const addPiece = (file, text) =>
	transact("readwrite", (files, pieces) => {
		pieces.put({ number: file.pieces, text }, [file.begun, file.pieces]);
		files.put(file);
		files.transaction.commit();
	});

/** Delete the oldest files that are past the limits. The newest stays, whatever its size. */
export const prune = () =>
	transact("readwrite", async (files, pieces) => {
		/** @type {LogFile[]} */
		const newestFirst = (await resultOf(files.getAll())).reverse();
		let bytes = 0;
		for (const [place, file] of newestFirst.entries()) {
			bytes += file.bytes;
			if (place === 0 || (bytes <= MOST_BYTES && place < MOST_FILES)) continue;
			files.delete(file.begun);
			pieces.delete(piecesOf(file));
			pieces.put(true, DROPPED);
		}
	});

/** Whether any file has been deleted to make room. */
export const hasDropped = () => transact("readonly", async (_, pieces) => Boolean(await resultOf(pieces.get(DROPPED))));

/** The texts of all files, oldest first. A file counts up to its first missing piece. */
export const readPieces = () =>
	transact("readonly", async (files, pieces) => {
		const texts = [];
		for (const file of await resultOf(files.getAll())) {
			/** @type {{number: number, text: string}[]} */
			const stored = await resultOf(pieces.getAll(piecesOf(file)));
			texts.push(stored.filter(({ number }, place) => number === place + 1).map(({ text }) => text));
		}
		return texts.flat();
	});
