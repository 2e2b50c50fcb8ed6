/**
 * Keeps the engine's chunks in IndexedDB. Every later release has to find them under these names.
 * Each folder of a host has its own database, so two copies of the site do not share their fights.
 */
import { SITE } from "./address.js";

const DATABASE = `tussle:${SITE.pathname}`;
const STORE = "chunks";
const FULL = "This browser has no room to save that, so nothing was changed. Free some space on this device.";
const REFUSED =
  "This browser does not let Tussle use its storage. Allow this site to save data, or leave private browsing.";

/** @type {Promise<IDBDatabase> | null} */
let connection = null;
/** @type {Set<IDBTransaction>} */
const unfinished = new Set();

// WebKit freezes a page for the Back button with its transactions open, and no other page can then write.
addEventListener("pagehide", () => {
  disconnect();
  for (const transaction of unfinished) abortUnlessCommitting(transaction);
});

/** @type {import("../../../browser/scripts/engine.js").Storage} */
export const chunks = {
  read: () => inTransaction("readonly", (store) => resultOf(store.getAll())),
  latest: () => inTransaction("readonly", highestNumber),
  // One transaction checks and adds, so of two tabs only one can store the next chunk.
  append: (chunk) =>
    inTransaction("readwrite", async (store) => {
      const isNext = chunk.number === (await highestNumber(store)) + 1;
      if (isNext) store.add(chunk);
      return isNext;
    }),
  drop: (before) => inTransaction("readwrite", (store) => resultOf(store.delete(IDBKeyRange.upperBound(before, true)))),
};

/** @param {IDBObjectStore} store */
async function highestNumber(store) {
  return Number((await resultOf(store.openKeyCursor(null, "prev")))?.key ?? 0);
}

/**
 * Resolves once the transaction is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} work
 */
async function inTransaction(mode, work) {
  try {
    connection ??= connect();
    const transaction = (await connection).transaction(STORE, mode, { durability: "strict" });
    unfinished.add(transaction);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("The browser cancelled it."));
    }).finally(() => unfinished.delete(transaction));
    const [result] = await Promise.all([work(transaction.objectStore(STORE)), committed]);
    return result;
  } catch (error) {
    disconnect(); // A phone may drop the connection of a page in the background without saying so.
    throw /** @type {Error} */ (error).name === "QuotaExceededError" ? problem("storage_full", FULL) : error;
  }
}

/** @param {IDBTransaction} transaction */
function abortUnlessCommitting(transaction) {
  try {
    transaction.abort();
  } catch {
    // It ends without the page's help.
  }
}

async function connect() {
  try {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "number" });
    return Object.assign(await resultOf(request), { onclose: disconnect, onversionchange: disconnect });
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    throw name === "QuotaExceededError" ? error : problem("storage_unavailable", `${REFUSED} It said: ${message}`);
  }
}

function disconnect() {
  connection?.then((database) => database.close()).catch(() => {});
  connection = null;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * The engine passes on an error that has a code.
 * @param {string} code
 * @param {string} message
 */
function problem(code, message) {
  return Object.assign(new Error(message), { code });
}
