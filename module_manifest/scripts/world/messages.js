/**
 * One chat message for each pair of cards. Every browser receives every message, whispers included, so a message holds
 * only the public card or a placeholder; the referee's browser shows the referee's card in its place.
 */
import { escapeForEnrichment, t, warn } from "../text.js";
import { stableId, tokenOf } from "./ids.js";
import { HOLDS } from "./statuses.js";

/**
 * @param {Scene} scene
 * @param {Tussle.Reply} reply
 * @param {string | undefined} roller The id of the user who asked, where that is known.
 */
export async function postCards(scene, reply, roller) {
  if (isQuietRound(reply) || isQuietRemoval(reply)) return;
  const publicCards = showsHiddenToken(scene, reply) ? [] : reply.cards.filter(({ audience }) => audience === "public");
  for (const card of new Set(reply.cards.map((card) => card.id))) {
    const _id = stableId(`${reply.id}:${card}`);
    if (game.messages.has(_id)) continue;
    const flag = { action: reply.id, card, scene: scene.id ?? "", revision: reply.revision, undone: false };
    const shown = publicCards.find(({ id }) => id === card);
    const body = shown ? publicBody(shown, reply.visibility, roller) : placeholder();
    const message = { _id, ...body, speaker: { alias: t("Name") }, flags: { tussle: { card: flag } } };
    await getDocumentClass("ChatMessage").create(message, { keepId: true });
  }
}

/**
 * The tracker ends every round of a combat, and those in which nobody wrestles would fill the chat with empty cards.
 * @param {Tussle.Reply} reply
 */
function isQuietRound({ events, tokens }) {
  const holding = Object.values(tokens).some(({ statuses }) => statuses.includes("grappling"));
  return !holding && events.every(({ type }) => type === "round.ended");
}

/**
 * A character leaves one scene's fight on joining another's. That needs a card only if it ends a hold.
 * @param {Tussle.Reply} reply
 */
function isQuietRemoval({ action, visibility, events }) {
  const endsHold = events.some(({ type }) => HOLDS.some((status) => type === `${status}.ended`));
  return action?.type === "remove" && visibility === "referee" && !endsHold;
}

/**
 * Whether the public cards may show a token that was hidden before the service could be told.
 * @param {Scene} scene
 * @param {Tussle.Reply} reply
 */
function showsHiddenToken(scene, { tokens, events }) {
  const named = new Set(events.flatMap(({ actor, target }) => [actor, target]));
  const told = Object.keys(tokens).filter((id) => named.has(id) || tokens[id].statuses.length);
  return told.some((id) => !tokens[id].hidden && tokenOf(scene, id)?.hidden);
}

/**
 * @param {Tussle.Card} card
 * @param {Tussle.Visibility} visibility
 * @param {string | undefined} roller
 */
function publicBody(card, visibility, roller) {
  const rolls = card.dice.filter((dice) => dice.faces.length).flatMap(toRollIfAble);
  const whisper = visibility === "public" ? [] : [...new Set([...referees(), roller ?? []].flat())];
  const sound = rolls.length ? CONFIG.sounds.dice : undefined;
  return { content: card.html, author: roller ?? game.user.id, rolls, sound, whisper };
}

function placeholder() {
  return { content: `<p>${escapeForEnrichment(t("Card.placeholder"))}</p>`, whisper: referees() };
}

function referees() {
  return game.users.filter((user) => user.isGM).flatMap((user) => user.id ?? []);
}

/**
 * A game system may replace the classes that load a roll. The card matters more than its animation.
 * @param {Tussle.CardDice} dice
 */
function toRollIfAble(dice) {
  try {
    return [toRoll(dice)];
  } catch (error) {
    console.error("Tussle |", error);
    return [];
  }
}

/**
 * An evaluated Foundry roll that shows the service's dice, which Dice So Nice then animates.
 * @param {Tussle.CardDice} dice
 */
function toRoll({ sides, faces, total }) {
  const sum = faces.reduce((a, b) => a + b, 0);
  const bonus = (total ?? sum) - sum;
  const dice = [...new Set(sides)].map((size) => {
    const results = faces.filter((_, index) => sides[index] === size).map((result) => ({ result, active: true }));
    return term("Die", { number: results.length, faces: size, modifiers: [], results });
  });
  const terms = dice.flatMap((die, index) => (index ? [term("OperatorTerm", { operator: "+" }), die] : [die]));
  const sign = bonus < 0 ? "-" : "+";
  if (bonus) terms.push(term("OperatorTerm", { operator: sign }), term("NumericTerm", { number: Math.abs(bonus) }));
  const formula = terms.map((term) => term.operator ?? (term.faces ? `${term.number}d${term.faces}` : term.number));
  const roll = { class: "Roll", options: {}, dice: [], formula: formula.join(" "), terms, total: sum + bonus };
  return Roll.fromJSON(JSON.stringify({ ...roll, evaluated: true }));
}

/**
 * @param {string} kind
 * @param {Tussle.Values} fields
 * @returns {Tussle.Values}
 */
function term(kind, fields) {
  return { class: kind, options: {}, evaluated: true, ...fields };
}

/** @param {string} action The id of the action that was undone. */
export async function markUndone(action) {
  for (const message of game.messages.contents) {
    const flag = message.getFlag("tussle", "card");
    if (flag?.action === action && !flag.undone) await message.setFlag("tussle", "card", { ...flag, undone: true });
  }
}

/**
 * Warns a user. Anyone else gets a whisper, which waits for them if they are away.
 * @param {User} user
 * @param {string} text
 */
export async function notify(user, text) {
  if (user.isSelf) return warn(text);
  const message = { content: `<p>${escapeForEnrichment(text)}</p>`, whisper: [user.id ?? ""] };
  const flags = { tussle: { notice: text } };
  await getDocumentClass("ChatMessage").create({ ...message, speaker: { alias: t("Name") }, flags });
}

/** Shows the warnings that are whispered to this user as notifications too. */
export function watchNotices() {
  Hooks.on("createChatMessage", (message) => {
    const text = message.getFlag("tussle", "notice");
    if (text && message.whisper.includes(game.user.id ?? "")) warn(text);
  });
}
