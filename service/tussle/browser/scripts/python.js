/** One worker with Python in it, as the page sees it. `worker.js` is the other side. */
import { EngineError, reasonOf, within } from "./errors.js";

const LONGEST_CALL = 300_000; // A browser may end a worker that runs out of memory without saying so.

/**
 * @typedef {object} Result
 * @property {Uint8Array<ArrayBuffer>} body
 * @property {number} [status]
 * @property {[string, string][]} [headers]
 * @property {string} [odds] The kind of calculation that `body` holds, and that the request waits for.
 * @property {{number: number, text: string, oldest: number}} [chunk] What has to be stored before this is shown.
 * @property {{code: string, detail: string}} [problem]
 */

export class Python {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{resolve: (result: Result) => void, reject: (error: Error) => void} | null} */
  #waiting = null;
  stopped = false;

  /**
   * @param {import("./files.js").Files} files
   * @param {number} timeLimit
   */
  async start(files, timeLimit) {
    try {
      const names = Object.keys(files);
      const loaded = await Promise.all(Object.values(files));
      const blobs = Object.fromEntries(loaded.map((blob, index) => [names[index], blob]));
      if (this.stopped) throw new Error("It was closed.");
      const address = URL.createObjectURL(blobs.worker);
      this.#worker = new Worker(address, { type: "module", name: "Tussle" });
      this.#worker.onmessage = ({ data }) =>
        "failure" in data ? this.#waiting?.reject(new Error(data.failure)) : this.#waiting?.resolve(data);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        this.#waiting?.reject(new Error(event.message || "This page is not allowed to start a Web Worker."));
      };
      await this.#send({ files: blobs }, timeLimit).finally(() => URL.revokeObjectURL(address));
    } catch (error) {
      this.stop();
      throw new EngineError("engine_failed", `Tussle's built-in engine could not start. ${reasonOf(error)}`);
    }
  }

  /**
   * Calls `call` in entry.py. Only one call may be under way at a time.
   * @param {string} name
   * @param {object} given
   * @param {Record<string, Uint8Array>} [buffers]
   */
  async call(name, given, buffers = {}) {
    const result = await this.#send({ name, given, buffers }, LONGEST_CALL).catch((error) => {
      this.stop();
      throw new EngineError("engine_failed", `Tussle's built-in engine stopped. ${reasonOf(error)}`);
    });
    if (result.problem) throw new EngineError(result.problem.code, result.problem.detail);
    return result;
  }

  stop() {
    this.stopped = true;
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting?.reject(new Error("It was closed."));
  }

  /**
   * @param {object} message
   * @param {number} timeLimit
   * @returns {Promise<Result>}
   */
  #send(message, timeLimit) {
    const reply = new Promise((resolve, reject) => {
      if (!this.#worker) throw new Error("It was closed.");
      this.#waiting = { resolve, reject };
      this.#worker.postMessage(message);
    });
    return within(reply, timeLimit, "Python");
  }
}
