/** Keeps the state in step with the service, by polling one small reply that says whether anything has changed. */
import { host } from "./host.js";
import { call, encounterPath, hasCode, notAnswering, Problem, wait } from "./http.js";
import { clearDamage } from "./old-tally.js";
import { isOfferOpen } from "./rule-sets.js";
import { fetchIdentity, keyRevoked } from "./session.js";
import { joinOffers, pairs } from "./several.js";
import { isReferee, mayActFor, ownCombatants, pair, state, update } from "./state.js";
import { remember } from "./storage.js";

const POLL_MS = 1000;
const SLOW_MS = 4000; // A read that takes longer is announced as a lost connection, though it is still awaited.
const POLLS_BETWEEN_LOOKS_FOR_WEBHOOKS = 10;
const LOG_PAGE = 30;

let queue = Promise.resolve();

export async function startPolling() {
  for (let polls = 0; state.me; polls++) {
    await enqueue(loadIfChanged);
    if (isReferee() && (state.webhooks.length || polls % POLLS_BETWEEN_LOOKS_FOR_WEBHOOKS === 0))
      await refreshWebhooks();
    await wait(POLL_MS);
  }
}

export async function refreshWebhooks() {
  if (host.site) return;
  return enqueue(async () => {
    const { webhooks } = await call("GET", "webhooks");
    if (JSON.stringify(webhooks) !== JSON.stringify(state.webhooks)) update({ webhooks });
  });
}

export function refresh() {
  return enqueue(async () => load(await call("GET", "campaign")));
}

/** @param {string} encounter */
export function open(encounter) {
  if (isReferee()) remember("encounter", encounter);
  update({ wanted: encounter, several: encounter === state.wanted ? state.several : [] });
  return refresh();
}

/**
 * @param {Pair} picked
 * @param {string[]} several They stay picked for as long as the first of them is in the pair.
 */
export function pickPair(picked, several = state.several) {
  update({ picked, several: [picked.actor, picked.target].includes(several[0]) ? several : [] });
  return refresh();
}

/** @param {string[]} several */
export function pickSeveral(several) {
  return pickPair(pair(), several);
}

/**
 * The first click picks the actor, the second picks the target, and a third starts again.
 * A player's own combatant is always the actor, and anyone else the target.
 * @param {string} who
 */
export function pick(who) {
  const { actor } = pair();
  const own = ownCombatants();
  if (own.includes(who)) return pickPair({ actor: who, target: null });
  if (own.length) return pickPair({ actor: actor && own.includes(actor) ? actor : null, target: who });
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
  queue = queue.then(() => (state.me ? announcingDelay(read) : undefined)).catch(onReadError);
  return queue;
}

/** @param {() => Promise<void>} read */
function announcingDelay(read) {
  const timer = setTimeout(() => state.me && update({ offline: notAnswering() }), SLOW_MS);
  return read().finally(() => clearTimeout(timer));
}

/** @param {unknown} error */
function onReadError(error) {
  if (!(error instanceof Problem)) reportError(error);
  else if (!state.me) return;
  else if (hasCode(error, "unauthorized")) keyRevoked();
  else if (!hasCode(error, "unknown_encounter", "unknown_combatant")) update({ offline: error.message });
}

async function loadIfChanged() {
  const campaign = await call("GET", "campaign");
  if (state.offline || JSON.stringify(campaign) !== JSON.stringify(state.campaign)) await load(campaign);
}

/** @param {Tussle.Campaign} campaign */
async function load(campaign) {
  const isReplaced = state.campaign !== null && campaign.epoch !== state.campaign.epoch;
  const identity = isReplaced ? await fetchIdentity() : {};
  const encounters = isReferee() ? await listEncounters() : [];
  const id = await encounterToShow(campaign, encounters);
  const shown = id ? await loadEncounter(id, isReplaced) : { fight: null, log: [], offers: [] };
  if (isReferee()) state.wanted ??= id ?? null;
  const offersRuleSet = isReferee() && (await isOfferOpen(campaign, encounters));
  if (state.me) update({ ...identity, campaign, encounters, offersRuleSet, ...shown, offline: "" });
}

/**
 * @param {Tussle.Campaign} campaign
 * @param {Tussle.Summary[]} encounters The referee's list, newest first.
 */
async function encounterToShow(campaign, encounters) {
  if (state.following) return campaign.players_see;
  if (!isReferee()) return (await listEncounters()).find(({ id }) => id === state.wanted)?.id;
  if (!encounters.some(({ id }) => id === state.wanted)) state.wanted = null;
  return state.wanted ?? encounters[0]?.id;
}

/**
 * @param {string} id
 * @param {boolean} isReplaced The database has been restored or replaced, so nothing that the page has still holds.
 */
async function loadEncounter(id, isReplaced) {
  /** @type {Tussle.Encounter} */
  const fight = await call("GET", encounterPath(id));
  const offersFor = pairs(fight);
  const isLogCurrent = !isReplaced && state.fight !== null && secrecyOf(fight) === secrecyOf(state.fight);
  const eachPairsOffers = Promise.all(offersFor.map((each) => offersTo(fight, each)));
  const [log, offers] = await Promise.all([logOf(fight, isLogCurrent), eachPairsOffers]);
  return { fight, ...log, offers: joinOffers(offers.flat()), offersFor };
}

/**
 * What decides how much of the past a player may read. When it changes, the service words old cards again.
 * @param {Tussle.Encounter} fight
 */
function secrecyOf({ options, tokens }) {
  return JSON.stringify(isReferee() || [options, Object.values(tokens).map(({ name, secret }) => [name, secret])]);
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

/**
 * @param {Tussle.Encounter} fight
 * @param {boolean} isCurrent Whether the entries that the page already has can be kept.
 */
async function logOf(fight, isCurrent) {
  const logStart = Math.max(0, fight.revision - LOG_PAGE);
  const last = state.log.at(-1);
  const isRecent = isCurrent && last?.encounter === fight.encounter && last.revision > logStart;
  // The last entry is asked for again, in case the encounter was deleted, and another given its name.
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
