/** Expected failures. The service's problem documents and the module's own errors share one form. */
import { t, warn } from "./text.js";

export class Refusal extends Error {
  /** @param {Tussle.Refusal} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/**
 * A refusal of the module's own, which anyone may read.
 * @param {string} code
 * @param {Record<string, unknown>} [values]
 */
export function refusal(code, values) {
  const detail = t(`Problem.${code}`, values);
  return new Refusal({ code, detail, public_detail: detail });
}

/**
 * @param {unknown} error
 * @param {...string} codes
 * @returns {error is Refusal}
 */
export function refused(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.problem.code);
}

/** Told of each error that is explained to the user, for the self-test's report. @type {Set<(error: unknown) => void>} */
export const errorListeners = new Set();

/** @param {unknown} error */
export function explain(error) {
  for (const listener of errorListeners) listener(error);
  if (error instanceof Refusal) return error.message;
  console.error("Tussle |", error);
  return t("Problem.unexpected", { error: error instanceof Error ? error.message : error });
}

/**
 * Runs work that a person or a hook started, and shows its failure as a notification.
 * @template T
 * @param {() => T | Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export async function reporting(work) {
  try {
    return await work();
  } catch (error) {
    warn(explain(error));
    return undefined;
  }
}

/**
 * A `catch` handler for a form. It names each faulty field by its label, where the service gave its path in a request.
 * @param {(path: string[]) => string} labelOf
 */
export function labelling(labelOf) {
  return (/** @type {unknown} */ error) => {
    if (!(error instanceof Refusal) || !error.problem.errors) throw error;
    const faults = error.problem.errors.map(({ pointer, detail }) => {
      const label = labelOf(pointer.split("/").slice(1));
      return label ? `${label}: ${detail}` : detail;
    });
    throw new Refusal({ ...error.problem, detail: faults.join(" ") });
  };
}

/**
 * A `catch` handler that turns the named refusals into null.
 * @param {...string} codes
 */
export function ignoring(...codes) {
  return (/** @type {unknown} */ error) => {
    if (refused(error, ...codes)) return null;
    throw error;
  };
}
