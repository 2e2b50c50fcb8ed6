/** A fight's summary. The public one is kept on the scene, where players' browsers read it with no key. */
import { fetchEncounter } from "../service/encounters.js";
import { canCall } from "../service/http.js";
import { t } from "../text.js";
import { actorOf, tokenOf } from "./ids.js";
import { isShown, LASTING } from "./statuses.js";

/** @typedef {{takenOff?: (id: string) => string[], hitPointsPath?: string}} SheetFacts */

/**
 * The summary on the scene, hidden tokens included. Foundry sends those to every browser in any case.
 * @param {Scene} scene
 * @returns {Tussle.Fight | null}
 */
export function storedFight(scene) {
  const fight = scene.getFlag("tussle", "fight");
  return fight ? { ...fight, fighters: fight.fighters.map(withLaterFields) } : null;
}

/**
 * Fills in what a summary stored by the first release lacks, until the referee's browser next publishes it.
 * @param {Tussle.Fighter} fighter
 * @returns {Tussle.Fighter}
 */
function withLaterFields(fighter) {
  if (fighter.shown) return fighter;
  const { wrestler, statuses, stuck } = fighter;
  return {
    ...fighter,
    wrestler: wrestler && { ...wrestler, choices: wrestler.choices ?? [], pin_choices: wrestler.pin_choices ?? [] },
    shown: statuses.filter((status) => LASTING.includes(status)),
    defeated: Boolean(stuck),
    hidden: false,
  };
}

/**
 * The summary that needs no key. On a player's page it has no hidden tokens.
 * @param {Scene} scene
 */
export function publicFight(scene) {
  return game.user.isGM ? storedFight(scene) : playersFight(scene);
}

/**
 * The summary as players see it. The token itself says whether it is hidden, so hiding works during an outage too.
 * @param {Scene} scene
 * @returns {Tussle.Fight | null}
 */
export function playersFight(scene) {
  const fight = storedFight(scene);
  const hidden = fight?.fighters.filter((fighter) => (tokenOf(scene, fighter.id) ?? fighter).hidden) ?? [];
  if (!fight || !hidden.length) return fight;
  const isSeen = (/** @type {string} */ id) => !hidden.some((fighter) => fighter.id === id);
  const unnamed = (/** @type {Tussle.Fighter} */ fighter) => {
    const foes = hidden.filter(({ id }) => fight.links.some((link) => joins(link, id) && joins(link, fighter.id)));
    const strip = (/** @type {string} */ text) =>
      foes.reduce((rest, { name }) => rest.replace(name, t("Unseen")), text);
    const follows = fighter.follows && isSeen(fighter.follows) ? fighter.follows : null;
    return { ...fighter, follows, notes: fighter.notes.map(strip), stuck: fighter.stuck && strip(fighter.stuck) };
  };
  return {
    ...fight,
    clinches: fight.clinches.map((ids) => ids.filter(isSeen)).filter((ids) => ids.length),
    links: fight.links.filter(({ from, to }) => isSeen(from) && isSeen(to)),
    fighters: fight.fighters.filter(({ id }) => isSeen(id)).map(unnamed),
  };
}

/**
 * @param {Tussle.Link} link
 * @param {string} id
 */
export function joins({ from, to }, id) {
  return from === id || to === id;
}

/**
 * As much of the fight as this user may know.
 * @param {Scene} scene
 */
export async function visibleFight(scene) {
  if (!canCall()) return publicFight(scene);
  const encounter = await fetchEncounter(scene);
  return encounter && summarise(scene, encounter, true);
}

/**
 * @param {Tussle.Fight | null} fight
 * @param {string | undefined} id
 */
export function fighterIn(fight, id) {
  return fight?.fighters.find((fighter) => fighter.id === id);
}

/**
 * The name of a fighter's foe, who is missing from the fight if this user may not see them.
 * @param {Tussle.Fight | null} fight
 * @param {string | undefined} id
 */
export function foeName(fight, id) {
  return fighterIn(fight, id)?.name ?? t("Unseen");
}

/**
 * The scenes whose fight includes this combatant.
 * @param {string} id
 * @returns {Scene[]}
 */
export function scenesWith(id) {
  return game.scenes.filter((scene) => Boolean(fighterIn(scene.getFlag("tussle", "fight") ?? null, id)));
}

/**
 * @param {Scene} scene
 * @param {string} id
 */
