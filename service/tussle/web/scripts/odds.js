/** Fetches the odds that the page is showing, one request at a time, and caches them until the encounter changes. */
import { call, encounterPath, hasCode, Problem, wait } from "./http.js";
import { state, update } from "./state.js";

const BUSY_TRIES = 5;

/** @typedef {{reply?: any, refusal?: string}} Answer */

/** @type {Map<string, Answer>} */
const answers = new Map();
/** @type {Map<string, {ask: () => Promise<any>, isSlow: boolean}>} */
const questions = new Map();
let answersFor = "";
let asking = false;

/** Call this before each render. The views then queue the questions that they still need. */
export function forgetQuestions() {
  const { encounter, revision, options } = state.fight ?? {};
  const moment = JSON.stringify([encounter, revision, options, state.offline]);
  if (moment !== answersFor) answers.clear();
  answersFor = moment;
  questions.clear();
}

/**
 * @param {string} route
 * @param {Tussle.Values} body
 * @param {boolean} [isSlow] A slow question is asked after the quick ones.
 * @returns {Answer} Empty until the reply arrives, which renders the page again.
 */
export function oddsOf(route, body, isSlow = false) {
  const name = JSON.stringify([answersFor, route, body]);
  if (!answers.has(name)) {
    questions.set(name, { ask: () => fetchOdds(route, body), isSlow });
    queueMicrotask(askNext);
  }
  return answers.get(name) ?? {};
}

async function askNext() {
  const waiting = [...questions];
  const question = waiting.find(([, { isSlow }]) => !isSlow) ?? waiting[0];
  if (asking || !question) return;
  const [name, { ask }] = question;
  asking = true;
  answers.set(name, await ask().then((reply) => ({ reply }), asRefusal));
  asking = false;
  update();
}

/** @param {unknown} error */
function asRefusal(error) {
  if (!(error instanceof Problem)) reportError(error);
  return { refusal: error instanceof Problem ? (error.document.errors?.[0]?.detail ?? error.message) : "No odds." };
}

/**
 * @param {string} route
 * @param {Tussle.Values} body
 * @returns {Promise<any>}
 */
export async function fetchOdds(route, body, encounter = state.fight?.encounter ?? "", tries = BUSY_TRIES) {
  try {
    return await call("POST", `${encounterPath(encounter)}/${route}`, body);
  } catch (error) {
    if (!hasCode(error, "odds_busy") || !tries) throw error;
    return wait(1000).then(() => fetchOdds(route, body, encounter, tries - 1));
  }
}
