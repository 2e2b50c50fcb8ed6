/** Messages among the referees' tabs. They hold secrets, so Foundry's server is told to pass them to referees only. */

export const CHANNEL = "module.tussle";

/**
 * @typedef {{path: string, method: string, headers: Record<string, string>, body?: string}} EngineRequest
 * @typedef {{status: number, text: string}} EngineAnswer
 * @typedef {object} Content
 * @property {"ping" | "running" | "stopped" | "claimed" | "request" | "answer"} kind
 * @property {string} [to] The one tab that the message is for.
 * @property {string} [id] Pairs an answer with its request.
 * @property {EngineRequest} [request]
 * @property {EngineAnswer | null} [answer]
 * @typedef {Content & {from: Tussle.Claim}} TabMessage
 */

/** @type {Set<(message: TabMessage) => void>} */
const listeners = new Set();

let tab = "";

/** @returns {Tussle.Claim} */
export function thisTab() {
  tab ||= foundry.utils.randomID();
  return { tab, user: game.user.id ?? "" };
}

/** @param {(message: TabMessage) => void} listener */
export function listenToTabs(listener) {
  listeners.add(listener);
  game.socket.on(
    CHANNEL,
    (/** @type {{engine?: Content & {tab: string}}} */ { engine }, /** @type {string} */ user) => {
      const own = thisTab().tab;
      if (!engine || !game.users.get(user)?.isGM || engine.tab === own || (engine.to ?? own) !== own) return;
      for (const each of [...listeners]) each({ ...engine, from: { tab: engine.tab, user } });
    },
  );
}

/** @param {Content} content */
export function tellTabs(content) {
  const recipients = game.users.filter((user) => user.isGM && user.active).map((user) => user.id);
  game.socket.emit(CHANNEL, { engine: { ...content, tab: thisTab().tab } }, { recipients });
}

/**
 * Sends a message, and waits for the first one that counts as its reply.
 * @param {Content} content
 * @param {(message: TabMessage) => boolean} isReply
 * @param {AbortSignal} signal
 * @returns {Promise<TabMessage | null>} Null once the signal aborts.
 */
export function askTabs(content, isReply, signal) {
  return new Promise((resolve) => {
    const finish = (/** @type {TabMessage | null} */ reply) => {
      listeners.delete(listener);
      resolve(reply);
    };
    const listener = (/** @type {TabMessage} */ message) => void (isReply(message) && finish(message));
    listeners.add(listener);
    signal.addEventListener("abort", () => finish(null), { once: true });
    tellTabs(content);
  });
}
