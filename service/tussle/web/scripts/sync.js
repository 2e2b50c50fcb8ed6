/** Keeps the state in step with the service, by polling its feed of changes. */
import { clearDamage } from "./damage.js";
import { call, encounterPath, hasCode, Problem, wait } from "./http.js";
import { keyRevoked } from "./session.js";
import { isReferee, mayActFor, pair, state, update } from "./state.js";
import { remember } from "./storage.js";

const POLL_MS = 1000;
const POLLS_BETWEEN_RELOADS = 10; // The feed does not report changes to options or maneuver tables.
const LOG_PAGE = 30;

let queue = Promise.resolve();

/** @type {number | null} */
let cursor = null;

export async function startPolling() {
  for (let polls = 0; state.me; polls++) {
    await enqueue(() => poll(state.offline !== "" || polls % POLLS_BETWEEN_RELOADS === 0));
    await wait(POLL_MS);
  }
}

export function refresh() {
  return enqueue(load);
}

/** @param {string} encounter */
export function open(encounter) {
  if (isReferee()) remember("encounter", encounter);
  update({ wanted: encounter });
  return refresh();
}

/** @param {Pair} picked */
export function pickPair(picked) {
  update({ picked });
  return refresh();
}

/**
 * The first click picks the actor, the second picks the target, and a third starts again.
 * @param {string} who
 */
export function pick(who) {
  const { actor } = pair();
  const wantsTarget = actor && !state.fight?.tokens[state.picked.target ?? ""];
  if (wantsTarget && who === actor) return pickPair({ actor: null, target: null });
  return pickPair(wantsTarget ? { actor, target: who } : { actor: who, target: null });
}

export function showEarlier() {
  return enqueue(async () => {
    if (!state.fight) return;
    const logStart = Math.max(0, state.logStart - LOG_PAGE);
    update({ log: await entriesAfter(state.fight, logStart), logStart });
  });
}

/**
 * Runs one read at a time, so that a slow reply never replaces a newer one.
 * @param {() => Promise<void>} read
 */
function enqueue(read) {
  queue = queue.then(() => (state.me ? read() : undefined)).catch(onReadError);
  return queue;
}

/** @param {unknown} error */
function onReadError(error) {
  if (!(error instanceof Problem)) reportError(error);
  else if (hasCode(error, "unauthorized")) keyRevoked();
  else if (!hasCode(error, "unknown_encounter", "unknown_combatant")) update({ offline: error.message });
}

/** @param {boolean} reload */
async function poll(reload) {
  cursor ??= await startOfFeed();
  const feed = await call("GET", `changes?after=${cursor}`);
  if (state.following) state.wanted = feed.changes.findLast(isPlay)?.encounter ?? state.wanted;
  if (reload || feed.cursor !== cursor) await load();
  cursor = feed.cursor;
}

/**
 * A view that follows the play starts a little before the end of the feed, to find the encounter last played.
 * @returns {Promise<number>}
 */
async function startOfFeed() {
  const now = await call("GET", "changes?after=now");
  return state.following ? Math.max(0, now.cursor - LOG_PAGE) : now.cursor;
}

/**
 * Setting up does not count as play, so preparing the next fight does not put it on the players' screens.
 * @param {Tussle.LogEntry} entry
 */
function isPlay(entry) {
  return entry.action !== undefined && !["setup", "remove", "adjust"].includes(entry.action.type);
}

async function load() {
  const encounters = await listEncounters();
  const id = encounterToShow(encounters);
  if (id === undefined) return update({ encounters, fight: null, log: [], offers: [], offline: "" });
  /** @type {Tussle.Encounter} */
  const fight = await call("GET", encounterPath(id));
  const offersFor = pair(fight);
  const [log, offers] = await Promise.all([logOf(fight), offersTo(fight, offersFor)]);
  if (isReferee()) state.wanted ??= id;
  if (state.me) update({ encounters, fight, ...log, offers, offersFor, offline: "" });
}

/** @param {Tussle.Summary[]} encounters Newest first. */
function encounterToShow(encounters) {
  const found = encounters.find(({ id }) => id === state.wanted);
  if (found || !isReferee()) return found?.id;
  state.wanted = null;
  return encounters[0]?.id;
}

/** @returns {Promise<Tussle.Summary[]>} */
async function listEncounters() {
  const all = [];
  for (let after = ""; after !== null; ) {
    const page = await call("GET", `encounters?${new URLSearchParams({ after })}`);
    all.push(...page.encounters);
    after = page.next;
  }
  return all.sort((one, other) => other.updated.localeCompare(one.updated));
}

/** @param {Tussle.Encounter} fight */
async function logOf(fight) {
  const logStart = Math.max(0, fight.revision - LOG_PAGE);
  const last = state.log.at(-1);
  const isRecent = last?.encounter === fight.encounter && last.revision > logStart;
  // The last entry is asked for again, in case the encounter was deleted or the database replaced.
  const [again, ...news] = isRecent ? await entriesAfter(fight, last.revision - 1) : [];
  if (!again || again.id !== last?.id) return { log: await entriesAfter(fight, logStart), logStart };
  const undone = new Set(news.map((entry) => entry.undoes_id));
  return { log: [...state.log, ...news].map((entry) => (undone.has(entry.id) ? { ...entry, undone: true } : entry)) };
}

/**
 * @param {Tussle.Encounter} fight
 * @param {number} revision
 * @returns {Promise<Tussle.LogEntry[]>}
 */
async function entriesAfter(fight, revision) {
  /** @type {{entries: Tussle.LogEntry[], more: boolean}} */
  const { entries, more } = await call("GET", `${encounterPath(fight.encounter)}/log?after=${revision}`);
  for (const { undoes_id } of entries)
    if (undoes_id) clearDamage(fight.encounter, ({ action }) => action === undoes_id);
  return more ? [...entries, ...(await entriesAfter(fight, entries[entries.length - 1].revision))] : entries;
}

/**
 * @param {Tussle.Encounter} fight
 * @param {Pair} pair
 * @returns {Promise<Tussle.Offer[]>}
 */
async function offersTo(fight, { actor, target }) {
  if (!actor || !mayActFor(actor)) return [];
  const query = new URLSearchParams({ actor, target: target ?? actor });
  return (await call("GET", `${encounterPath(fight.encounter)}/legal?${query}`)).offers;
}
