/** Another referee's tab that runs the engine, as this tab sees it. */
import { askTabs } from "./tabs.js";

const PING_INTERVAL = 1000;

/** A claim found in the world is most often last week's. */
const PATIENCE_AT_FIRST = 2500;

/** A tab that has answered before may only be busy, as it is while it draws a large scene. */
const PATIENCE_LATER = 8000;

const ANSWER_TIMEOUT = 60_000;

export class OtherWriter {
  #gone = new AbortController();
  #hasAnswered = false;

  /** @param {Tussle.Claim} claim */
  constructor({ tab, user }) {
    this.tab = tab;
    this.user = user;
  }

  get isKnownToRun() {
    return this.#hasAnswered && !this.#gone.signal.aborted;
  }

  /** Ends every wait for this tab. */
  markGone() {
    this.#gone.abort();
  }

  /** Whether the tab still runs the engine. Taking over from one that was only slow is safe, but costs a start. */
  async isRunning() {
    const deadline = Date.now() + (this.#hasAnswered ? PATIENCE_LATER : PATIENCE_AT_FIRST);
    while (!this.#gone.signal.aborted && game.users.get(this.user)?.active && Date.now() < deadline) {
      const isReply = (/** @type {import("./tabs.js").TabMessage} */ { kind, from }) =>
        kind === "running" && from.tab === this.tab;
      if (await askTabs({ kind: "ping", to: this.tab }, isReply, this.#waitUpTo(PING_INTERVAL))) {
        this.#hasAnswered = true;
        return true;
      }
    }
    this.markGone();
    return false;
  }

  /**
   * @param {import("./tabs.js").EngineRequest} request
   * @returns {Promise<import("./tabs.js").EngineAnswer | null>} Null if the tab stopped or did not answer.
   */
  async forward(request) {
    const id = foundry.utils.randomID();
    const signal = this.#waitUpTo(ANSWER_TIMEOUT);
    const reply = await askTabs({ kind: "request", to: this.tab, id, request }, (message) => message.id === id, signal);
    if (!reply?.answer) this.#hasAnswered = false;
    return reply?.answer ?? null;
  }

  /** @param {number} milliseconds */
  #waitUpTo(milliseconds) {
    return AbortSignal.any([this.#gone.signal, AbortSignal.timeout(milliseconds)]);
  }
}
