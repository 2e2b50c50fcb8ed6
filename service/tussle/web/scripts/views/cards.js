/** Shows the cards that the service renders, and handles their buttons. */
import { endRound, takeMove, undo, withNotice } from "../acting.js";
import { correct } from "../dialogs/correct.js";
import { confirmed } from "../dialogs/dialog.js";
import { changeHitPoints } from "../dialogs/hit-points.js";
import { h } from "../dom.js";
import { fetchOdds } from "../odds.js";
import { wounds } from "../old-tally.js";
import { isReferee, mayActFor, state } from "../state.js";

const ASKS_FOR_HIT_POINTS = "Asks for their hit points. After that, damage comes off by itself.";

/** @param {Tussle.LogEntry} entry */
export function cardsOf(entry) {
  return entry.cards.filter(({ audience }) => audience === (isReferee() ? "referee" : "public"));
}

/**
 * @param {Tussle.LogEntry} entry
 * @param {Tussle.Card} card
 */
export function card(entry, { id, html }) {
  const onclick = (/** @type {{target: HTMLElement}} */ event) => press(event.target.closest("button"));
  const mount = (/** @type {HTMLElement} */ element) => fill(element, html);
  return h("article.card", { key: `${id} ${html}`, "data-entry": entry.id, mount, onclick });
}

/**
 * This is the only place where the page inserts HTML. The service has escaped users' text in it.
 * @param {HTMLElement} element
 * @param {string} html
 */
function fill(element, html) {
  // The page's policy forbids style attributes in markup, but not styles that a script sets.
  element.innerHTML = html.replace(/(<\w+[^<>]*?) style='/g, "$1 data-style='");
  for (const each of all(element, "[data-style]")) each.style.cssText = each.dataset.style ?? "";
  for (const each of all(element, "[data-tussle-action]")) each.hidden = !mayActFor(each.dataset.tussleActor);
  for (const each of all(element, "[data-tussle-damage]")) each.title = ASKS_FOR_HIT_POINTS;
}

/**
 * Shows which damage has been counted and which guesses corrected, and hides an Undo that is no longer the latest.
 * @param {HTMLElement} root
 */
export function markCards(root) {
  if (!state.fight) return;
  const applied = new Set(wounds(state.fight.encounter).map(({ action, who }) => `${action}:${who}`));
  for (const each of all(root, "[data-tussle-damage]")) {
    const action = each.closest("article")?.dataset.entry;
    each.setAttribute("aria-pressed", String(applied.has(`${action}:${each.dataset.tussleDamage}`)));
    const token = state.fight.tokens[each.dataset.tussleDamage ?? ""];
    each.hidden = !token || typeof token.hit_points === "number";
  }
  for (const each of all(root, "[data-tussle-revision]")) {
    each.hidden = Number(each.dataset.tussleRevision) !== state.fight.revision;
  }
  for (const each of all(root, "[data-tussle-correct]")) {
    const { id, field } = JSON.parse(each.dataset.tussleCorrect ?? "");
    each.closest("p")?.classList.toggle("corrected", !(field in (state.fight.tokens[id]?.assumed ?? {})));
  }
}

/**
 * @param {HTMLElement} root
 * @param {string} selector
 */
function all(root, selector) {
  return /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector));
}

/** @param {HTMLButtonElement | null} button */
function press(button) {
  if (!button) return;
  const { tussleAction, tussleDamage, tussleAmount, tussleCorrect, tussleOdds } = button.dataset;
  if (tussleAction) take(JSON.parse(tussleAction), button);
  else if (tussleCorrect) correct(JSON.parse(tussleCorrect));
  else if (tussleOdds) showOdds(JSON.parse(tussleOdds), button);
  else if (tussleDamage)
    changeHitPoints(tussleDamage, button.matches("[aria-pressed=true]") ? 0 : Number(tussleAmount));
}

/**
 * @param {Tussle.Action} action
 * @param {HTMLButtonElement} button
 */
async function take(action, { dataset: { tussleConfirm }, textContent }) {
  if (tussleConfirm && !(await confirmed(tussleConfirm, textContent ?? "Yes"))) return;
  if (action.type === "end_round") await endRound(Number(action.round));
  else if (action.type === "undo") await undo();
  else await takeMove(action);
}

/**
 * @param {Tussle.Action} action
 * @param {HTMLButtonElement} button
 */
async function showOdds(action, button) {
  const odds = await withNotice(fetchOdds("odds", { action }));
  if (!odds) return;
  const text = Object.assign(document.createElement("span"), { textContent: odds.summary, tabIndex: -1 });
  const hadFocus = document.activeElement === button;
  button.replaceWith(text);
  if (hadFocus) text.focus();
}