export function otherScenesWith(scene, id) {
  return scenesWith(id).filter((other) => other !== scene);
}

/**
 * The other scenes on which this combatant holds someone, or is held.
 * @param {Scene} scene
 * @param {string} id
 */
export function holdsElsewhere(scene, id) {
  return otherScenesWith(scene, id).filter((other) => isInHold(storedFight(other), id));
}

/**
 * Whether a combatant has someone or is had, in any way. A trap makes no link, and a snarer has no status.
 * @param {Tussle.Fight | null} fight
 * @param {string} id
 */
export function isInHold(fight, id) {
  const caught = fighterIn(fight, id)?.statuses.some((status) => !LASTING.includes(status));
  return Boolean(caught || fight?.links.some((link) => joins(link, id)));
}

/**
 * @param {Scene} scene
 * @param {Tussle.Encounter | null} encounter
 * @param {SheetFacts} [facts]
 */
export async function publishFight(scene, encounter, facts) {
  if (encounter) await scene.setFlag("tussle", "fight", summarise(scene, encounter, false, facts));
  else if (storedFight(scene)) await scene.unsetFlag("tussle", "fight");
}

/**
 * Removes every hold from the scene's summary, without the service.
 * @param {Scene} scene
 */
export async function publishNoHolds(scene) {
  const fight = storedFight(scene);
  if (!fight) return;
  const freed = { notes: [], meter: "free", stuck: null, follows: null, binding: null, wrestler: null };
  const lasting = (/** @type {string[]} */ statuses) => statuses.filter((status) => LASTING.includes(status));
  const fighters = fight.fighters.map((fighter) => {
    return { ...fighter, ...freed, statuses: lasting(fighter.statuses), shown: lasting(fighter.shown) };
  });
  await scene.setFlag("tussle", "fight", { ...fight, paused: false, clinches: [], links: [], fighters });
}

/**
 * Fighters are a list, not keyed by id: Foundry would split the dots in an id into nested objects.
 * @param {Scene} scene
 * @param {Tussle.Encounter} encounter
 * @param {boolean} secrets
 * @param {SheetFacts} [facts]
 * @returns {Tussle.Fight}
 */
function summarise(scene, encounter, secrets, { takenOff = () => [], hitPointsPath = "" } = {}) {
  const { revision, round, paused, clinches, links } = encounter;
  const fighters = Object.keys(encounter.tokens).map((id) => ({
    ...summariseFighter(scene, encounter, id, secrets),
    shown: iconsShown(actorOf(scene, id), encounter.tokens[id].statuses, takenOff(id)),
  }));
  const publicOdds = encounter.options.public_odds === true;
  const canUndo = Boolean(encounter.can_undo);
  return { revision, round, paused, canUndo, publicOdds, clinches, links, fighters, hitPointsPath };
}

/**
 * The statuses whose icons were really put on. Some game systems refuse them, which must not count as taking them off.
 * @param {Actor | undefined} actor
 * @param {string[]} statuses
 * @param {string[]} takenOff
 */
function iconsShown(actor, statuses, takenOff) {
  if (!actor || !game.settings.get("tussle", "icons")) return [];
  return statuses.filter((status) => isShown(actor, status) || takenOff.includes(status));
}

/**
 * @param {Scene} scene
 * @param {Tussle.Encounter} encounter
 * @param {string} id
 * @param {boolean} secrets
 * @returns {Omit<Tussle.Fighter, "shown">}
 */
function summariseFighter(scene, encounter, id, secrets) {
  const token = encounter.tokens[id];
  const numbers = secrets || !token.secret;
  const intents = secrets || actorOf(scene, id)?.hasPlayerOwner;
  return {
    id,
    name: secrets ? token.name : token.public_name,
    statuses: token.statuses,
    notes: token.statuses.map((status) => token.notes[status] ?? ""),
    meter: token.meter,
    stuck: token.stuck,
    follows: token.follows,
    hidden: Boolean(token.hidden),
    defeated: Boolean(encounter.combatants?.find((each) => each.id === id)?.defeated),
    dying: (token.rounds_to_live ?? Infinity) <= 1,
    binding: numbers ? (token.binding ?? null) : null,
    strength: numbers ? (token.strength ?? null) : null,
    wrestler: (intents && encounter.wrestlers[id]) || null,
  };
}
