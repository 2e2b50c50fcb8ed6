/** Works out one kind of odds in a worker of its own, which starts with the first question and ends when it is idle. */
import { Python } from "./python.js";
import { Queue } from "./queue.js";

const IDLE = 300_000;

export class OddsWorker {
  #queue = new Queue();
  /** @type {Python | null} */
  #python = null;
  #timer = 0;

  /**
   * @param {import("./files.js").Files} files
   * @param {number} timeLimit
   */
  constructor(files, timeLimit) {
    this.files = files;
    this.timeLimit = timeLimit;
  }

  /**
   * @param {Uint8Array} calculation
   * @param {() => void} check Throws if the answer is no longer wanted.
   */
  workOut(calculation, check) {
    return this.#queue.add(async () => {
      check();
      clearTimeout(this.#timer);
      if (!this.#python || this.#python.stopped) {
        this.#python = new Python();
        await this.#python.start(this.files, this.timeLimit);
      }
      const { body } = await this.#python.call("work_out", {}, { body: calculation });
      this.#timer = setTimeout(() => this.stop(), IDLE);
      return body;
    });
  }

  stop() {
    clearTimeout(this.#timer);
    this.#python?.stop();
  }
}
