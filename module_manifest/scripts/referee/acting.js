/** Turns an order to act into the service's request, with fresh stats and any physical dice. */
import { ignoring, refusal, refused } from "../refusal.js";
import { fetchEncounter, postAction, SETUP, scenePath } from "../service/encounters.js";
import { call } from "../service/http.js";
import { readCombatants } from "../world/combatants.js";
import { actorOf, idOf, owns, tokenOf } from "../world/ids.js";
import { reconcile } from "./reconcile.js";
import { rollers } from "./results.js";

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
  if (action.type === "end_round") return endRound(scene, order, user);
  const request = action.type === "undo" ? await undoRequest(scene, order) : await plainRequest(scene, order, user);
  return submit(scene, request, user);
}

/**
 * @param {Scene} scene
 * @param {Tussle.Order} order
 * @param {User} user
 * @returns {Promise<Request>}
 */
async function plainRequest(scene, { action, visibility, read = [] }, user) {
  const combatants = await readByIds(scene, [action?.actor, action?.target, ...read]);
  return { action, visibility, combatants, physical_dice: physicalDice(scene, user) };
}

/**
 * Reads the combatants with these ids from their tokens. Each one's weapon is cleared first, because the service would
 * not replace a stated weapon kind with a guessed one.
 * @param {Scene} scene
 * @param {(string | undefined)[]} ids
 */
export async function readByIds(scene, ids) {
  const combatants = await readCombatants([...new Set(ids)].flatMap((id) => tokenOf(scene, id) ?? []));
  return combatants.flatMap((combatant) => [{ id: combatant.id, weapon: null }, combatant]);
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
 * A paused round already used its `once` key when it was rolled, so it is finished without the key.
 * @param {Scene} scene
 * @param {Tussle.Order} order
 * @param {User} user
 */
async function endRound(scene, order, user) {
  const encounter = await fetchEncounter(scene);
  if (!encounter) throw refusal("no_fight");
  // An undo can restore a combatant whose token was deleted. Remove them before the round is rolled.
  const tokenless = Object.keys(encounter.tokens).filter((id) => !tokenOf(scene, id));
  await reconcile(scene, encounter, tokenless);
  const pause = !encounter.paused && encounter.clinches.length > 0 && game.settings.get("tussle", "rounds") === "pause";
  const action = { type: "end_round", pause, ...order.action };
  const read = Object.keys(encounter.tokens).filter((id) => encounter.tokens[id].statuses.length);
  const request = await plainRequest(scene, { ...order, action, read }, user);
  const answer = await submit(scene, { ...request, once: encounter.paused ? undefined : order.once }, user);
  if (encounter.paused) await reconcile(scene, (await fetchEncounter(scene)) ?? encounter);
  return answer;
}

/**
 * A card's Undo works only if its action is the latest that has not been undone. Stat updates and undos raise the
 * revision too, so this checks the log and not the revision alone.
 * @param {Scene} scene
 * @param {Tussle.Order} order
 * @returns {Promise<Request>}
 */
async function undoRequest(scene, { action, revision }) {
  if (!revision) return { action };
  /** @type {{entries: Tussle.LogEntry[]}} */
  const { entries } = await call("GET", `${scenePath(scene)}/log?after=${revision - 1}`);
  const standing = entries.filter((entry) => !entry.undone && !["setup", "undo"].includes(entry.action?.type ?? ""));
  if (standing.at(-1)?.revision !== revision) throw refusal("stale_undo");
  return { action, if_revision: entries.at(-1)?.revision };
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
    rollers.set((await postAction(scene, request)).id, user.id ?? "");
    return {};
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
 * @returns {Promise<Tussle.Answer>}
 */
export async function offers(scene, { actor = "", target }) {
  const combatants = await readByIds(scene, [actor, target]);
  await postAction(scene, { ...SETUP, combatants }).catch(ignoring("round_paused"));
  const query = new URLSearchParams(target ? { actor, target } : { actor });
  /** @type {{offers: Tussle.Offer[]}} */
  const legal = await call("GET", `${scenePath(scene)}/legal?${query}`);
  // The answer reaches every browser, so the fields that may name a disguised target are left out.
  return { offers: legal.offers.map(({ action, short_label, group }) => ({ action, label: short_label, group })) };
}
