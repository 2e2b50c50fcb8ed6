/** What the Grab macro does for a creature with a seizing attack. */
import { grouped, membersOf } from "../groups.js";
import { refused } from "../refusal.js";
import { act, readByIds } from "./acting.js";

/**
 * Those who have a seizing attack use it, except to snatch an item. If the rules let none of them seize, they grab.
 * @param {Scene} scene
 * @param {Tussle.Order} order
 * @param {User} user
 */
export async function seizeOrGrab(scene, order, user) {
  const members = membersOf(order.action);
  const actors = members.map(({ actor }) => actor);
  const seizers = (await readByIds(scene, actors)).filter((each) => "seizing_attack" in each && each.seizing_attack);
  const seizes = (/** @type {Tussle.Action} */ { type, actor, item }) =>
    type === "grab" && !item && seizers.some(({ id }) => id === actor);
  if (!members.some(seizes)) return act(scene, order, user);
  const action = grouped(members.map((member) => (seizes(member) ? { ...member, type: "seize" } : member)));
  try {
    return await act(scene, { ...order, action }, user);
  } catch (error) {
    if (!refused(error, "no_free_limb", "too_big")) throw error;
    return act(scene, order, user);
  }
}
