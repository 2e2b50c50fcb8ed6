/** Shows a wrestler's intent and, while the round is paused, whether their roll hit. */
import { act, takeMove } from "../acting.js";
import { button, chooser } from "../controls.js";
import { h } from "../dom.js";
import { choicesOf, labelled, named, signed } from "../format.js";
import { mayActFor, nameOf, state } from "../state.js";

/**
 * @param {Tussle.Encounter} fight
 * @param {string} who
 */
export function intentOf({ wrestlers, paused }, who) {
  if (!Object.hasOwn(wrestlers, who)) return null;
  const wrestler = wrestlers[who];
  const rolled = wrestler.hit === null ? "No roll" : wrestler.hit ? "Hit" : "Missed";
  return h(
    "div.intent.wrapping",
    {},
    paused && h("span.chip", { class: wrestler.hit && "good" }, rolled),
    mayActFor(who) ? choosers(who, wrestler) : `Intent: ${wording(wrestler.intent)} ${nameOf(wrestler.foe)}`,
    standingModifier(who, wrestler),
  );
}

/**
 * @param {string} who
 * @param {Tussle.Wrestler} wrestler
 */
function standingModifier(who, { foe, modifier }) {
  const clear = button("Clear", () => act({ type: "declare", actor: who, target: foe, modifier: 0 }), {
    class: "quiet",
    "aria-label": `Clear ${nameOf(who)}’s modifier`,
  });
  return Boolean(modifier) && h("span.chip.hurt", {}, `${signed(modifier ?? 0)} to hit each round`, clear);
}

/** @param {string} intent */
function wording(intent) {
  return named(state.catalogue.intents, intent)?.before_foe ?? intent;
}

/**
 * @param {string} who
 * @param {Tussle.Wrestler} wrestler
 */
function choosers(who, { foe, foes, intent, intents, distance, on_pin, can_cling }) {
  const name = nameOf(who);
  const declare = (/** @type {Tussle.Values} */ changes) =>
    takeMove({ type: "declare", actor: who, target: foe, ...changes });
  const distances = Array.from({ length: state.catalogue.max_throw + 1 }, (_, feet) => String(feet));
  const distanceLabel = (/** @type {string} */ feet) => (feet === "0" ? "down" : `${feet} ft away`);
  return [
    chooser(`${name}’s intent`, choicesOf(intents, wording), intent, (intent) => declare({ intent })),
    foes.length > 1
      ? chooser(`${name}’s foe`, choicesOf(foes, nameOf), foe, (target) => declare({ target }))
      : h("span", {}, nameOf(foe)),
    intent === "throw" &&
      chooser(`${name}’s throw`, choicesOf(distances, distanceLabel), String(distance), (feet) =>
        declare({ distance: Number(feet) }),
      ),
    can_cling &&
      chooser(`${name}’s choice on a pin`, labelled(state.catalogue.on_pin), on_pin, (on_pin) => declare({ on_pin })),
  ];
}
