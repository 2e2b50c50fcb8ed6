/** The built-in engine: the service's own app in a Web Worker, behind `fetch`. See docs/developing/engine.md. */
import { EngineError, unlessAborted } from "./errors.js";
import { downloadFiles } from "./files.js";
import { Keeper } from "./keeper.js";
import { OddsWorker } from "./odds.js";
import { Python } from "./python.js";
import { Queue } from "./queue.js";

const WITHOUT_BODY = [204, 205, 304];

/** @typedef {{number: number, text: string}} Chunk Numbers count up from 1, and the text is opaque ASCII. */

/**
 * @typedef {object} Storage
 * @property {() => Promise<Chunk[]>} read Every chunk, in any order.
 * @property {(chunk: Chunk) => Promise<boolean>} append Stores the chunk and gives true, or gives false if there is one
 *   with this number or a higher one.
 * @property {(before: number) => Promise<unknown>} drop Deletes the chunks with a lower number.
 * @property {() => Promise<number>} [latest] The highest number, or 0. It is asked before every request.
 */

/**
 * @typedef {object} Options
 * @property {Storage} [storage] Without one, nothing is kept.
 * @property {number} [timeLimit] The milliseconds without progress after which a start or the storage is given up.
 */

/**
 * Starts an engine in the background. Requests that come early wait for it.
 * @param {Options} [options]
 */
export function startEngine(options) {
  return new Engine(options);
}

/**
 * Starts an engine and waits for it. Rejects with an `EngineError` if it cannot start.
 * @param {Options} [options]
 */
export async function openEngine(options) {
  const engine = startEngine(options);
  await engine.ready.catch((error) => {
    engine.close();
    throw error;
  });
  return engine;
}

export class Engine {
  #queue = new Queue();
  #closing = new AbortController();
  #python = new Python();
  /** @type {Map<string, OddsWorker>} As in the service, an action's odds never wait for those of a duel or a pile. */
  #odds = new Map();
  #timeLimit;
  #files;
  #keeper;
  #started;

  /** @param {Options} [options] */
  constructor({ storage, timeLimit = 60_000 } = {}) {
    this.#timeLimit = timeLimit;
    this.#keeper = new Keeper(storage, timeLimit);
    this.#files = downloadFiles(timeLimit, this.#closing.signal);
    this.#started = this.#python.start(this.#files, timeLimit);
    /** Rejects with an `EngineError` if the engine cannot start, or cannot open what is stored. */
    this.ready = this.#inTurn((python) => this.#keeper.catchUp(python));
    for (const each of [this.#started, this.ready]) each.catch(() => {}); // Each request reports the failure too.
  }

  /**
   * Answers as the service does to a referee's key. It rejects only when `init.signal` aborts.
   * @param {string} path
   * @param {RequestInit} [init]
   * @returns {Promise<Response>}
   */
  fetch = async (path, init = {}) => {
    try {
      const { status = 500, headers, body } = await unlessAborted(this.#answer(path, init), init.signal);
      return new Response(WITHOUT_BODY.includes(status) ? null : body, { status, headers });
    } catch (error) {
      if (error instanceof EngineError) return error.response();
      throw error;
    }
  };

  /** Reads the storage again, which another engine may have written to. */
  refresh() {
    return this.#inTurn((python) => {
      this.#keeper.forget();
      return this.#keeper.catchUp(python);
    });
  }

  /** The whole database, as an SQLite file that `restore` and `tussle restore` both take. */
  async backup() {
    const { body } = await this.#inTurn((python) => this.#keeper.commit(python, () => python.call("backup", {})));
    return new Blob([body], { type: "application/vnd.sqlite3" });
  }

  /**
   * Replaces the whole database with a backup, or with an empty one.
   * @param {Blob | null} backup
   */
  restore(backup) {
    return this.#inTurn(async (python) =>
      this.#keeper.replace(python, backup === null ? null : new Uint8Array(await backup.arrayBuffer())),
    );
  }

  close() {
    this.#closing.abort(new EngineError("engine_closed", "Tussle's built-in engine has been closed."));
    for (const worker of [this.#python, ...this.#odds.values()]) worker.stop();
  }

  /**
   * @param {string} path
   * @param {RequestInit} init
   */
  async #answer(path, { method = "GET", headers, body, signal }) {
    const { pathname, search } = new URL(path, "http://engine/");
    const content = new Response(body, { headers });
    const given = {
      method: method.toUpperCase(),
      path: pathname + search,
      headers: Object.fromEntries(content.headers),
    };
    const bytes = content.arrayBuffer();
    const check = () => {
      for (const each of [signal, this.#closing.signal]) each?.throwIfAborted();
    };
    const ask = (/** @type {{odds?: Uint8Array}} */ more) =>
      this.#inTurn(async (python) => {
        const buffers = { body: new Uint8Array(await bytes), ...more };
        check();
        return this.#keeper.commit(python, () => python.call("answer", given, buffers));
      });
    const first = await ask({});
    if (!first.odds) return first;
    const worker = this.#odds.get(first.odds) ?? new OddsWorker(this.#files, this.#timeLimit);
    this.#odds.set(first.odds, worker);
    return ask({ odds: await unlessAborted(worker.workOut(first.body, check), this.#closing.signal) });
  }

  /**
   * Runs a job after those before it. A worker that has crashed is replaced first, if a storage has its fights.
   * @template T
   * @param {(python: Python) => Promise<T>} job
   */
  #inTurn(job) {
    const result = this.#queue.add(async () => {
      await this.#started;
      this.#closing.signal.throwIfAborted();
      if (this.#python.stopped && this.#keeper.storage) {
        this.#python = new Python();
        await this.#python.start(this.#files, this.#timeLimit);
      }
      return job(this.#python);
    });
    return unlessAborted(result, this.#closing.signal);
  }
}
