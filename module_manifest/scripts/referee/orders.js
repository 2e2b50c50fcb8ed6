/** What the referee's browser does for each kind of order, and who may give it. */
import { membersOf } from "../groups.js";
import { actionKind } from "../lookup.js";
import { refusal } from "../refusal.js";
import { fetchEncounter, fetchLogEntry, scenePath } from "../service/encounters.js";
import { call } from "../service/http.js";
import { fetchSystem } from "../world/combatants.js";
import { wound } from "../world/damage.js";
import { hitsOn } from "../world/damage-types.js";
import { actorOf, owns, tokenOf } from "../world/ids.js";
import { act, offers, readByIds } from "./acting.js";
import { seizeOrGrab } from "./seizing.js";

/** @type {Record<Tussle.Order["kind"], (scene: Scene, order: Tussle.Order, user: User) => Promise<Tussle.Answer>>} */
const HANDLERS = { act: takeAction, offers, damage, odds: publicOdds, snares };

/**
 * @param {Tussle.Order} order
 * @param {User} user The sender, as identified by Foundry's server. The order itself could be forged.
 */
export async function handleOrder(order, user) {
  const scene = game.scenes.get(order.scene);
  if (!scene || !Object.hasOwn(HANDLERS, order.kind)) throw refusal("no_scene");
  if (!user.isGM) checkPermission(scene, order, user);
  return HANDLERS[order.kind](scene, order, user);
}

/**
 * @param {Scene} scene
 * @param {Tussle.Order} order
 * @param {User} user
 */
function checkPermission(scene, { kind, action, actor, read }, user) {
  const members = membersOf(action);
  const isForPlayers = members.length > 0 && members.every(mayPlayersTake);
  if (kind === "damage" || read || (kind === "act" && !isForPlayers)) throw refusal("referee_only");
  if (kind === "snares") return;
  const actors = kind === "offers" ? [actor] : members.map((member) => member?.actor);
  if (!actors.length || !actors.every((id) => owns(user, scene, id))) throw refusal("not_yours");
}

/**
 * A snare with no actor is a trap, and no group may hold another.
 * @param {Tussle.Action | null} action
 */
function mayPlayersTake(action) {
  if (!action || action.type === "group" || (action.type === "snare" && !action.actor)) return false;
  return actionKind(action.type)?.referee_only === false;
}

/**
 * @param {Scene} scene
 * @param {Tussle.Order} order
 * @param {User} user
 */
function takeAction(scene, order, user) {
  return (order.preferSeizing && !order.resume ? seizeOrGrab : act)(scene, order, user);
}

/**
 * The amount comes from the log, so that no stale card can apply what has been undone.
 * @param {Scene} scene
 * @param {Tussle.Order} order
 */
async function damage(scene, { revision = 0, target = "" }) {
  const entry = await fetchLogEntry(scene, revision);
  if (entry.undone) throw refusal("undone");
  const actor = actorOf(scene, target);
  if (!actor) throw refusal("no_token");
  const amount = entry.tokens[target]?.damage ?? 0;
  if (amount > 0) await wound(actor, entry.id, amount, await fetchSystem(), hitsOn(scene, entry, target));
  return {};
}

/**
 * Relayed answers reach every browser, so odds are relayed only if the rules' options make them public.
 * @param {Scene} scene
 * @param {Tussle.Order} order
 */
async function publicOdds(scene, order) {
  const hidden = tokenOf(scene, order.action?.target)?.hidden;
  if (hidden || !(await fetchEncounter(scene))?.options.public_odds) throw refusal("secret_odds");
  return odds(scene, order);
}

/**
 * @param {Scene} scene
 * @param {Tussle.Order} order
 */
export async function odds(scene, { action }) {
  const combatants = await readByIds(scene, [action?.actor, action?.target]);
  const { summary } = await call("POST", `${scenePath(scene)}/odds`, { action, combatants });
  return { summary };
}

async function snares() {
  return { snares: (await call("GET", "/v1/snares")).snares };
}
