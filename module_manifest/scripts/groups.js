/** Makes one request of what several selected tokens do, or of what one does to several targets. */
import { refusal } from "./refusal.js";
import { idOf } from "./world/ids.js";

export const MOST_IN_GROUP = 50;

/**
 * @param {Tussle.Action[]} actions
 * @returns {Tussle.Action} A lone action stays as it is.
 */
export function grouped(actions) {
  if (actions.length > MOST_IN_GROUP) throw refusal("group_too_large", { count: actions.length, most: MOST_IN_GROUP });
  return actions.length === 1 ? actions[0] : { type: "group", actions };
}

/**
 * @param {Tussle.Action | undefined} action
 * @returns {Tussle.Action[]} A group's actions, or else the action itself.
 */
export function membersOf(action) {
  if (action?.type === "group" && Array.isArray(action.actions)) return action.actions;
  return action ? [action] : [];
}

/**
 * One token acts on every target. Each of several acts on the target that is nearest to it.
 * @param {TokenDocument[]} actors
 * @param {TokenDocument[]} targets
 * @returns {{actor: string, target: string}[]}
 */
export function pairUp(actors, targets) {
  if (actors.length === 1) return targets.map((target) => ({ actor: idOf(actors[0]), target: idOf(target) }));
  return actors.map((actor) => {
    const [nearest] = [...targets].sort((one, other) => distance(actor, one) - distance(actor, other));
    return { actor: idOf(actor), target: idOf(nearest) };
  });
}

/**
 * Between two tokens' centres.
 * @param {...TokenDocument} tokens
 */
function distance(...tokens) {
  const [from, to] = tokens.map((token) => {
    const { width, height } = token.getSize();
    return { x: token.x + width / 2, y: token.y + height / 2 };
  });
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/**
 * Has all these tokens do what was chosen for one of them.
 * @param {Tussle.Action} action
 * @param {TokenDocument[]} actors
 * @param {TokenDocument[]} targets
 * @returns {Tussle.Action[]}
 */
export function repeatFor(action, actors, targets) {
  if (targets.some((target) => idOf(target) === action.target)) {
    return pairUp(actors, targets).map((pair) => ({ ...action, ...pair }));
  }
  const onSelf = action.target === action.actor;
  const others = actors.map(idOf).filter((actor) => onSelf || actor !== action.target);
  return others.map((actor) => ({ ...action, actor, target: onSelf ? actor : action.target }));
}
