/** The Actions panel: a button for each action that the service offers to the picked pair. */
import { endRound, takeMove } from "../acting.js";
import { button, chooser, hint, panel, toggle } from "../controls.js";
import { confirmed } from "../dialogs/dialog.js";
import { springTrap } from "../dialogs/snares.js";
import { h } from "../dom.js";
import { choicesOf, named } from "../format.js";
import { withModifiers } from "../modifiers.js";
import { oddsOf } from "../odds.js";
import { pairs } from "../several.js";
import { isReferee, mayActFor, maySeeOdds, nameOf, pair, prefer, state, update } from "../state.js";
import { pickPair } from "../sync.js";
import { advice } from "./advice.js";
import { modifierFields } from "./modifiers.js";
import { severalPickers } from "./several.js";

/** @param {Tussle.Encounter} fight */
export function moves(fight) {
  const chances = toggle("Show chances", state.showChances, (isOn) => prefer("showChances", isOn));
  const rare = state.offers.filter(({ group }) => named(state.catalogue.groups, group)?.folded);
  const plain = state.offers.filter((offer) => !rare.includes(offer));
  const offers = h(
    "div.offers.spaced",
    { "data-refocus": true },
    groups(fight, plain),
    !plain.length && hint(whyNone(fight)),
  );
  return panel(
    "moves",
    "Actions",
    maySeeOdds() && chances,
    pickers(fight),
    severalPickers(fight),
    advice(fight) && h("p.advice", {}, advice(fight)),
    offers,
    (isReferee() || state.offers.length > 0) && more(fight, rare),
  );
}

/** @param {Tussle.Encounter} fight */
function whyNone(fight) {
  const { actor, target } = pair();
  if (!actor) return "Pick who acts.";
  if (!mayActFor(actor)) return `You do not play ${nameOf(actor)}.`;
  if (state.offersFor[0]?.actor !== actor) return "…";
  if (fight.paused) return "The round is paused: only intents can change until it is finished.";
  if (!target) return "Pick a target.";
  return Object.values(fight.tokens[actor].notes).at(-1) ?? `${nameOf(actor)} can do nothing to ${nameOf(target)} now.`;
}

/** @param {Tussle.Encounter} fight */
function pickers(fight) {
  const { actor, target } = pair();
  const everyone = choicesOf(Object.keys(fight.tokens), nameOf);
  const others = everyone.filter(([who]) => who !== actor);
  const setActor = (/** @type {string} */ who) => pickPair({ actor: who, target: who === target ? actor : target });
  const swap = { "aria-label": "Swap actor and target", title: "Swap", "aria-disabled": !target };
  return h(
    "div.pickers",
    {},
    chooser("Actor", [["", "Who acts?"], ...everyone], actor ?? "", setActor),
    button("⇄", () => pickPair({ actor: target, target: actor }), swap),
    chooser("Target", [["", "On whom?"], ...others], target ?? "", (who) => pickPair({ actor, target: who })),
  );
}

/**
 * @param {Tussle.Encounter} fight
 * @param {JoinedOffer[]} offers
 */
function more(fight, offers) {
  const ontoggle = (/** @type {any} */ event) => update({ areRareMovesOpen: event.target.open });
  const summary = h("summary", {}, isReferee() ? "Snares, magic and modifiers" : "Snares, magic and more");
  const trap =
    isReferee() &&
    h(
      "div",
      {},
      button("Spring a trap…", () => springTrap(fight)),
    );
  const content = state.areRareMovesOpen && [h("div.offers.spaced", {}, groups(fight, offers)), trap, modifierFields()];
  return h("details.more", { open: state.areRareMovesOpen, ontoggle }, summary, content);
}

/**
 * @param {Tussle.Encounter} fight
 * @param {JoinedOffer[]} offers
 */
function groups(fight, offers) {
  return state.catalogue.groups.map(({ name, label }) => {
    const buttons = offers.filter(({ group }) => group === name).map((offer) => offerButton(fight, offer));
    const roll = name === "intent" && isReferee() && rollButton(fight);
    const props = { key: name, role: "group", "aria-label": label };
    return buttons.length > 0 && h("div.offer-group", props, h("h3", {}, label), h("div", {}, buttons), roll);
  });
}

/**
 * The bar's End round again, next to the intents for the eye and for the Tab key.
 * @param {Tussle.Encounter} fight
 */
function rollButton({ paused, round }) {
  const label = paused ? "Finish the round" : "End the round";
  return button(label, () => endRound(round), { class: "primary roll" });
}

/**
 * The target is named above the buttons, so the full label is for screen readers only.
 * @param {Tussle.Encounter} fight
 * @param {JoinedOffer} offer
 */
function offerButton(fight, offer) {
  const short = h("span", { "aria-hidden": true }, offer.short_label);
  const detail = chance(fight, offer) ?? (offer.help && h("small", { "aria-hidden": true }, offer.help));
  return button([short, h("span.screen-reader-only", {}, offer.label), detail], () => take(offer), {
    title: offer.help || null,
    key: offer.kind,
    class: offer.tone,
    "aria-pressed": offer.standing,
    "aria-disabled": JSON.stringify(pairs()) !== JSON.stringify(state.offersFor),
  });
}

/**
 * @param {Tussle.Encounter} fight
 * @param {Tussle.Offer} offer
 */
function chance(fight, { action, has_odds, group }) {
  if (!(has_odds && state.showChances && maySeeOdds()) || fight.paused) return null;
  const { reply, refusal } = oddsOf("odds", { action: withModifiers(action) }, group === "intent");
  return h("small", {}, reply?.short_summary ?? refusal ?? "…");
}

/** @param {JoinedOffer} offer */
async function take({ sent, label, confirm }) {
  if (confirm && !(await confirmed(confirm, label))) return;
  await takeMove(sent);
}
