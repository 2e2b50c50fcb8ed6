/** Sending an action: once only, in order, and with real dice for those who roll their own. */
import { askForDice, physicalDice } from "./dialogs/dice.js";
import { call, encounterPath, hasCode, Problem, randomId, wait } from "./http.js";
import { isReferee, state, update } from "./state.js";
import { refresh } from "./sync.js";

const RETRY_MS = [300, 1000, 2000];
const UNANSWERED = {
  code: "unreachable",
  detail: "Tussle did not answer, so that may not have happened. Look at the cards before you press it again.",
};

/** @type {Map<string, Promise<Entry | null>>} */
const underWay = new Map();

/**
 * The same request, made again while it is under way, is not sent again.
 * @param {Action} action
 * @param {Values} [beside]
 * @returns {Promise<Entry | null>} Null if the referee called it off.
 */
export function send(action, beside = {}, encounter = state.fight?.encounter ?? "") {
  const request = { action, ...refereesParts(encounter), ...beside };
  const name = JSON.stringify([encounter, request]);
  const turn = () => Promise.allSettled([...underWay.values()]).then(() => withDice(encounter, request));
  const done = () => refresh().then(() => underWay.delete(name));
  const sent = underWay.get(name) ?? turn().finally(done);
  underWay.set(name, sent);
  return sent;
}

/**
 * As `send`, for a button: a refusal becomes a notice.
 * @param {Action} action
 * @param {Values} [beside]
 */
export function act(action, beside) {
  return noticing(send(action, beside));
}

/**
 * @template T
 * @param {Promise<T>} work
 */
export function noticing(work) {
  if (state.notice) update({ notice: "" });
  return work.catch((error) => {
    if (!(error instanceof Problem)) throw error;
    update({ notice: error.message });
    return null;
  });
}

/** @param {number} round */
export function endRound(round) {
  return act({ type: "end_round", round, pause: state.pause && !state.fight?.paused });
}

/** @param {string} encounter */
function refereesParts(encounter) {
  if (!isReferee()) return {};
  return { visibility: state.blind ? "referee" : "public", physical_dice: physicalDice(encounter) };
}

/**
 * @param {string} encounter
 * @param {Values} request
 * @returns {Promise<Entry | null>}
 */
async function withDice(encounter, request) {
  try {
    return await post(encounter, request, randomId(), RETRY_MS);
  } catch (error) {
    const { needed, dice = [] } = error instanceof Problem ? error.document : {};
    if (!needed) throw error;
    const faces = await askForDice(needed);
    if (!faces) return null;
    if (!faces.length) return withDice(encounter, { ...request, dice, physical_dice: [] });
    return withDice(encounter, { ...request, dice: [...dice, { by: needed.by, for: needed.for, faces }] });
  }
}

/**
 * If the connection drops it tries again: the idempotency key keeps the dice from being rolled twice.
 * @param {string} encounter
 * @param {Values} request
 * @param {string} key
 * @param {number[]} delays
 * @returns {Promise<Entry>}
 */
async function post(encounter, request, key, [delay, ...later]) {
  try {
    return await call("POST", `${encounterPath(encounter)}/actions`, request, { "Idempotency-Key": key });
  } catch (error) {
    if (!hasCode(error, "unreachable")) throw error;
    if (delay === undefined) throw new Problem(UNANSWERED);
    return wait(delay).then(() => post(encounter, request, key, later));
  }
}
