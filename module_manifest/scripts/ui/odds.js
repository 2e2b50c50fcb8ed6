/** Odds, fetched when someone asks for them and never during an action. */
import { odds } from "../referee/orders.js";
import { relay } from "../relay.js";
import { pairing } from "../service/http.js";

/**
 * A paired referee calls the service directly, since a relayed answer would reach every browser.
 * @param {Scene} scene
 * @param {Tussle.Action} action
 */
export async function oddsOf(scene, action) {
  /** @type {Tussle.Order} */
  const order = { kind: "odds", scene: scene.id ?? "", action };
  return (await (pairing() ? odds(scene, order) : relay(order))).summary ?? "";
}

/** @param {Tussle.Fight | null} fight */
export function maySeeOdds(fight) {
  return Boolean(pairing() || fight?.publicOdds);
}
