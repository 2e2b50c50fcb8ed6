/** Odds, fetched when someone asks for them and never during an action. */
import { odds } from "../referee/orders.js";
import { relay } from "../relay.js";
import { pairing } from "../service/http.js";

/**
 * A referee asks the service himself, since every browser would hear a relayed answer.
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
