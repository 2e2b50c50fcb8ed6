/** What the picked combatant can do to his target. The service says what is legal; this only sorts it. */
import { act } from "../acting.js";
import { button, chooser, hint, panel, toggle } from "../controls.js";
import { confirmed } from "../dialogs/dialog.js";
import { h } from "../dom.js";
import { oddsOf } from "../odds.js";
import { isReferee, mayActFor, maySeeOdds, nameOf, pair, prefer, state, update } from "../state.js";
import { pickPair } from "../sync.js";
import { detailFields, withDetails } from "./details.js";

const CHANCY = ["grab", "attack", "maneuver", "break_free", "declare", "snare"];
const FOLDED = ["snare", "use_ability"];
/** @type {Record<string, string>} */
const HEADINGS = { declare: "Intent", maneuver: "Maneuver", snare: "Snare", use_ability: "Magic" };
const ORDER = ["Intent", "Act", "Maneuver", "Snare", "Magic"];
const AT_ROUNDS_END = "Press End round to roll for every wrestler.";
const PAUSED = "The rolls are made. Whoever hit may change what it does; then press Finish round.";

let isUnfolded = false;

/** @param {Fight} fight */
export function moves(fight) {
  const chances = toggle("Show chances", state.showChances, (isOn) => prefer("showChances", isOn));
  const plain = state.offers.filter(({ action }) => !FOLDED.includes(action.type));
  const rare = state.offers.filter(({ action }) => FOLDED.includes(action.type));
  const offers = h("div.offers", { "data-refocus": true }, groups(fight, plain), !plain.length && hint(whyNone(fight)));
  return panel(
    "moves",
    "Actions",
    maySeeOdds() && chances,
    pickers(fight),
    offers,
    rare.length > 0 && more(fight, rare),
  );
}

/** @param {Fight} fight */
function whyNone(fight) {
  const { actor, target } = pair();
  if (!actor) return "Pick who acts.";
  if (!mayActFor(actor)) return `You do not play ${nameOf(actor)}.`;
  if (state.offersFor.actor !== actor) return "…";
  if (fight.paused) return "The round is paused: only intents can change until it is finished.";
  if (!target) return "Pick a target.";
  return Object.values(fight.tokens[actor].notes).at(-1) ?? `${nameOf(actor)} can do nothing to ${nameOf(target)} now.`;
}

/** @param {Fight} fight */
function pickers(fight) {
  const { actor, target } = pair();
  /** @type {[string, string][]} */
  const everyone = Object.keys(fight.tokens).map((who) => [who, nameOf(who)]);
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
 * @param {Fight} fight
 * @param {Offer[]} offers
 */
function more(fight, offers) {
  const ontoggle = (/** @type {any} */ event) => {
    isUnfolded = event.target.open;
    update();
  };
  const isSet = Object.keys(state.details).length > 0;
  const summary = h("summary", {}, isReferee() ? "Snares, magic and modifiers" : "Snares, magic and more");
  if (isSet) summary.children.push(h("span.chip.hurt", {}, "set for the next action"));
  const content = isUnfolded && [h("div.offers", {}, groups(fight, offers)), detailFields()];
  return h("details.more", { open: isUnfolded, ontoggle }, summary, content);
}

/**
 * @param {Fight} fight
 * @param {Offer[]} offers
 */
function groups(fight, offers) {
  const heading = (/** @type {Offer} */ { action }) => HEADINGS[action.type] ?? "Act";
  return ORDER.filter((name) => offers.map(heading).includes(name)).map((name) => {
    const buttons = offers.filter((each) => heading(each) === name).map((each) => offer(fight, each));
    return h(
      "div.kind",
      { key: name, role: "group", "aria-label": name },
      h("h3", {}, name),
      h("div", {}, buttons),
      name === HEADINGS.declare && isReferee() && hint(fight.paused ? PAUSED : AT_ROUNDS_END),
    );
  });
}

/**
 * @param {Fight} fight
 * @param {Offer} offer
 */
function offer(fight, { label, action }) {
  const isStale = JSON.stringify(pair()) !== JSON.stringify(state.offersFor);
  return button([wording(label, action), chance(fight, action)], () => take(label, action), {
    key: JSON.stringify({ ...action, actor: null, target: null }),
    class: { grab: "primary", coup_de_grace: "grave" }[action.type],
    "aria-pressed": action.type === "declare" ? isDeclared(fight, action) : null,
    "aria-disabled": isStale,
  });
}

/**
 * The target is named just above, so only a screen reader is told him again.
 * @param {string} label
 * @param {Action} action
 */
function wording(label, { target = "" }) {
  const name = ` ${nameOf(target)}`;
  const short = label.endsWith(name) ? label.slice(0, -name.length).replace(/ (from|to|on|of)$/, "") : label;
  return h("span", {}, short, h("span.unseen", {}, label.slice(short.length)));
}

/**
 * @param {Fight} fight
 * @param {Action} action
 */
function isDeclared(fight, { actor = "", target, intent, on_pin, distance }) {
  const now = fight.wrestlers[actor];
  if (!now || now.foe !== target) return false;
  return on_pin ? now.on_pin === on_pin : now.intent === intent && (distance ?? now.distance) === now.distance;
}

/**
 * @param {Fight} fight
 * @param {Action} action
 */
function chance(fight, action) {
  const isRolled = CHANCY.includes(action.type) && action.intent !== "hold" && !action.on_pin;
  if (!(isRolled && state.showChances && maySeeOdds()) || fight.paused) return null;
  const { reply, refusal } = oddsOf("odds", { action: withDetails(action) }, action.type === "declare");
  return h("small", {}, reply?.summary.replace(/^[^:%]+: /, "") ?? refusal ?? "…");
}

/**
 * @param {string} label
 * @param {Action} action
 */
async function take(label, action) {
  if (action.type === "coup_de_grace" && !(await confirmed(`Kill ${nameOf(action.target ?? "")}?`, label))) return;
  if (await act(withDetails(action))) update({ details: {} });
}
