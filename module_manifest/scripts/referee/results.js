/** Applies one action's result in Foundry, exactly once: its cards, damage and pushes, or their reversal. */
import { reporting } from "../refusal.js";
import { confirmKill } from "../ui/questions.js";
import { fetchSystem } from "../world/combatants.js";
import { hasWound, isLethal, undoWound, wound } from "../world/damage.js";
import { hitsOn } from "../world/damage-types.js";
import { actorOf, tokenOf, tokensOf } from "../world/ids.js";
import { markUndone, postCards } from "../world/messages.js";
import { push, undoPush } from "../world/pushes.js";

/**
 * Who asked for each action that this tab has sent and not yet shown.
 * @type {Map<string, string>}
 */
export const rollers = new Map();

/**
 * The killing blows of each action that a referee is waiting for. That referee confirms them, in their own browser.
 * @type {Map<string, Tussle.Blow[]>}
 */
const awaitedBlows = new Map();

/** @param {string} id An action that a referee has sent. */
export function awaitBlows(id) {
  awaitedBlows.set(id, []);
}

/**
 * Adds an action's killing blows to its answer, once its result has been shown.
 * @param {Tussle.Answer} answer
 * @returns {Tussle.Answer}
 */
export function withBlows({ result = "", ...answer }) {
  const blows = awaitedBlows.get(result);
  awaitedBlows.delete(result);
  return { ...answer, blows };
}

/**
 * Asks whether to apply lethal damage. Play goes on while the question is open.
 * @param {Scene} scene
 * @param {Tussle.Blow} blow
 * @param {Send} send
 */
export function offerBlow(scene, { target, amount, revision }, send) {
  reporting(async () => {
    const name = tokenOf(scene, target)?.name ?? actorOf(scene, target)?.name ?? "";
    if (await confirmKill(name, amount)) await send({ kind: "damage", scene: scene.id ?? "", revision, target });
  });
}

/** @typedef {(order: Tussle.Order) => unknown} Send */

/**
 * A step that fails is reported and skipped, so that one faulty actor cannot block later results.
 * @param {Scene} scene
 * @param {Tussle.Reply} reply
 * @param {Send} send Sends the order for lethal damage, once the referee has confirmed it.
 */
export async function showResult(scene, reply, send) {
  await reporting(() => postCards(scene, reply, rollers.get(reply.id)));
  rollers.delete(reply.id);
  const undone = reply.undoes_id;
  if (undone) await reporting(() => markUndone(undone));
  for (const id of Object.keys(reply.tokens)) {
    await reporting(() => (undone ? undoEffects(scene, id, undone) : throwToken(scene, id, reply)));
    await reporting(() => dealDamage(scene, id, reply, send));
  }
}

/**
 * @param {Scene} scene
 * @param {string} id
 * @param {string} action
 */
async function undoEffects(scene, id, action) {
  const actor = actorOf(scene, id);
  if (actor) await undoWound(actor, action);
  for (const token of tokensOf(scene, id)) await undoPush(token, action);
}

/**
 * @param {Scene} scene
 * @param {string} id
 * @param {Tussle.Reply} reply
 */
async function throwToken(scene, id, reply) {
  const { pushed, pushed_by } = reply.tokens[id];
  if (!pushed || !game.settings.get("tussle", "push")) return;
  const [token, thrower] = [tokenOf(scene, id), tokenOf(scene, pushed_by)];
  const fighters = Object.entries(reply.tokens).map(([each, { follows }]) => ({ id: each, follows }));
  if (token && thrower) await push(scene, token, thrower, reply.id, pushed, fighters);
}

/**
 * @param {Scene} scene
 * @param {string} id
 * @param {Tussle.Reply} reply
 * @param {Send} send
 */
async function dealDamage(scene, id, reply, send) {
  const { damage } = reply.tokens[id];
  const actor = damage > 0 && game.settings.get("tussle", "damage") === "automatic" && actorOf(scene, id);
  if (!actor || hasWound(actor, reply.id)) return;
  const system = await fetchSystem();
  const hits = hitsOn(scene, reply, id);
  if (!isLethal(actor, damage, system, hits)) return wound(actor, reply.id, damage, system, hits);
  const blow = { target: id, amount: damage, revision: reply.revision };
  const awaited = awaitedBlows.get(reply.id);
  if (awaited) awaited.push(blow);
  else offerBlow(scene, blow, send);
}
