/**
 * Resolves the wrestling when the combat tracker advances a round. The tab that advanced it does so, which puts any
 * question or failure on the screen of whoever acted.
 */
import { explain, ignoring, refusal, refused, reporting } from "../refusal.js";
import { send } from "../send.js";
import { inform, t, warn } from "../text.js";
import {
  dropRecord,
  hasWrestlers,
  hasWrestling,
  leadingCombat,
  openRecord,
  roundToEnd,
  scenesOf,
  stateOfRound,
} from "../world/combat-rounds.js";
import { playersFight, storedFight } from "../world/fight.js";
import { notify } from "../world/messages.js";

/** Each combat's round before its latest update. @type {Map<Combat, number>} */
const lastRound = new Map();

/** The combats whose round this very tab is changing. @type {WeakSet<Combat>} */
const advancing = new WeakSet();

/** Rounds are resolved in order, so a second Next Round waits for the first one's questions. */
let queue = Promise.resolve();

export function watchRounds() {
  for (const combat of game.combats) lastRound.set(combat, combat.round);
  Hooks.on("createCombat", (combat) => void lastRound.set(combat, combat.round));
  Hooks.on("preUpdateCombat", (combat, changes) => void ("round" in changes && advancing.add(combat)));
  Hooks.on("updateCombat", (combat, _changes, _options, userId) => onUpdate(combat, game.users.get(userId)));
  Hooks.on("deleteCombat", (combat) => void lastRound.delete(combat));
  if (game.users.activeGM?.isSelf) for (const scene of game.scenes) remindOfMissedRound(scene);
}

/**
 * A player advances the round by ending the last turn. The active referee then resolves it.
 * @param {Combat} combat
 * @param {User | undefined} user
 */
function onUpdate(combat, user) {
  const [from, to] = [lastRound.get(combat) ?? 0, combat.round];
  if (from === to || !user) return;
  lastRound.set(combat, to);
  const fromThisTab = advancing.delete(combat) && user.isSelf;
  if (to < from) return;
  for (const scene of scenesOf(combat)) {
    if (user.isGM ? fromThisTab : game.users.activeGM?.isSelf) {
      queue = queue.then(() => reporting(() => onAdvance(scene, combat, from, to, user)));
    } else if (fromThisTab && !game.users.activeGM && from > 0 && leadingCombat(scene) === combat) {
      if (hasWrestling(playersFight(scene))) warn(t("Round.missed_by_player", { round: to - 1 }));
    }
  }
}

/**
 * @param {Scene} scene
 * @param {Combat} combat
 * @param {number} from
 * @param {number} to
 * @param {User} user
 */
async function onAdvance(scene, combat, from, to, user) {
  const leading = leadingCombat(scene);
  if (from === 0 || leading !== combat) await dropRecord(scene, combat);
  if (!storedFight(scene)?.fighters.length) return;
  if (leading === combat) await openRecord(scene, combat, Math.max(from, 1));
  if (from === 0 || !leading) return;
  if (leading === combat) await resolveOrReport(scene, combat, from, to - 1, user);
  else if (hasWrestlers(combat, scene)) warn(t("Round.other_combat"));
}

/**
 * @param {Scene} scene
 * @param {Combat} combat
 * @param {number} from
 * @param {number} round The round that has ended.
 * @param {User} user
 */
async function resolveOrReport(scene, combat, from, round, user) {
  const fight = storedFight(scene);
  try {
    if (!(await resolve(scene, combat, round))) throw refusal("round_cancelled");
    if (round > from && hasWrestling(fight)) warn(t("Round.skipped"));
  } catch (error) {
    if (!hasWrestling(fight) || refused(error, "already_done", "no_fight")) return;
    warn(t("Round.missed", { round, reason: explain(error) }));
    if (!user.isGM && hasWrestling(playersFight(scene))) {
      await notify(user, t("Round.missed_by_player", { round }));
    }
  }
}

/**
 * @param {Scene} scene
 * @param {Combat} combat
 * @param {number} round
 * @returns {Promise<boolean>} False if a question was closed, or another module stopped it.
 */
async function resolve(scene, combat, round) {
  const fight = storedFight(scene);
  const state = fight && stateOfRound(scene, combat, round, fight);
  if (!(await finishPausedRound(scene))) return false;
  if (state === "reopened" && !fight?.paused && hasWrestling(fight)) inform(t("Round.resolved", { round }));
  return state !== "due" || send(scene, { type: "end_round" }, { combat: { id: combat.id ?? "", round } });
}

/**
 * @param {Scene} scene
 * @returns {Promise<boolean>} False if the referee closed a question, so that the round is still paused.
 */
export async function finishPausedRound(scene) {
  const fight = storedFight(scene);
  if (!fight?.paused) return true;
  return (await send(scene, { type: "end_round", round: fight.round }).catch(ignoring("wrong_round"))) ?? true;
}

/**
 * The tracker may have advanced with no referee online, or from a tab that closed before it could resolve the round.
 * @param {Scene} scene
 */
function remindOfMissedRound(scene) {
  const fight = storedFight(scene);
  const combat = hasWrestling(fight) && leadingCombat(scene);
  const round = fight && combat && roundToEnd(scene, combat, fight);
  if (round && round < combat.round) warn(t("Round.waiting", { round, scene: scene.name }));
}
