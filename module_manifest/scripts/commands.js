/** What each macro does. Each gathers an action from the selection and a question or two, and sends it. */
import { currentMark, endFight as finishFight, offerEndFight } from "./automation/rounds.js";
import { owe } from "./referee/offline-actions.js";
import { refusal, refused } from "./refusal.js";
import { relay } from "./relay.js";
import { actingToken, shiftIsDown, targetOf, targetsOf, viewedScene } from "./selection.js";
import { requireReferee, send } from "./send.js";
import { isOutage } from "./service/http.js";
import { inform, t } from "./text.js";
import { askAbility, askDetails, askSnare } from "./ui/details.js";
import { askIntent } from "./ui/intent.js";
import { askOffer } from "./ui/offers.js";
import { confirm } from "./ui/questions.js";
import { publicFight, publishNoHolds, visibleFight } from "./world/fight.js";
import { idOf } from "./world/ids.js";
import { removeHolds } from "./world/statuses.js";

/** @param {Tussle.Values} [details] */
export function grab(details) {
  return against({ type: "grab" }, details);
}

/** @param {Tussle.Values} [details] */
export function attack(details) {
  return against({ type: "attack" }, details);
}

/**
 * @param {string} name A built-in maneuver, or one of the campaign's own tables.
 * @param {Tussle.Values} [details]
 */
export function maneuver(name, details) {
  return against({ type: "maneuver", maneuver: name }, details);
}

/**
 * An action by the selected token on the targeted one. With Shift held, it first asks for modifiers and the like.
 * @param {Tussle.Action} kind
 * @param {Tussle.Values} [details]
 */
async function against(kind, details) {
  const token = actingToken();
  return detailed({ ...kind, actor: idOf(token), target: idOf(targetOf(token)) }, details);
}

/**
 * @param {Tussle.Action} action
 * @param {Tussle.Values} [details]
 */
async function detailed(action, details) {
  const scene = viewedScene();
  const chosen = details ?? (shiftIsDown() ? await askDetails(action) : {});
  return chosen ? send(scene, { ...action, ...chosen }) : false;
}

/**
 * The target, if he is at the other end of a hold. Any other is left over from earlier.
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
  return detailed({ type: "break_free", actor: idOf(token), target: partnerOf(token) }, details);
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
  const offers = (await offersFor(scene, token)).filter((action) => action.type === "recover");
  if (!offers.length) throw refusal("nothing_to_recover");
  const action = offers.length === 1 ? offers[0] : await askOffer(scene, token, offers);
  return action ? send(scene, action) : false;
}

/** Every move that the rules allow a token now. */
export async function actions(token = actingToken()) {
  const scene = viewedScene();
  const action = await askOffer(scene, token, await offersFor(scene, token));
  return action ? detailed(action) : false;
}

/** Naming the round makes a second referee's click, or an old card's, a refusal and not another round. */
export async function endRound(scene = viewedScene(), round = publicFight(scene)?.round) {
  requireReferee();
  const action = { type: "end_round", round };
  const quiet = publicFight(scene)?.links.length === 0;
  try {
    const taken = await send(scene, action, { once: currentMark(scene) });
    if (taken && quiet) inform(t("Notice.quiet_round"));
    return taken;
  } catch (error) {
    if (!refused(error, "already_done")) throw error;
    return (await confirm(t("Macro.end-round"), t("Round.again"), t("Round.yes"))) && send(scene, action);
  }
}

export function undo(scene = viewedScene()) {
  requireReferee();
  return send(scene, { type: "undo" });
}

export function endFight(scene = viewedScene()) {
  requireReferee();
  const captives = publicFight(scene)?.fighters.some((fighter) => fighter.statuses.includes("held"));
  return captives ? offerEndFight(scene) : finishFight(scene);
}

/** End Fight with no questions. With the service down it frees everyone here, and tells the service on its return. */
export async function clearAll(scene = viewedScene()) {
  requireReferee();
  try {
    return await finishFight(scene);
  } catch (error) {
    if (!isOutage(error) && !refused(error, "referee_offline", "no_answer")) throw error;
  }
  if (publicFight(scene)?.paused) await owe(scene, { type: "end_round" });
  if (publicFight(scene)) await owe(scene, { type: "end_fight" });
  await removeHolds(scene);
  await publishNoHolds(scene);
  inform(t("Notice.cleared"));
  return true;
}
