/** The engine's own failures, which are answered as the service's are: as problem documents. */

/** @type {Record<string, string>} */
const TITLES = { engine_failed: "The built-in engine is not running", engine_closed: "The built-in engine is closed" };

export class EngineError extends Error {
  /**
   * @param {string} code
   * @param {string} detail
   */
  constructor(code, detail) {
    super(detail);
    this.name = "EngineError";
    this.code = code;
  }

  response() {
    const { code, message: detail } = this;
    const status = code === "storage_full" ? 507 : 503;
    const title = TITLES[code] ?? "The storage cannot be used";
    const document = { type: `urn:tussle:problem:${code}`, title, status, code, detail };
    return new Response(JSON.stringify(document), { status, headers: { "Content-Type": "application/problem+json" } });
  }
}

/** @param {unknown} error */
export function reasonOf(error) {
  const reason = (error instanceof Error ? error.message || error.name : String(error)).trim();
  return /[.!?]$/.test(reason) ? reason : `${reason}.`;
}

/**
 * Rejects if `work` has not settled in time. The work itself is not stopped.
 * @template T
 * @param {Promise<T>} work
 * @param {number} milliseconds
 * @param {string} subject What is waited for, as the start of a sentence.
 * @returns {Promise<T>}
 */
export function within(work, milliseconds, subject) {
  return new Promise((resolve, reject) => {
    const late = `${subject} did not answer in ${Math.round(milliseconds / 1000)} s.`;
    const timer = setTimeout(() => reject(new DOMException(late, "TimeoutError")), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * Rejects as soon as the signal aborts.
 * @template T
 * @param {Promise<T>} work
 * @param {AbortSignal | null | undefined} signal
 * @returns {Promise<T>}
 */
export function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
