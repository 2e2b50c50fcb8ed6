/** A fight's summary. The public one is kept on the scene, where players' browsers read it with no key. */
import { fetchEncounter } from "../service/encounters.js";
import { canCall } from "../service/http.js";
import { actorOf } from "./ids.js";
import { LASTING } from "./statuses.js";

/**
 * @param {Scene} scene
 * @returns {Tussle.Fight | null}
 */
export function publicFight(scene) {
  const fight = scene.getFlag("tussle", "fight");
  return fight ? { ...fight, fighters: fight.fighters.map(withChoices) } : null;
}

/**
 * A summary stored by the first release has no choices, until the referee's browser next publishes it.
 * @param {Tussle.Fighter} fighter
 */
function withChoices(fighter) {
  const { wrestler } = fighter;
  return !wrestler || wrestler.choices
    ? fighter
    : { ...fighter, wrestler: { ...wrestler, choices: [], pin_choices: [] } };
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
 * The scenes whose fight includes this combatant.
 * @param {string} id
 */
export function scenesWith(id) {
  return game.scenes.filter((scene) => Boolean(fighterIn(publicFight(scene), id)));
}

/**
 * @param {Scene} scene
 * @param {Tussle.Encounter | null} encounter
 */
export async function publishFight(scene, encounter) {
  if (encounter) await scene.setFlag("tussle", "fight", summarise(scene, encounter, false));
  else if (publicFight(scene)) await scene.unsetFlag("tussle", "fight");
}

/**
 * Removes every hold from the scene's summary, without the service.
 * @param {Scene} scene
 */
export async function publishNoHolds(scene) {
  const fight = publicFight(scene);
  if (!fight) return;
  const freed = { notes: [], meter: "free", stuck: null, follows: null, binding: null, wrestler: null };
  const fighters = fight.fighters.map((fighter) => {
    return { ...fighter, ...freed, statuses: fighter.statuses.filter((status) => LASTING.includes(status)) };
  });
  await scene.setFlag("tussle", "fight", { ...fight, paused: false, clinches: [], links: [], fighters });
}

/**
 * Fighters are a list, not keyed by id: Foundry would split the dots in an id into nested objects.
 * @param {Scene} scene
 * @param {Tussle.Encounter} encounter
 * @param {boolean} secrets
 * @returns {Tussle.Fight}
 */
function summarise(scene, encounter, secrets) {
  const { revision, round, paused, clinches, links } = encounter;
  const fighters = Object.keys(encounter.tokens).map((id) => summariseFighter(scene, encounter, id, secrets));
  const publicOdds = encounter.options.public_odds === true;
  return { revision, round, paused, canUndo: Boolean(encounter.can_undo), publicOdds, clinches, links, fighters };
}

/**
 * @param {Scene} scene
 * @param {Tussle.Encounter} encounter
 * @param {string} id
 * @param {boolean} secrets
 * @returns {Tussle.Fighter}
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
    dying: (token.rounds_to_live ?? Infinity) <= 1,
    binding: numbers ? (token.binding ?? null) : null,
    strength: numbers ? (token.strength ?? null) : null,
    wrestler: (intents && encounter.wrestlers[id]) || null,
  };
}
