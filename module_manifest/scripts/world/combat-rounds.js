/**
 * Which rounds of the combat tracker have resolved a scene's wrestling. The record is the scene's "rounds" flag.
 *
 * Before a combat round is rolled, the record notes which round of the fight it ends. The combat round counts as
 * resolved while the fight is past that round. An undo or a failed request therefore reopens it with no further write.
 */
import { refusal } from "../refusal.js";
import { storedFight } from "./fight.js";
import { idOf } from "./ids.js";

const ENTRIES_KEPT = 50;

/** Everyone in a grip, restraint, snare or seizure has one of the first two. */
const RESOLVED_EACH_ROUND = ["grappling", "held", "suffocating"];

/** @typedef {{round: number, paused: boolean, revision: number}} Progress */

/**
 * A combat need not be tied to a scene, so its combatants' scenes count too.
 * @param {Combat} combat
 * @returns {Scene[]}
 */
export function scenesOf(combat) {
  const ids = new Set([combat.scene?.id, ...combat.combatants.map((combatant) => combatant.sceneId)]);
  return game.scenes.filter((scene) => ids.has(scene.id));
}

/**
 * Whether the end of a round would do anything that the table would notice.
 * @param {Tussle.Fight | null} fight
 */
export function hasWrestling(fight) {
  return wrestlersIn(fight).size > 0;
}

/** @param {Tussle.Fight | null} fight */
function wrestlersIn(fight) {
  const busy = fight?.fighters.filter(({ statuses }) =>
    statuses.some((status) => RESOLVED_EACH_ROUND.includes(status)),
  );
  return new Set(busy?.map(({ id }) => id));
}

/**
 * @param {Combat} combat
 * @param {Scene} scene
 * @param {Set<string>} ids
 */
function countIn(combat, scene, ids) {
  return combat.combatants.filter(({ token }) => token?.parent === scene && ids.has(idOf(token))).length;
}

/**
 * @param {Combat} combat
 * @param {Scene} scene
 */
export function hasWrestlers(combat, scene) {
  return countIn(combat, scene, wrestlersIn(storedFight(scene))) > 0;
}

/**
 * The one combat whose rounds are the scene's: the one with the most wrestlers, then with the most others of the
 * fight, then the newest. Which combat is on show does not count, since a referee switches between them.
 * @param {Scene} scene
 * @returns {Combat | undefined}
 */
export function leadingCombat(scene) {
  if (game.settings.get("tussle", "rounds") === "off") return undefined;
  const fight = storedFight(scene);
  const [wrestlers, fighters] = [wrestlersIn(fight), new Set(fight?.fighters.map(({ id }) => id))];
  const ranked = game.combats
    .filter((combat) => combat.started && scenesOf(combat).includes(scene))
    .sort(
      (a, b) =>
        countIn(a, scene, wrestlers) - countIn(b, scene, wrestlers) ||
        countIn(a, scene, fighters) - countIn(b, scene, fighters) ||
        (a._stats?.createdTime ?? 0) - (b._stats?.createdTime ?? 0),
    );
  return ranked.at(-1);
}

/**
 * @param {Scene} scene
 * @param {Combat} combat
 */
function storedRecord(scene, combat) {
  const record = scene.getFlag("tussle", "rounds");
  return record?.combat === combat.id ? record : undefined;
}

/**
 * @param {Combat} combat
 * @param {number} round
 * @returns {Tussle.RoundRecord}
 */
function newRecord(combat, round) {
  return { combat: combat.id ?? "", starts: [{ round, revision: 0, fight: 0 }], ends: [] };
}

/**
 * Starts a record for this combat from the given round, unless it has one.
 * @param {Scene} scene
 * @param {Combat} combat
 * @param {number} round
 */
export async function openRecord(scene, combat, round) {
  if (!storedRecord(scene, combat)) await scene.setFlag("tussle", "rounds", newRecord(combat, round));
}

/**
 * @param {Scene} scene
 * @param {Combat} combat
 */
