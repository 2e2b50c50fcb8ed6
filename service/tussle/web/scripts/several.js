/** Several actors against one target, or one actor against several targets. Their actions go as one group. */
import { mayActFor, pair, state } from "./state.js";

export const MOST_IN_A_GROUP = 50;

/**
 * Everyone who is picked for a part, with the one in the pair first.
 * @param {Part} part
 * @returns {string[]}
 */
export function pickedFor(part, fight = state.fight) {
  const picked = pair(fight);
  const first = picked[part];
  if (!fight || !first) return [];
  const others = state.several[0] === first ? state.several : [];
  const isExtra = (/** @type {string} */ who) =>
    Object.hasOwn(fight.tokens, who) && who !== picked.actor && who !== picked.target;
  return [first, ...others.filter(isExtra)].slice(0, MOST_IN_A_GROUP);
}

/** @returns {Pair[]} Each actor with each target. */
export function pairs(fight = state.fight) {
  const targets = pickedFor("target", fight);
  return pickedFor("actor", fight).flatMap((actor) =>
    (targets.length ? targets : [null]).map((target) => ({ actor, target })),
  );
}

/**
 * Those who could share a part with the one who has it.
 * @param {Tussle.Encounter} fight
 * @param {Part} part
 */
export function candidates(fight, part) {
  const opposite = pair()[part === "actor" ? "target" : "actor"];
  return Object.keys(fight.tokens).filter((who) => who !== opposite && (part === "target" || mayActFor(who)));
}

/**
 * Turns "Kobold 7" into "Kobold".
 * @param {string} name
 */
export function withoutNumber(name) {
  return name.replace(/ \d+$/, "");
}

/**
 * Joins the pairs' offers, so that one button takes an action for every pair that may take it.
 * @param {Tussle.Offer[]} offers
 * @returns {JoinedOffer[]}
 */
export function joinOffers(offers) {
  /** @type {Map<string, Map<string, Tussle.Offer>>} */
  const alike = new Map();
  for (const offer of offers) {
    const kind = kindOf(offer.action);
    alike.set(kind, (alike.get(kind) ?? new Map()).set(JSON.stringify(offer.action), offer));
  }
  return [...alike].map(([kind, each]) => ({ ...joined([...each.values()]), kind }));
}

/** @param {Tussle.Action} action */
function kindOf(action) {
  const whom = action.target === action.actor ? "self" : null;
  return JSON.stringify({ ...action, actor: null, target: whom });
}

/** @param {Tussle.Offer[]} offers */
function joined(offers) {
  const [first] = offers;
  if (offers.length === 1) return { ...first, sent: first.action };
  const times = `×${offers.length}`;
  const isOneTarget = offers.every(({ action }) => action.target === first.action.target);
  const label = `${isOneTarget ? first.label : first.short_label} ${times}`;
  return {
    ...first,
    sent: { type: "group", actions: offers.map(({ action }) => action) },
    label,
    short_label: `${first.short_label} ${times}`,
    has_odds: false,
    standing: first.standing && offers.every(({ standing }) => standing),
    confirm: first.confirm && (isOneTarget ? first.confirm : `${label}?`),
  };
}
