/** One line on what to do next, for the picked pair. */
import { isReferee, nameOf, pair, state } from "../state.js";

/** @param {Tussle.Encounter} fight */
export function advice(fight) {
  const { actor, target } = pair();
  if (!actor || !target) return "";
  const offered = (/** @type {Tussle.Values} */ fields) =>
    state.offers.find(({ action }) => Object.entries(fields).every(([name, value]) => action[name] === value));
  const foe = nameOf(target);
  const has = (/** @type {string} */ who, /** @type {string} */ status) => fight.tokens[who].statuses.includes(status);
  if (offered({ type: "seize" })) return "Seize rolls to hit. If the hit is rolled already, press Seize after a hit.";
  if (offered({ type: "carry" })) return `${foe} is helpless, and can be carried off.`;
  if (offered({ type: "free", target }) && (has(target, "seized") || has(target, "snared")))
    return `${foe} is caught. Pull free takes Binding off, and ${foe} is loose when none is left.`;
  if (fight.tokens[target].by.seized?.includes(actor)) return `${foe} is seized, and struggles as each round ends.`;
  if (has(actor, "seized") && !Object.hasOwn(fight.wrestlers, actor))
    return `${nameOf(actor)} is seized, and rolls to escape as each round ends. A friend can help, with Pull free.`;
  if (offered({ type: "grab" })) return `To pin ${foe}, start with Grab. Throw and Harm appear once ${foe} is pinned.`;
  if (!offered({ type: "declare" })) return "";
  const roll = isReferee() ? ", and end the round to roll for it." : ". You roll when the referee ends the round.";
  if (fight.paused) {
    const finish = isReferee() ? "finish the round" : "the referee finishes the round";
    return `The rolls are made. Whoever hit may change what it does, and then ${finish}.`;
  }
  if (offered({ intent: "throw" })) return `${foe} is pinned. Choose Throw or Harm${roll}`;
  if (fight.tokens[actor].statuses.includes("pinned")) return `Choose Escape or Break away${roll}`;
  const { strength } = fight.tokens[target];
  const result = offered({ on_pin: "trip" }) ? "is too large to pin, but can be tripped or clung to" : "is pinned";
  return `Choose an intent${roll} ${foe} ${result} once Binding passes ${strength ?? "Strength"}.`;
}
