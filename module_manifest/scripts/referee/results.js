/** Applies one action's result in Foundry, exactly once: its cards, damage and pushes, or their reversal. */
import { reporting } from "../refusal.js";
import { confirmKill } from "../ui/questions.js";
import { fetchSystem } from "../world/combatants.js";
import { hasWound, isLethal, undoWound, wound } from "../world/damage.js";
import { hitsOn } from "../world/damage-types.js";
import { actorOf, tokenOf } from "../world/ids.js";
import { markUndone, postCards } from "../world/messages.js";
import { push, undoPush } from "../world/pushes.js";

/**
 * Who asked for each action that this tab has sent and not yet shown.
 * @type {Map<string, string>}
 */
export const rollers = new Map();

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
  const [actor, token] = [actorOf(scene, id), tokenOf(scene, id)];
  if (actor) await undoWound(actor, action);
  if (token) await undoPush(token, action);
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
  const { damage, name } = reply.tokens[id];
  const actor = damage > 0 && game.settings.get("tussle", "damage") === "automatic" && actorOf(scene, id);
  if (!actor || hasWound(actor, reply.id)) return;
  const system = await fetchSystem();
  const hits = hitsOn(scene, reply, id);
  if (!isLethal(actor, damage, system, hits)) return wound(actor, reply.id, damage, system, hits);
  // Not awaited: play goes on while the question is open.
  confirmKill(name, damage).then((yes) => {
    if (yes) reporting(() => send({ kind: "damage", scene: scene.id ?? "", revision: reply.revision, target: id }));
  });
}
