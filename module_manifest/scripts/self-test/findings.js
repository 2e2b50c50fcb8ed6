/** How a check says what it found. It passes by returning, and gives any other result by throwing a Finding. */
import { t } from "../text.js";

const PATIENCE = 15_000;

/** @typedef {"passed" | "warning" | "failed" | "skipped"} Status */

export class Finding extends Error {
  /**
   * @param {Status} status
   * @param {string} key Of its sentence, which must not name anything of the world's own.
   * @param {Record<string, unknown>} [values]
   * @param {string} [onScreen] Names from the world, which are left out of the report.
   */
  constructor(status, key, values, onScreen = "") {
    super(t(`SelfTest.Finding.${key}`, values));
    this.status = status;
    this.onScreen = onScreen;
  }
}

/**
 * @param {unknown} condition
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 * @returns {asserts condition}
 */
export function ensure(condition, key, values) {
  if (!condition) throw new Finding("failed", key, values);
}

/**
 * @param {unknown} found
 * @param {unknown} expected
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 */
export function ensureEqual(found, expected, key, values) {
  const shown = { found: JSON.stringify(found), expected: JSON.stringify(expected) };
  ensure(shown.found === shown.expected, key, { ...values, ...shown });
}

/**
 * The self-test changes none of the module's settings, so it skips what they turn off.
 * @param {boolean} isOn
 * @param {string} setting
 */
export function skipUnless(isOn, setting) {
  if (!isOn) throw new Finding("skipped", "setting_off", { setting: t(`Setting.${setting}.name`) });
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Waits for something that Foundry or another browser does in its own time.
 * @template T
 * @param {() => T | Promise<T>} look
 * @param {AbortSignal} signal
 * @returns {Promise<T>} What `look` last gave, which is falsy if the wait was in vain.
 */
export async function waitFor(look, signal) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    signal.throwIfAborted();
    const late = Date.now() > deadline;
    const found = await look();
    if (found || late) return found;
    await pause(50);
  }
}
