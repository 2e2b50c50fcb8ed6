/** The page's state. Call `update` to change it and render the page again. */
import { recall, remember } from "./storage.js";

export const state = {
  key: "",
  me: /** @type {Tussle.Me | null} */ (null),
  /** Why nobody is signed in: "" when no key was given, and null until that is known. */
  signedOut: /** @type {string | null} */ (null),
  /** The service's statuses, intents and actions. It is fetched on signing in, before any view reads it. */
  catalogue: /** @type {Tussle.Catalogue} */ ({}),
  /** The label and type of each option, for the referee. */
  optionKinds: /** @type {Tussle.Option[]} */ ([]),
  isPlayersLink: false,
  overlay: false,
  /** Why the service cannot be read, or "" when it can. */
  offline: "",
  notice: "",

  /** How the campaign stood when the page last loaded its encounter. */
  campaign: /** @type {Tussle.Campaign | null} */ (null),
  webhooks: /** @type {Tussle.Webhook[]} */ ([]),
  /** The encounter to show. While `following`, it is the one that the service says players see. */
  wanted: /** @type {string | null} */ (null),
  following: false,
  encounters: /** @type {Tussle.Summary[] | null} */ (null),
  fight: /** @type {Tussle.Encounter | null} */ (null),
  log: /** @type {Tussle.LogEntry[]} */ ([]),
  /** `log` holds the entries after this revision. */
  logStart: 0,

  picked: /** @type {Pair} */ ({ actor: null, target: null }),
  /** The actor or the target, and then those who share that part. */
  several: /** @type {string[]} */ ([]),
  offers: /** @type {JoinedOffer[]} */ ([]),
  offersFor: /** @type {Pair[]} */ ([]),
  offersRuleSet: false,

  theme: recall("theme", "auto"),
  showChances: recall("showChances", false),
  showChart: recall("showChart", false),
  pause: recall("pause", false),
  blind: recall("blind", false),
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
 * @param {"theme" | "showChances" | "showChart" | "pause" | "blind"} name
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

/** The combatants in the encounter for whom a player's link acts. */
export function ownCombatants(fight = state.fight) {
  return Object.keys(fight?.tokens ?? {}).filter((who) => state.me?.combatants.includes(who));
}

/**
 * Combatants who share a name are numbered, in the list's order.
 * @param {string} who
 */
export function nameOf(who) {
  const tokens = state.fight?.tokens ?? {};
  if (!Object.hasOwn(tokens, who)) return "someone";
  const { name } = tokens[who];
  const namesakes = Object.keys(tokens).filter((each) => tokens[each].name === name);
  return namesakes.length > 1 ? `${name} (${namesakes.indexOf(who) + 1})` : name;
}

/**
 * A combatant's entry with armour class and THAC0 in the form in which they were given.
 * @param {Tussle.StoredCombatant} entry
 * @returns {Tussle.StoredCombatant}
 */
export function asEntered(entry) {
  const { descending_armor_class, thac0 } = state.fight?.descending?.[entry.id] ?? {};
  return {
    ...entry,
    ...(descending_armor_class !== undefined && { descending_armor_class, armor_class: undefined }),
    ...(thac0 !== undefined && { thac0, attack_bonus: undefined }),
  };
}

/** @param {Tussle.StoredCombatant} entry */
export function isDefeated({ defeated, hit_points }) {
  return defeated === true || Number(hit_points ?? 1) <= 0;
}

/**
 * The picked actor and target, if they are still in the encounter. A wrestler's target defaults to their foe.
 * A player starts with their own combatant, against the first monster.
 * @returns {Pair}
 */
export function pair(fight = state.fight) {
  if (!fight) return { actor: null, target: null };
  const present = (/** @type {string | null} */ who) => (who && Object.hasOwn(fight.tokens, who) ? who : null);
  const own = ownCombatants(fight);
  const actor = present(state.picked.actor) ?? own[0] ?? null;
  if (!actor) return { actor, target: null };
  const others = own.length ? Object.keys(fight.tokens).filter((who) => who !== actor && !own.includes(who)) : [];
  const likely = others.find((who) => fight.tokens[who].secret) ?? others.at(-1) ?? null;
  return { actor, target: present(state.picked.target) ?? fight.wrestlers[actor]?.foe ?? likely };
}
