/** The commands that act for one token. Each builds an action from the selection and any questions, and sends it. */
import { refusal } from "./refusal.js";
import { relay } from "./relay.js";
import { actingToken, shiftIsDown, targetOf, targetsOf, viewedScene } from "./selection.js";
import { send } from "./send.js";
import { askAbility, askDetails, askSnare } from "./ui/details.js";
import { askIntent } from "./ui/intent.js";
import { askOffer } from "./ui/offers.js";
import { publicFight, visibleFight } from "./world/fight.js";
import { idOf } from "./world/ids.js";

/** @param {Tussle.Values} [details] */
export function grab(details) {
  return actOnTarget({ type: "grab" }, details);
}

/** @param {Tussle.Values} [details] */
export function attack(details) {
  return actOnTarget({ type: "attack" }, details);
}

/**
 * @param {string} name A built-in maneuver, or one of the campaign's own tables.
 * @param {Tussle.Values} [details]
 */
export function maneuver(name, details) {
  return actOnTarget({ type: "maneuver", maneuver: name }, details);
}

/**
 * An action by the selected token on the targeted one. With Shift held, it first asks for modifiers and the like.
 * @param {Tussle.Action} kind
 * @param {Tussle.Values} [details]
 */
async function actOnTarget(kind, details) {
  const token = actingToken();
  return sendWithDetails({ ...kind, actor: idOf(token), target: idOf(targetOf(token)) }, details);
}

/**
 * @param {Tussle.Action} action
 * @param {Tussle.Values} [details]
 */
async function sendWithDetails(action, details) {
  const scene = viewedScene();
  const chosen = details ?? (shiftIsDown() ? await askDetails(action) : {});
  return chosen ? send(scene, { ...action, ...chosen }) : false;
}

/**
 * The targeted token, if it shares a hold with this one. Other targets are ignored as left over from earlier actions.
 * @param {TokenDocument} token
 */
function partnerOf(token) {
  const ends = (publicFight(viewedScene())?.links ?? []).map(({ from, to }) => [from, to]);
  const partners = ends.filter((pair) => pair.includes(idOf(token))).flat();
  return targetsOf(token)
    .map(idOf)
    .find((id) => partners.includes(id));
}

/** @param {Tussle.Values} [details] */
export function breakFree(details) {
  const token = actingToken();
  return sendWithDetails({ type: "break_free", actor: idOf(token), target: partnerOf(token) }, details);
}

export function release() {
  const token = actingToken();
  return send(viewedScene(), { type: "release", actor: idOf(token), target: partnerOf(token) });
}

export async function intent() {
  const [scene, token] = [viewedScene(), actingToken()];
  const action = await askIntent(scene, await visibleFight(scene), idOf(token), partnerOf(token));
  return action ? send(scene, action) : false;
}

/** @param {Tussle.Values} [details] */
export async function snare(details) {
  const [scene, token] = [viewedScene(), actingToken()];
  const action = { type: "snare", actor: idOf(token), target: idOf(targetOf(token)) };
  const chosen = details ?? (await askSnare((await relay({ kind: "snares", scene: scene.id ?? "" })).snares ?? []));
  return chosen ? send(scene, { ...action, ...chosen }) : false;
}

/** @param {string} [ability] */
export async function useAbility(ability) {
  const [scene, token] = [viewedScene(), actingToken()];
  const chosen = ability ?? (await askAbility());
  return chosen ? send(scene, { type: "use_ability", actor: idOf(token), ability: chosen }) : false;
}

/**
 * @param {Scene} scene
 * @param {TokenDocument} token
 */
async function offersFor(scene, token) {
  const [target] = targetsOf(token).filter((target) => target.actor);
  const order = { scene: scene.id ?? "", actor: idOf(token), target: target && idOf(target) };
  return (await relay({ kind: "offers", ...order })).offers ?? [];
}

export async function recover() {
  const [scene, token] = [viewedScene(), actingToken()];
  const offers = (await offersFor(scene, token)).filter(({ action }) => action.type === "recover");
  if (!offers.length) throw refusal("nothing_to_recover");
  const action = offers.length === 1 ? offers[0].action : await askOffer(scene, token, offers);
  return action ? send(scene, action) : false;
}

/** Every move that the rules allow a token now. */
export async function actions(token = actingToken()) {
  const scene = viewedScene();
  const action = await askOffer(scene, token, await offersFor(scene, token));
  return action ? sendWithDetails(action) : false;
}
