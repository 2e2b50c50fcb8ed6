/** Turns an order to act into the service's request, with fresh stats and any physical dice. */
import { ignoring, refusal, refused } from "../refusal.js";
import { fetchEncounter, postAction, SETUP, scenePath } from "../service/encounters.js";
import { call } from "../service/http.js";
import { claimRound } from "../world/combat-rounds.js";
import { readCombatants, withdrawnCorrections } from "../world/combatants.js";
import { fighterIn, isInHold, joins, storedFight } from "../world/fight.js";
import { actorOf, idOf, owns, preferToken, tokenOf, tokensOf } from "../world/ids.js";
import { hasDrifted, hiddenOrRevealed } from "../world/sheets.js";
import { withFallenLeaving } from "./fallen.js";
import { reconcile, updateSheets } from "./reconcile.js";
import { awaitBlows, rollers } from "./results.js";
import { bringIn } from "./travel.js";
import { undoRequest } from "./undo.js";

/** @typedef {Tussle.Values & {physical_dice?: string[], dice?: Tussle.Values[]}} Request */

/**
 * Requests that wait for a typed die. They stay here because the dice rolled so far may be secret.
 * @type {Map<string, {request: Request, needed: Tussle.NeededRoll, user: User}>}
 */
const waiting = new Map();

/**
 * @param {Scene} scene
 * @param {Tussle.Order} order
 * @param {User} user
 * @returns {Promise<Tussle.Answer>}
 */
export async function act(scene, order, user) {
  if (order.resume) return submit(scene, resumed(order.resume, user), user);
  const action = order.action ?? { type: "setup" };
  if (action.type === "undo") return undo(scene, order, user);
  await prepare(scene, order, [...partiesTo(action), ...(order.read ?? [])], user);
  if (action.type === "end_round") return endRound(scene, order, user);
  const complete = action.type === "end_fight" ? await withFallenLeaving(scene, action) : action;
  return submit(scene, await plainRequest(scene, { ...order, action: complete }, user), user);
}

/**
 * The combatants that an action names, or that the members of a group do.
 * @param {Tussle.Action} action
 * @returns {string[]}
 */
function partiesTo({ actor, target, actions }) {
  const members = Array.isArray(actions) ? actions.flatMap(partiesTo) : [];
  return [...new Set([actor ?? [], target ?? [], members].flat())];
}

/**
 * Makes the fight agree with the sheets before anything is rolled. An undo can leave the two apart, as when it restores
 * a combatant whose token was deleted.
 * @param {Scene} scene
 * @param {Tussle.Order} order
 * @param {string[]} ids
 * @param {User} user
 */
async function prepare(scene, { tokens = [] }, ids, user) {
  for (const id of ids) {
    const chosen = tokensOf(scene, id).filter((token) => tokens.includes(token.id ?? ""));
    if (chosen.length === 1 && !isInHold(storedFight(scene), id)) await preferToken(scene, chosen[0]);
  }
  if (hasDrifted(scene)) await reconcile(scene, await fetchEncounter(scene));
  await bringIn(scene, ids, user);
}

/**
 * @param {Scene} scene
 * @param {Tussle.Order} order
 * @param {User} user
 * @returns {Promise<Request>}
 */
async function plainRequest(scene, { action = SETUP.action, visibility, read = [] }, user) {
  const combatants = await readByIds(scene, [...partiesTo(action), ...read, ...hiddenOrRevealed(scene)]);
  return { action, visibility, combatants, physical_dice: physicalDice(scene, user) };
}

/**
 * Reads the combatants with these ids from their tokens. Each one's weapon and withdrawn corrections are cleared first,
 * because the service would not replace a stated value with a guessed one.
 * @param {Scene} scene
 * @param {(string | undefined)[]} ids
 */
export async function readByIds(scene, ids) {
  const combatants = await readCombatants([...new Set(ids)].flatMap((id) => tokenOf(scene, id) ?? []));
  return combatants.flatMap((combatant) => {
    const actor = actorOf(scene, String(combatant.id));
    return [{ id: combatant.id, weapon: null, ...(actor && withdrawnCorrections(actor)) }, combatant];
  });
}

/**
 * Only the sender is ever asked for a die, so that nothing waits on an absent player.
 * @param {Scene} scene
 * @param {User} user
 */
