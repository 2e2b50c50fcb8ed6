/**
 * Sends an order to the referee's tab that holds the lease. Every browser receives the socket's messages, so they must
 * contain nothing secret.
 */
import { CHANNEL } from "./built-in/tabs.js";
import { isEngineStarting } from "./built-in/writer.js";
import { runOrder, takeCharge } from "./referee/job-queue.js";
import { explain, Refusal, refusal } from "./refusal.js";
import { isEngineInstalled } from "./service/host.js";
import { canCall } from "./service/http.js";
import { inform, t, warn } from "./text.js";

const RESEND = 1500;

/** Longer than a lease, so that another tab can take over from one that crashed. */
const PICKUP_TIMEOUT = 13_000;
const ANSWER_TIMEOUT = 60_000;

/** @typedef {{id: string, order?: Tussle.Order, taken?: boolean, unable?: Tussle.Refusal, answer?: Tussle.Answer}} Message */

/**
 * Callbacks for this tab's unanswered orders, by order id.
 * @type {Map<string, (note: Message) => void>}
 */
const listeners = new Map();

/**
 * The orders that a referee's tab has taken, which are not to be carried out again when resent.
 * @type {Set<string>}
 */
const taken = new Set();

export function listen() {
  game.socket.on(CHANNEL, (/** @type {Message} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (message.order && sender && game.user.isGM) serve(message.id, message.order, sender);
    if (message.order || !sender?.isGM) return;
    if (message.taken) taken.add(message.id);
    listeners.get(message.id)?.(message);
  });
}

/** @param {Message} message */
function emit(message) {
  game.socket.emit(CHANNEL, message);
}

/**
 * @param {Tussle.Order} order
 * @returns {Promise<Tussle.Answer>}
 */
export async function relay(order) {
  const id = foundry.utils.randomID();
  const deadline = Date.now() + PICKUP_TIMEOUT;
  /** @type {Message} */
  const received = { id };
  try {
    while (!received.taken && !received.answer) {
      if (received.unable) throw new Refusal(received.unable);
      if (Date.now() > deadline) throw refusal("no_answer");
      if (await canRunHere(id)) {
        if (isEngineStarting()) inform(t("Engine.starting"));
        return await runOrder(order);
      }
      emit({ id, order });
      await collectMessages(received, RESEND, () => Boolean(received.taken || received.answer));
    }
    await collectMessages(received, ANSWER_TIMEOUT, () => Boolean(received.answer));
  } finally {
    listeners.delete(id);
  }
  if (!received.answer) throw refusal("no_answer");
  if (received.answer.problem) throw new Refusal(received.answer.problem);
  return received.answer;
}

/**
 * Whether this tab should run the order itself. Throws if it is unpaired and no other referee is online.
 * @param {string} id
 */
async function canRunHere(id) {
  if (canCall()) return (await takeCharge()) && !taken.has(id);
  if (game.users.some((user) => user.isGM && user.active && !user.isSelf)) return false;
  if (!game.user.isGM) throw refusal("no_referee");
  throw refusal(isEngineInstalled() ? "unpaired" : "no_engine");
}

/**
 * Merges the messages about an order into `received`, and resolves when `enough` is true or the time is up. Later
 * messages are still merged.
 * @param {Message} received
 * @param {number} milliseconds
 * @param {() => boolean} enough
 */
function collectMessages(received, milliseconds, enough) {
  return new Promise((resolve) => {
    if (enough()) return resolve(null);
    setTimeout(resolve, milliseconds);
    listeners.set(received.id, (message) => Object.assign(received, message) && enough() && resolve(null));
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
  emit({ id, answer: await runOrder(order, sender).catch((error) => ({ problem: publicProblem(error, sender) })) });
}

/**
 * The problem to send back to the sender. Details not marked as public are shown only to the referee.
 * @param {unknown} error
 * @param {User} sender
 */
function publicProblem(error, sender) {
  const problem = error instanceof Refusal ? error.problem : null;
  const code = problem?.code ?? "unexpected";
  if (problem?.public_detail) return { code, detail: problem.public_detail };
  if (code !== "already_done") warn(t("Problem.on_behalf", { user: sender.name, detail: explain(error) }));
  return { code, detail: t("Problem.referee_told") };
}
