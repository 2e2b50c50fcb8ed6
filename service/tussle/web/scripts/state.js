/** The page's state. Call `update` to change it and render the page again. */
import { recall, remember } from "./storage.js";

export const state = {
  key: "",
  me: /** @type {Tussle.Me | null} */ (null),
  /** Why nobody is signed in: "" when no key was given, and null until that is known. */
  signedOut: /** @type {string | null} */ (null),
  /** The service's statuses, intents and actions. It is fetched on signing in, before any view reads it. */
  catalogue: /** @type {Tussle.Catalogue} */ ({}),
  overlay: false,
  /** Why the service cannot be read, or "" when it can. */
  offline: "",
  notice: "",

  /** The encounter to show. While `following`, it is the one that was last played. */
  wanted: /** @type {string | null} */ (null),
  following: false,
  encounters: /** @type {Tussle.Summary[] | null} */ (null),
  fight: /** @type {Tussle.Encounter | null} */ (null),
  log: /** @type {Tussle.LogEntry[]} */ ([]),
  /** `log` holds the entries after this revision. */
  logStart: 0,

  picked: /** @type {Pair} */ ({ actor: null, target: null }),
  offers: /** @type {Tussle.Offer[]} */ ([]),
  offersFor: /** @type {Pair} */ ({ actor: null, target: null }),
  /** Extra fields for the next action only. */
  modifiers: /** @type {Tussle.Values} */ ({}),

  theme: recall("theme", "auto"),
  showChances: recall("showChances", false),
  showChart: recall("showChart", false),
  pause: recall("pause", false),
  blind: false,
  isMenuOpen: false,
  areRoundOptionsOpen: false,
  areRareMovesOpen: false,
};

let draw = () => {};

/** @param {() => void} listener */
export function onUpdate(listener) {
  draw = listener;
}

/** @param {Partial<typeof state>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  draw();
}

/**
 * @param {"theme" | "showChances" | "showChart" | "pause"} name
 * @param {string | boolean} value
 */
export function prefer(name, value) {
  remember(name, value);
  update({ [name]: value });
}

export function isReferee() {
  return state.me?.role === "referee";
}

/** @param {string | null | undefined} who */
export function mayActFor(who) {
  return isReferee() || Boolean(who && state.me?.combatants.includes(who));
}

export function maySeeOdds() {
  return isReferee() || Boolean(state.fight?.options.public_odds);
}

/** @param {string} who */
export function nameOf(who) {
  return state.fight?.tokens[who]?.name ?? who;
}

/**
 * The picked actor and target, if they are still in the encounter. A wrestler's target defaults to their foe.
 * @returns {Pair}
 */
export function pair(fight = state.fight) {
  const present = (/** @type {string | null} */ who) => (who && fight && Object.hasOwn(fight.tokens, who) ? who : null);
  const actor = present(state.picked.actor);
  return { actor, target: actor && (present(state.picked.target) ?? fight?.wrestlers[actor]?.foe ?? null) };
}
