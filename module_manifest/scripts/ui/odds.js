/** Odds, fetched when someone asks for them and never during an action. */
import { odds } from "../referee/orders.js";
import { relay } from "../relay.js";
import { canCall } from "../service/http.js";

/**
 * A referee's browser asks the host directly, since a relayed answer would reach every browser.
 * @param {Scene} scene
 * @param {Tussle.Action} action
 */
export async function oddsOf(scene, action) {
  /** @type {Tussle.Order} */
  const order = { kind: "odds", scene: scene.id ?? "", action };
  return (await (canCall() ? odds(scene, order) : relay(order))).summary ?? "";
}

/** @param {Tussle.Fight | null} fight */
export function maySeeOdds(fight) {
  return Boolean(canCall() || fight?.publicOdds);
}