export async function dropRecord(scene, combat) {
  if (storedRecord(scene, combat)) await scene.unsetFlag("tussle", "rounds");
}

/**
 * The combat round in which the present wrestling began. No earlier round has anything to resolve.
 * @param {Tussle.RoundRecord} record
 */
function firstRound(record) {
  return record.starts.at(-1)?.round ?? 1;
}

/** @param {Tussle.RoundRecord} record */
function currentFight(record) {
  return record.starts.at(-1)?.fight ?? 0;
}

/**
 * @param {Tussle.RoundRecord} record
 * @param {Progress} progress
 */
function resolvedRounds(record, { round, paused }) {
  return record.ends.filter((end) => end.fight === currentFight(record) && end.fightRound < round + Number(paused));
}

/**
 * Whether a combat round is still to be resolved, was resolved, or ended before the wrestling began. It is "reopened"
 * if it was resolved and more has been played since.
 * @param {Scene} scene
 * @param {Combat} combat
 * @param {number} round
 * @param {Progress} fight
 * @returns {"due" | "resolved" | "reopened" | "early"}
 */
export function stateOfRound(scene, combat, round, fight) {
  const record = storedRecord(scene, combat) ?? newRecord(combat, round);
  if (round < firstRound(record)) return "early";
  const resolved = resolvedRounds(record, fight).find((each) => each.round === round);
  if (!resolved) return "due";
  return fight.revision > resolved.revision ? "reopened" : "resolved";
}

/**
 * The combat round that End Round resolves: one that was missed or undone if there is one, and else the current one.
 * @param {Scene} scene
 * @param {Combat} combat
 * @param {Progress} fight
 */
export function roundToEnd(scene, combat, fight) {
  const record = storedRecord(scene, combat) ?? newRecord(combat, combat.round);
  const next = Math.max(firstRound(record), ...resolvedRounds(record, fight).map(({ round }) => round + 1));
  return Math.min(next, combat.round);
}

/**
 * Notes that a combat round is about to be rolled, and refuses one that has been. Only the job queue may call this.
 * @param {Scene} scene
 * @param {NonNullable<Tussle.Order["combat"]>} named
 * @param {Progress} fight
 */
export async function claimRound(scene, named, fight) {
  const combat = game.combats.get(named.id);
  if (!combat) return;
  const round = named.round ?? roundToEnd(scene, combat, fight);
  const record = storedRecord(scene, combat) ?? newRecord(combat, round);
  const resolved = resolvedRounds(record, fight);
  if (resolved.some((each) => each.round === round)) throw refusal("already_done");
  if (fight.paused) throw refusal("still_paused");
  const earlierFights = record.ends.filter((end) => end.fight < currentFight(record));
  const claim = { round, fight: currentFight(record), fightRound: fight.round, revision: fight.revision + 1 };
  const ends = [...earlierFights, ...resolved, claim].slice(-ENTRIES_KEPT);
  await scene.setFlag("tussle", "rounds", { ...record, ends });
}

/**
 * Keeps track of the combat round in which the wrestling began, through new fights, rewinds and undos.
 * @param {Scene} scene
 * @param {Tussle.Fight | null} before The fight before these results.
 * @param {Tussle.Reply[]} replies
 */
export async function noteStarts(scene, before, replies) {
  const combat = leadingCombat(scene);
  if (!combat || !replies.length) return;
  const record = storedRecord(scene, combat) ?? newRecord(combat, combat.round);
  let { starts } = record;
  for (const { action, revision, undoes } of replies) {
    const { round: first = 1, fight = 0 } = starts.at(-1) ?? {};
    const start = { round: combat.round, revision, fight };
    const begins = hasWrestling(before) ? action?.actor && combat.round < first : action?.type !== "setup";
    if (undoes) starts = starts.filter((each) => each.revision < undoes);
    else if (action?.type === "end_fight") starts = [...starts, { ...start, fight: revision }];
    else if (begins && combat.round !== first) starts = [...starts, start];
  }
  await scene.setFlag("tussle", "rounds", { ...record, starts: starts.slice(-ENTRIES_KEPT) });
}
