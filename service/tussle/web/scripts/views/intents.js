/** What a wrestler will try when the round ends, and how he rolled if the round is paused. */
import { act } from "../acting.js";
import { chooser } from "../controls.js";
import { h } from "../dom.js";
import { mayActFor, nameOf } from "../state.js";
import { title } from "../words.js";

/** @type {Record<string, string>} */
const INTENTS = { escape: "Escape from", break: "Break from", hold: "Hold on to" };
/** @type {[string, string][]} */
const DISTANCES = Array.from({ length: 11 }, (_, feet) => [String(feet), feet ? `${feet} ft away` : "down"]);
/** @type {[string, string][]} */
const ON_PIN = [
  ["trip", "then trip"],
  ["cling", "then cling"],
];

/**
 * @param {Fight} fight
 * @param {string} who
 */
export function intentOf({ wrestlers, paused }, who) {
  if (!Object.hasOwn(wrestlers, who)) return null;
  const wrestler = wrestlers[who];
  const rolled = wrestler.hit === null ? "No roll" : wrestler.hit ? "Hit" : "Missed";
  return h(
    "div.intent",
    {},
    paused && h("span.chip", { class: wrestler.hit && "good" }, rolled),
    mayActFor(who) ? choosers(who, wrestler) : `Intent: ${wording(wrestler.intent)} ${nameOf(wrestler.foe)}`,
  );
}

/** @param {string} intent */
function wording(intent) {
  return INTENTS[intent] ?? title(intent);
}

/**
 * @param {string} who
 * @param {Wrestler} wrestler
 */
function choosers(who, { foe, foes, intent, intents, distance, on_pin, can_cling }) {
  const name = nameOf(who);
  const declare = (/** @type {Values} */ changes) => act({ type: "declare", actor: who, target: foe, ...changes });
  return [
    chooser(`${name}’s intent`, labelled(intents, wording), intent, (intent) => declare({ intent })),
    foes.length > 1
      ? chooser(`${name}’s foe`, labelled(foes, nameOf), foe, (target) => declare({ target }))
      : h("span", {}, nameOf(foe)),
    intent === "throw" &&
      chooser(`${name}’s throw`, DISTANCES, String(distance), (feet) => declare({ distance: Number(feet) })),
    can_cling && chooser(`${name}’s choice on a pin`, ON_PIN, on_pin, (on_pin) => declare({ on_pin })),
  ];
}

/**
 * @param {string[]} values
 * @param {(value: string) => string} label
 * @returns {[string, string][]}
 */
function labelled(values, label) {
  return values.map((value) => [value, label(value)]);
}