function physicalDice(scene, user) {
  const whose = game.settings.get("tussle", "physicalDice");
  if (whose === "off") return undefined;
  const typed = (/** @type {string} */ id) => (actorOf(scene, id)?.hasPlayerOwner ? "players" : "referee");
  const ids = [...new Set(scene.tokens.map(idOf))];
  return ids.filter((id) => owns(user, scene, id) && [typed(id), "everyone"].includes(whose));
}

/**
 * @param {Scene} scene
 * @param {Tussle.Order} order
 * @param {User} user
 */
async function endRound(scene, order, user) {
  const encounter = await fetchEncounter(scene);
  if (!encounter) throw refusal("no_fight");
  const pause = !encounter.paused && encounter.clinches.length > 0 && game.settings.get("tussle", "rounds") === "pause";
  const action = { type: "end_round", pause, round: encounter.round, ...order.action };
  const read = Object.keys(encounter.tokens).filter((id) => encounter.tokens[id].statuses.length);
  const request = await plainRequest(scene, { ...order, action, read }, user);
  if (order.combat && (action.round ?? encounter.round) === encounter.round) {
    await claimRound(scene, order.combat, encounter);
  }
  return submit(scene, request, user);
}

/**
 * Those whom an undo brings back have the sheets that they left with, so they are read again.
 * @param {Scene} scene
 * @param {Tussle.Order} order
 * @param {User} user
 */
async function undo(scene, order, user) {
  const before = storedFight(scene);
  const answer = await submit(scene, await undoRequest(scene, order), user);
  const encounter = await fetchEncounter(scene);
  const returned = Object.keys(encounter?.tokens ?? {}).filter((id) => !fighterIn(before, id));
  if (encounter) await updateSheets(scene, encounter, returned);
  return answer;
}

/**
 * @param {NonNullable<Tussle.Order["resume"]>} resume
 * @param {User} user
 * @returns {Request}
 */
function resumed({ ticket, faces }, user) {
  const stopped = waiting.get(ticket);
  if (stopped?.user !== user) throw refusal("dice_lost");
  waiting.delete(ticket);
  const { request, needed } = stopped;
  if (!faces) return { ...request, physical_dice: [] };
  return { ...request, dice: [...(request.dice ?? []), { by: needed.by, for: needed.for, faces }] };
}

/**
 * @param {Scene} scene
 * @param {Request} request
 * @param {User} user
 * @returns {Promise<Tussle.Answer>}
 */
async function submit(scene, request, user) {
  try {
    const wasPaused = storedFight(scene)?.paused;
    const { id, visibility, paused, action } = await postAction(scene, request);
    rollers.set(id, user.id ?? "");
    if (user.isGM) awaitBlows(id);
    if (wasPaused && !paused && action?.type !== "undo") await reconcile(scene, await fetchEncounter(scene));
    return { result: id, blind: visibility === "referee" };
  } catch (error) {
    if (!refused(error, "dice_needed") || !error.problem.needed) throw error;
    const { needed, dice } = error.problem;
    const ticket = foundry.utils.randomID();
    waiting.set(ticket, { request: { ...request, dice }, needed, user });
    return { needed, ticket };
  }
}

/**
 * Sends both combatants' current stats first, because the service lists moves only for combatants in the encounter.
 * @param {Scene} scene
 * @param {Tussle.Order} order
 * @param {User} user
 * @returns {Promise<Tussle.Answer>}
 */
export async function offers(scene, order, user) {
  const { actor = "", target } = order;
  await prepare(scene, order, [actor, target ?? []].flat(), user);
  const combatants = await readByIds(scene, [actor, target]);
  await postAction(scene, { ...SETUP, combatants }).catch(ignoring("round_paused"));
  const query = new URLSearchParams(target ? { actor, target } : { actor });
  /** @type {{offers: Tussle.Offer[]}} */
  const legal = await call("GET", `${scenePath(scene)}/legal?${query}`);
  const shown = legal.offers.filter(({ action }) => user.isGM || mayKnowOf(scene, actor, action.target));
  // The answer reaches every browser, so the fields that may name a disguised target are left out.
  return { offers: shown.map(({ action, short_label, group }) => ({ action, label: short_label, group })) };
}

/**
 * A player is offered moves against a hidden token only while their character is in a hold with it.
 * @param {Scene} scene
 * @param {string} actor
 * @param {string | undefined} target
 */
function mayKnowOf(scene, actor, target) {
  const fight = storedFight(scene);
  if (!target || target === actor || !(tokenOf(scene, target) ?? fighterIn(fight, target))?.hidden) return true;
  return fight?.links.some((link) => joins(link, actor) && joins(link, target));
}
