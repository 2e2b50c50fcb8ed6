/** All that the page shows. Whoever changes it calls `update`, which draws the page again. */
import { recall, remember } from "./memory.js";

export const state = {
  key: "",
  me: /** @type {Me | null} */ (null),
  /** Why nobody is signed in: "" when no key was given, and null until that is known. */
  signedOut: /** @type {string | null} */ (null),
  overlay: false,
  /** Why the page cannot keep up, while it cannot. */
  offline: "",
  notice: "",

  /** The encounter to show. While `following`, it is the one that was last played. */
  wanted: /** @type {string | null} */ (null),
  following: false,
  encounters: /** @type {Summary[] | null} */ (null),
  fight: /** @type {Fight | null} */ (null),
  log: /** @type {Entry[]} */ ([]),
  /** The log holds what came after this revision. */
  logStart: 0,

  picked: /** @type {Pair} */ ({ actor: null, target: null }),
  offers: /** @type {Offer[]} */ ([]),
  offersFor: /** @type {Pair} */ ({ actor: null, target: null }),
  /** Modifiers and the like, for the next action only. */
  details: /** @type {Values} */ ({}),

  theme: recall("theme", "auto"),
  showChances: recall("showChances", false),
  showChart: recall("showChart", false),
  pause: recall("pause", false),
  blind: false,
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
 * Those picked who are still there. Until a target is picked, a wrestler's is his foe.
 * @returns {Pair}
 */
export function pair(fight = state.fight) {
  const present = (/** @type {string | null} */ who) => (who && fight && Object.hasOwn(fight.tokens, who) ? who : null);
  const actor = present(state.picked.actor);
  return { actor, target: actor && (present(state.picked.target) ?? fight?.wrestlers[actor]?.foe ?? null) };
}
