/**
 * Gets an order to the referee's browser that holds the lease. Every browser hears the socket, so it carries only
 * intentions and answers that anyone may read.
 */
import { fulfil, takeCharge } from "./referee/job-queue.js";
import { explain, Refusal, refusal } from "./refusal.js";
import { pairing } from "./service/http.js";
import { t, warn } from "./text.js";

const CHANNEL = "module.tussle";
const RESEND = 1500;

/** Outlasts the lease of a tab that crashed. */
const PATIENCE = 13_000;
const LONGEST_JOB = 60_000;

/** @typedef {{id: string, order?: Tussle.Order, taken?: boolean, unable?: Tussle.Problem, answer?: Tussle.Answer}} Note */

/**
 * This browser's orders that await word.
 * @type {Map<string, (note: Note) => void>}
 */
const listeners = new Map();

/**
 * The orders that a referee's tab has taken, which are not to be carried out again when resent.
 * @type {Set<string>}
 */
const taken = new Set();

export function listen() {
  game.socket.on(CHANNEL, (/** @type {Note} */ note, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (note.order && sender && game.user.isGM) serve(note.id, note.order, sender);
    if (note.order || !sender?.isGM) return;
    if (note.taken) taken.add(note.id);
    listeners.get(note.id)?.(note);
  });
}

/** @param {Note} note */
function emit(note) {
  game.socket.emit(CHANNEL, note);
}

/**
 * @param {Tussle.Order} order
 * @returns {Promise<Tussle.Answer>}
 */
export async function relay(order) {
  const id = foundry.utils.randomID();
  const deadline = Date.now() + PATIENCE;
  /** @type {Note} */
  const heard = { id };
  try {
    while (!heard.taken && !heard.answer) {
      if (heard.unable) throw new Refusal(heard.unable);
      if (Date.now() > deadline) throw refusal("no_answer");
      if (await canFulfil(id)) return await fulfil(order);
      emit({ id, order });
      await hear(heard, RESEND, () => Boolean(heard.taken || heard.answer));
    }
    await hear(heard, LONGEST_JOB, () => Boolean(heard.answer));
  } finally {
    listeners.delete(id);
  }
  if (!heard.answer) throw refusal("no_answer");
  if (heard.answer.problem) throw new Refusal(heard.answer.problem);
  return heard.answer;
}

/**
 * Whether this tab does the work itself. Throws where nobody else could.
 * @param {string} id
 */
async function canFulfil(id) {
  if (pairing()) return (await takeCharge()) && !taken.has(id);
  if (game.users.some((user) => user.isGM && user.active && !user.isSelf)) return false;
  throw refusal(game.user.isGM ? "unpaired" : "no_referee");
}

/**
 * Gathers notes about an order until they are enough, or the time is up. They go on being gathered afterwards.
 * @param {Note} heard
 * @param {number} milliseconds
 * @param {() => boolean} enough
 */
function hear(heard, milliseconds, enough) {
  return new Promise((resolve) => {
    if (enough()) return resolve(null);
    setTimeout(resolve, milliseconds);
    listeners.set(heard.id, (note) => Object.assign(heard, note) && enough() && resolve(null));
  });
}

/**
 * "Unable" is not final, as another referee's browser may yet take the order.
 * @param {string} id
 * @param {Tussle.Order} order
 * @param {User} sender
 */
async function serve(id, order, sender) {
  const unable = () => emit({ id, unable: refusal("referee_offline").problem });
  if (!(await takeCharge().catch(unable)) || taken.has(id)) return;
  taken.add(id);
  emit({ id, taken: true });
  emit({ id, answer: await fulfil(order, sender).catch((error) => ({ problem: inPublic(error, sender) })) });
}

/**
 * What the service has not marked as public is shown to the referee alone.
 * @param {unknown} error
 * @param {User} sender
 */
function inPublic(error, sender) {
  const problem = error instanceof Refusal ? error.problem : null;
  const code = problem?.code ?? "unexpected";
  if (problem?.public_detail) return { code, detail: problem.public_detail };
  if (code !== "already_done") warn(t("Problem.on_behalf", { user: sender.name, detail: explain(error) }));
  return { code, detail: t("Problem.referee_told") };
}
