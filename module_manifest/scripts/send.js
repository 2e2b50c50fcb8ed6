/**
 * Sends an action from this tab: adds the roll mode, asks for confirmation and physical dice, and ignores double
 * clicks.
 */
import { actionKind } from "./lookup.js";
import { offerBlow } from "./referee/results.js";
import { refusal } from "./refusal.js";
import { relay } from "./relay.js";
import { chosenTokens } from "./selection.js";
import { inform, t } from "./text.js";
import { askDice, askFate, confirm } from "./ui/questions.js";
import { fighterIn, publicFight } from "./world/fight.js";
import { actorOf, tokenOf } from "./world/ids.js";
import { visibility } from "./world/versions.js";

const DOUBLE_CLICK = 500;

/**
 * Maps each click to the time until which a repeat is ignored.
 * @type {Map<string, number>}
 */
const busyUntil = new Map();

/**
 * @param {Scene} scene
 * @param {Tussle.Action} action
 * @param {Partial<Tussle.Order>} [extra]
 * @returns {Promise<boolean>} Whether the action was taken. Rejects if it was refused.
 */
export async function send(scene, action, extra = {}) {
  if (!Hooks.call("tussle.preAction", action, scene)) return false;
  if (!(await confirmAction(scene, action))) return false;
  if (action.type === "end_round" && !(await confirmDeaths(scene))) return false;
  /** @type {Tussle.Order} */
  const order = {
    kind: "act",
    scene: scene.id ?? "",
    action,
    visibility: visibility(),
    tokens: chosenTokens(),
    ...extra,
  };
  let answer = await relay(order);
  while (answer.needed) {
    const typed = await askDice(tokenOf(scene, answer.needed.by)?.name ?? "", answer.needed);
    if (!typed) return false;
    answer = await relay({ ...order, resume: { ticket: answer.ticket ?? "", faces: typed.faces } });
  }
  if (answer.blind && !game.user.isGM) inform(t(order.visibility === "referee" ? "Notice.blind" : "Notice.unseen"));
  for (const blow of answer.blows ?? []) offerBlow(scene, blow, relay);
  return true;
}

/**
 * Asks the catalogue's question for this type of action, if it has one.
 * @param {Scene} scene
 * @param {Tussle.Action} action
 */
function confirmAction(scene, { type, target }) {
  const kind = actionKind(type);
  if (!kind?.confirm) return true;
  const known = game.user.isGM ? (tokenOf(scene, target)?.name ?? actorOf(scene, target)?.name) : null;
  const name = known ?? fighterIn(publicFight(scene), target)?.name ?? t("Kill.unnamed");
  const question = kind.confirm.replace("{target}", () => name);
  return confirm(kind.label, question, kind.label);
}

/**
 * Asks whether each dying combatant gets aid. This comes before the roll, because a paused round refuses changes.
 * @param {Scene} scene
 */
async function confirmDeaths(scene) {
  const fight = publicFight(scene);
  for (const { id, name } of fight?.fighters.filter(({ dying }) => dying && !fight.paused) ?? []) {
    const fate = await askFate(tokenOf(scene, id)?.name ?? name);
    if (!fate) return false;
    if (fate === "aided") await send(scene, { type: "adjust", target: id, remove: ["suffocating"] });
  }
  return true;
}

/**
 * Runs work unless the same is under way or was started a moment ago.
 * @template T
 * @param {unknown} what Tells one click from another.
 * @param {() => T | Promise<T>} work
 * @returns {Promise<T | false>}
 */
export async function oncePerClick(what, work) {
  const key = JSON.stringify(what);
  const start = Date.now();
  if (start < (busyUntil.get(key) ?? 0)) return false;
  busyUntil.set(key, Infinity);
  try {
    return await work();
  } finally {
    busyUntil.set(key, start + DOUBLE_CLICK);
  }
}

export function requireReferee() {
  if (!game.user.isGM) throw refusal("referee_only");
}
