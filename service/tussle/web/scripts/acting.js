/** Sends actions in order and once each, and asks for physical dice where they are used. */
import { askForDice, physicalDice } from "./dialogs/dice.js";
import { call, encounterPath, hasCode, PAUSED, Problem, randomId, wait } from "./http.js";
import { spendModifiers, withModifiers } from "./modifiers.js";
import { isReferee, state, update } from "./state.js";
import { refresh } from "./sync.js";

const RETRY_MS = [300, 1000, 2000];
const UNANSWERED = {
  code: "unreachable",
  detail: "Tussle did not answer, so that may not have happened. Look at the cards before you press it again.",
};

/** @type {Map<string, Promise<Tussle.LogEntry | null>>} */
const pending = new Map();
/** @type {Set<string>} The moves that await a reply, without their modifiers. */
const pendingMoves = new Set();
/** @type {Promise<Tussle.LogEntry | null> | null} */
let lastUndo = null;

/**
 * A repeat of a pending request is not sent: it gets the pending request's result.
 * @param {Tussle.Action} action
 * @param {Tussle.Values} [extras] Other fields of the request.
 * @returns {Promise<Tussle.LogEntry | null>} Null if the referee cancelled the dice dialog.
 */
export function send(action, extras = {}, encounter = state.fight?.encounter ?? "") {
  const refereeFields = { visibility: state.blind ? "referee" : "public", physical_dice: physicalDice(encounter) };
  const request = { action, ...(isReferee() && refereeFields), ...extras };
  const name = JSON.stringify([encounter, request]);
  const afterPending = () => Promise.allSettled([...pending.values()]).then(() => withDice(encounter, request));
  const take = async () => {
    const taken = afterPending();
    // After Cancel nothing has changed, and the same button has to work again at once.
    if ((await taken.catch(() => true)) !== null) await refresh();
    return taken;
  };
  const sent = pending.get(name) ?? take().finally(() => pending.delete(name));
  pending.set(name, sent);
  return sent;
}

/**
 * Sends an action, and shows a refusal as a notice.
 * @param {Tussle.Action} action
 * @param {Tussle.Values} [extras] Other fields of the request.
 */
export function act(action, extras) {
  return withNotice(send(action, extras));
}

/**
 * Takes a combatant's action from any button, with the modifiers that are waiting for it. A refusal leaves them waiting.
 * @param {Tussle.Action} action
 */
export async function takeMove(action) {
  const name = JSON.stringify([state.fight?.encounter, action]);
  if (pendingMoves.has(name)) return;
  pendingMoves.add(name);
  const modified = withModifiers(action);
  const putBack = spendModifiers(action);
  if (!(await act(modified).finally(() => pendingMoves.delete(name)))) putBack();
}

/**
 * Adds creatures after the actions that are pending.
 * @param {string} encounter
 * @param {Tussle.Values} request
 */
export async function sendCreatures(encounter, request) {
  await Promise.allSettled([...pending.values()]);
  return post(`${encounterPath(encounter)}/combatants`, request, randomId(), RETRY_MS);
}

/** Takes back what the page says it will. Presses that come while one is under way each take back one more. */
export function undo() {
  // The service keeps it secret if what it takes back was. Otherwise players must learn that their card no longer counts.
  const takeBack = (/** @type {number | undefined} */ revision) =>
    act(state.fight?.undo?.action ?? { type: "undo" }, { if_revision: revision, visibility: "public" });
  const queued = lastUndo
    ? lastUndo.then((reply) => reply && takeBack(reply.revision))
    : takeBack(state.fight?.revision);
  lastUndo = queued;
  return queued.finally(() => {
    if (lastUndo === queued) lastUndo = null;
  });
}

/**
 * Explains at once, so that nobody fills in a form that the service would refuse.
 * @param {() => unknown} open
 */
export function unlessPaused(open) {
  return state.fight?.paused ? update({ notice: PAUSED }) : open();
}

/**
 * Shows a refusal as a notice, and resolves to null.
 * @template T
 * @param {Promise<T>} work
 */
export function withNotice(work) {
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

/**
 * @param {string} encounter
 * @param {Tussle.Values} request
 * @returns {Promise<Tussle.LogEntry | null>}
 */
async function withDice(encounter, request) {
  try {
    return await post(`${encounterPath(encounter)}/actions`, request, randomId(), RETRY_MS);
  } catch (error) {
    const { needed, dice = [], ...words } = error instanceof Problem ? error.document : {};
    if (!needed) throw error;
    const faces = await askForDice(needed, words);
    if (!faces) return null;
    if (!faces.length) return withDice(encounter, { ...request, dice, physical_dice: [] });
    return withDice(encounter, { ...request, dice: [...dice, { by: needed.by, for: needed.for, faces }] });
  }
}

/**
 * Retries if the connection drops. The idempotency key keeps the dice from being rolled twice.
 * @param {string} path
 * @param {Tussle.Values} request
 * @param {string} key
 * @param {number[]} delays
 * @returns {Promise<Tussle.LogEntry>}
 */
async function post(path, request, key, [delay, ...later]) {
  try {
    return await call("POST", path, request, { "Idempotency-Key": key });
  } catch (error) {
    if (!hasCode(error, "unreachable")) throw error;
    if (delay === undefined) throw new Problem(UNANSWERED);
    return wait(delay).then(() => post(path, request, key, later));
  }
}
