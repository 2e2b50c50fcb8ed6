/** Keeps the database in Python equal to what the storage holds: a change is either stored or thrown away. */
import { EngineError, reasonOf, within } from "./errors.js";

const TRIES = 3;

/** @typedef {import("./python.js").Python} Python */
/** @typedef {import("./python.js").Result} Result */

export class Keeper {
  /** The highest number in the storage when it was last read or written. */
  #latest = 0;
  /** @type {Python | null} The worker whose database is known to match the storage. */
  #current = null;
  #dropped = 0;

  /**
   * @param {import("./engine.js").Storage | undefined} storage
   * @param {number} timeLimit
   */
  constructor(storage, timeLimit) {
    this.storage = storage;
    this.timeLimit = timeLimit;
  }

  /** Makes the next use read the storage again. */
  forget() {
    if (this.storage) this.#current = null;
  }

  /**
   * Loads the storage's chunks, unless this worker has them already.
   * @param {Python} python
   */
  async catchUp(python) {
    const { storage } = this;
    if (storage?.latest && (await this.#use(async () => storage.latest?.())) !== this.#latest) this.forget();
    if (this.#current === python) return;
    await python.call("load", { chunks: await this.#read() });
    this.#current = python;
  }

  /**
   * Makes a request, and resolves once what it changed is stored.
   * @param {Python} python
   * @param {() => Promise<Result>} request
   */
  commit(python, request) {
    return this.#untilStored(python, () => this.catchUp(python).then(request));
  }

  /**
   * Replaces the database. The stored one is not loaded, since it may be damaged.
   * @param {Python} python
   * @param {Uint8Array | null} backup
   */
  async replace(python, backup) {
    await this.#untilStored(python, async () => {
      this.forget();
      const latest = (await this.#read()) && this.#latest;
      return python.call("restore", { latest }, backup ? { body: backup } : {});
    });
  }

  /**
   * @param {Python} python
   * @param {() => Promise<Result>} change Runs again if another writer has stored something first.
   */
  async #untilStored(python, change) {
    for (let tried = 0; tried < TRIES; tried += 1) {
      const result = await change();
      if (!result.chunk) return result;
      const { number, text, oldest } = result.chunk;
      this.forget();
      if (!(await this.#append({ number, text }))) continue;
      [this.#latest, this.#current] = [number, python];
      this.#dropSoon(oldest);
      return result;
    }
    throw new EngineError("storage_busy", "Another tab keeps changing the fights. Nothing was changed. Try again.");
  }

  /**
   * A write that is reported as failed may still have happened, so the storage is then asked what it holds.
   * @param {import("./engine.js").Chunk} chunk
   */
  async #append(chunk) {
    try {
      return await within(Promise.resolve(this.storage?.append(chunk)), this.timeLimit, "The storage");
    } catch (error) {
      const chunks = await this.#read().catch(() => null);
      if (chunks?.some(({ number, text }) => number === chunk.number && text === chunk.text)) return true;
      const unsure = !chunks || (error instanceof DOMException && error.name === "TimeoutError");
      throw storageError(error, unsure ? "Look at the fight before you try again." : "Nothing was changed.");
    }
  }

  async #read() {
    const { storage } = this;
    if (!storage) return null;
    const chunks = (await this.#use(() => storage.read())).map(({ number, text }) => ({ number, text }));
    this.#latest = chunks.reduce((highest, { number }) => Math.max(highest, number), 0);
    this.#dropped = chunks.reduce((lowest, { number }) => Math.min(lowest, number), this.#latest || 1);
    return chunks;
  }

  /**
   * Deletes old chunks after the reply has gone out. If that fails, the next deletion covers them.
   * @param {number} before
   */
  #dropSoon(before) {
    if (before <= this.#dropped) return;
    this.#dropped = before;
    setTimeout(() => this.#use(async () => this.storage?.drop(before)).catch(console.warn));
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  async #use(work) {
    try {
      return await within(Promise.resolve(work()), this.timeLimit, "The storage");
    } catch (error) {
      throw storageError(error, "Nothing was changed.");
    }
  }
}

/**
 * @param {any} error
 * @param {string} outcome
 */
function storageError(error, outcome) {
  if (typeof error?.code === "string") return new EngineError(error.code, error.message);
  if (error?.name === "QuotaExceededError") {
    return new EngineError("storage_full", `The storage is full. ${outcome} Free some space and try again.`);
  }
  return new EngineError("storage_unavailable", `Tussle cannot use its storage. ${reasonOf(error)} ${outcome}`);
}
