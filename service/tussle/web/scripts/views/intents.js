/** What each wrestler will try when the round ends, and the choices of a paused round. */
import { act } from "../acting.js";
import { chooser, hint, panel } from "../controls.js";
import { h } from "../dom.js";
import { mayActFor, nameOf } from "../state.js";
import { title } from "../words.js";

/** @type {Record<string, string>} */
const INTENTS = { escape: "Escape from", break: "Break away from", hold: "Hold on to" };
/** @type {[string, string][]} */
const DISTANCES = Array.from({ length: 11 }, (_, feet) => [String(feet), feet ? `${feet} ft away` : "down"]);
/** @type {[string, string][]} */
const ON_PIN = [
  ["trip", "then trip"],
  ["cling", "then cling"],
];

/** @param {Fight} fight */
export function intents(fight) {
  const rows = Object.entries(fight.wrestlers).map(([who, wrestler]) => row(fight, who, wrestler));
  if (!rows.length) return null;
  const advice = fight.paused ? "Whoever hit may still choose what it does" : "Rolled when the round ends";
  return panel("intents", fight.paused ? "The dice are cast" : "Intents", hint(advice), h("ul", {}, rows));
}

/**
 * @param {Fight} fight
 * @param {string} who
 * @param {Wrestler} wrestler
 */
function row(fight, who, wrestler) {
  const rolled = wrestler.hit === null ? "no roll" : wrestler.hit ? "hit" : "missed";
  return h(
    "li",
    { key: who },
    h("strong", {}, nameOf(who)),
    h("div.row", {}, mayActFor(who) ? choosers(who, wrestler) : `${wording(wrestler.intent)} ${nameOf(wrestler.foe)}`),
    fight.paused && h("span.chip", { class: wrestler.hit && "good" }, rolled),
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
