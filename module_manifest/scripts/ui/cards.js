/**
 * Adapts chat cards to their reader: referees see the referee's card, and users see only the buttons they may press.
 */
import { endRound } from "../referee-commands.js";
import { refusal } from "../refusal.js";
import { relay } from "../relay.js";
import { oncePerClick, send } from "../send.js";
import { fetchLogEntry } from "../service/encounters.js";
import { canCall } from "../service/http.js";
import { t } from "../text.js";
import { fetchSystem } from "../world/combatants.js";
import { hasWound, isLethal } from "../world/damage.js";
import { hitsOn } from "../world/damage-types.js";
import { actorOf, owns, tokenOf } from "../world/ids.js";
import { h, onClick } from "./elements.js";
import { oddsOf } from "./odds.js";
import { confirmKill } from "./questions.js";
import { correct, editStats } from "./stats.js";

/** @typedef {{scene: Scene, flag: Tussle.CardFlag}} Origin */

const ENTRIES_KEPT = 100;

/** Log entries by action id, so that the cards of one action fetch it once. @type {Map<string, Promise<Tussle.LogEntry>>} */
const entries = new Map();

/** Cards that the service could not fill. @type {Map<HTMLElement, Origin>} */
const unfilled = new Map();

/** @type {WeakMap<Element, () => void>} */
const refreshers = new WeakMap();

/** Listed here because a detached window's buttons are in another document. @type {Set<WeakRef<Element>>} */
const damageButtons = new Set();

export function watchCards() {
  Hooks.on("renderChatMessageHTML", onRender);
  Hooks.on("updateActor", refreshDamageButtons);
}

function refreshDamageButtons() {
  for (const reference of damageButtons) {
    const button = reference.deref();
    if (button) refreshers.get(button)?.();
    else damageButtons.delete(reference);
  }
}

export function fillWaitingCards() {
  const waiting = [...unfilled];
  unfilled.clear();
  for (const [content, origin] of waiting) if (content.isConnected) showRefereeCard(content, origin);
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
function onRender(message, html) {
  const flag = message.getFlag("tussle", "card");
  /** @type {HTMLElement | null} */
  const content = html.querySelector(".message-content");
  if (!flag || !content || !message.isContentVisible) return;
  const scene = game.scenes.get(flag.scene);
  activateCard(content, flag, scene);
  if (scene && game.user.isGM) showRefereeCard(content, { scene, flag });
}

/**
 * @param {HTMLElement} content
 * @param {Origin} origin
 */
async function showRefereeCard(content, origin) {
  const { scene, flag } = origin;
  const entry = canCall() && (await entryOf(origin).catch(() => null));
  if (!entry) return void unfilled.set(content, origin);
  const card = entry.cards.find(({ id, audience }) => id === flag.card && audience === "referee");
  if (!card || entry.id !== flag.action) return;
  const log = content.closest(".chat-scroll");
  const atBottom = log && log.scrollHeight - log.scrollTop - log.clientHeight < content.offsetHeight + 50;
  content.innerHTML = foundry.utils.cleanHTML(card.html);
  activateCard(content, flag, scene);
  if (atBottom) log.scrollTop = log.scrollHeight;
}

/** @param {Origin} origin */
function entryOf({ scene, flag }) {
  const entry = entries.get(flag.action) ?? fetchLogEntry(scene, flag.revision);
  entries.set(flag.action, entry);
  entry.catch(() => entries.delete(flag.action));
  if (entries.size > ENTRIES_KEPT) entries.delete([...entries.keys()][0]);
  return entry;
}

/**
 * @param {HTMLElement} content
 * @param {Tussle.CardFlag} flag
 * @param {Scene | undefined} scene
 */
function activateCard(content, flag, scene) {
  content.classList.toggle("tussle-undone", flag.undone);
  if (flag.undone) content.prepend(h("p", { className: "tussle-undone-label" }, t("Card.undone")));
  for (const button of content.querySelectorAll("button")) {
    if (scene && !flag.undone && isMine(button, scene)) activateButton(button, { scene, flag });
    else button.remove();
  }
}

/**
 * @param {HTMLButtonElement} button
 * @param {Scene} scene
 */
function isMine({ dataset }, scene) {
  const actor = dataset.tussleActor ?? (dataset.tussleOdds && JSON.parse(dataset.tussleOdds).actor);
  if (dataset.tussleDamage) return game.user.isGM && Boolean(actorOf(scene, dataset.tussleDamage));
  if (dataset.tussleCorrect) return game.user.isGM && Boolean(tokenOf(scene, JSON.parse(dataset.tussleCorrect).id));
  return owns(game.user, scene, actor);
}

/**
 * @param {HTMLButtonElement} button
 * @param {Origin} origin
 */
function activateButton(button, origin) {
  const { tussleAction, tussleRevision, tussleDamage, tussleCorrect, tussleOdds } = button.dataset;
  const act = (/** @type {Tussle.Action} */ action) =>
    action.type === "end_round"
      ? endRound(origin.scene, Number(action.round))
      : send(origin.scene, action, tussleRevision ? { revision: Number(tussleRevision) } : {});
  const click = [origin.flag.card, tussleAction];
  if (tussleAction) onClick(button, () => oncePerClick(click, () => act(JSON.parse(tussleAction))));
  if (tussleDamage) activateDamageButton(button, origin, tussleDamage);
  if (tussleCorrect) onClick(button, () => correctGuess(origin.scene, JSON.parse(tussleCorrect)));
  if (tussleOdds) onClick(button, () => showOdds(button, origin.scene, JSON.parse(tussleOdds)));
}

/**
 * @param {HTMLButtonElement} button
 * @param {Origin} origin
 * @param {string} target
 */
function activateDamageButton(button, { scene, flag }, target) {
  const label = button.textContent?.trim() ?? "";
  const refresh = () => {
    const actor = actorOf(scene, target);
    button.disabled = !actor || hasWound(actor, flag.action);
    button.textContent = button.disabled ? t("Card.applied", { label }) : label;
  };
  refreshers.set(button, refresh);
  damageButtons.add(new WeakRef(button));
  refresh();
  onClick(button, async () => {
    const [actor, amount] = [actorOf(scene, target), Number(button.dataset.tussleAmount)];
    if (!actor) throw refusal("no_token");
    const name = tokenOf(scene, target)?.name ?? actor.name;
    const hits = hitsOn(scene, await entryOf({ scene, flag }), target);
    if (isLethal(actor, amount, await fetchSystem(), hits) && !(await confirmKill(name, amount))) return;
    await relay({ kind: "damage", scene: scene.id ?? "", revision: flag.revision, target });
  });
}

/**
 * @param {Scene} scene
 * @param {{id: string, field: string, value?: unknown}} correction
 */
function correctGuess(scene, { id, field, value }) {
  // A card's null means "it has none". That is stored as false, because a null correction is taken back.
  return value === undefined ? editStats(scene, id, [field]) : correct(scene, id, { [field]: value ?? false });
}

/**
 * @param {HTMLButtonElement} button
 * @param {Scene} scene
 * @param {Tussle.Action} action
 */
async function showOdds(button, scene, action) {
  button.replaceWith(h("span", { className: "tussle-odds", role: "status" }, await oddsOf(scene, action)));
}
