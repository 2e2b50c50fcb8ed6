/** The commands that act for the selected tokens. Each builds actions from the selection and any questions. */
import { grouped, pairUp, repeatFor } from "./groups.js";
import { actionKind } from "./lookup.js";
import { refusal } from "./refusal.js";
import { relay } from "./relay.js";
import { actingToken, actingTokens, aimedAt, shiftIsDown, trapVictims, viewedScene } from "./selection.js";
import { requireReferee, send } from "./send.js";
import { askAbility, askDetails, askSnare, askTrap } from "./ui/details.js";
import { askIntent } from "./ui/intent.js";
import { askOffer } from "./ui/offers.js";
import { fighterIn, publicFight, visibleFight } from "./world/fight.js";
import { idOf } from "./world/ids.js";

/**
 * A creature with a seizing attack uses that.
 * @param {Tussle.Values} [details]
 */
export function grab(details) {
  return sendWithDetails(onTargets({ type: "grab" }), details, { preferSeizing: true });
}

/** @param {Tussle.Values} [details] */
export function seize(details) {
  return sendWithDetails(onTargets({ type: "seize" }), details);
}

/** Takes hold after a hit that the game system has rolled. */
export function seizeAfterHit() {
  return sendWithDetails(onTargets({ type: "seize", attack_roll: false }), {});
}

/** @param {Tussle.Values} [details] */
export function attack(details) {
  return sendWithDetails(onTargets({ type: "attack" }), details);
}

/**
 * @param {string} name A built-in maneuver, or one of the campaign's own tables.
 * @param {Tussle.Values} [details]
 */
export function maneuver(name, details) {
  return sendWithDetails(onTargets({ type: "maneuver", maneuver: name }), details);
}

/** @param {Tussle.Values} [details] */
export function free(details) {
  return sendWithDetails(onTargets({ type: "free" }), details);
}

/**
 * Those who are caught cut themselves free, unless they aim at somebody who is caught too.
 * @param {Tussle.Values} [details]
 */
export function cutFree(details) {
  const [kind, actors] = [{ type: "free", cut: true }, actingTokens()];
  const targets = aimedAt(actors);
  const caught = targets.filter(isCaught);
  if (caught.length || (targets.length && !actors.some(isCaught))) {
    return sendWithDetails(onTargets(kind, caught.length ? caught : targets), details);
  }
  const onThemselves = actors.map(idOf).map((id) => ({ ...kind, actor: id, target: id }));
  return sendWithDetails(onThemselves, details);
}

/** @param {TokenDocument} token */
function isCaught(token) {
  const statuses = fighterIn(publicFight(viewedScene()), idOf(token))?.statuses ?? [];
  return statuses.includes("snared") || statuses.includes("seized");
}

export function tieUp() {
  return sendWithDetails(onTargets({ type: "tie_up" }));
}

export function untie() {
  return sendWithDetails(onTargets({ type: "recover", condition: "tied" }));
}

export function carry() {
  return sendWithDetails(onTargets({ type: "carry" }));
}

/**
 * The selected tokens' actions on their targets.
 * @param {Tussle.Action} kind
 */
function onTargets(kind, targets = aimedAt(actingTokens())) {
  if (!targets.length) throw refusal("target_one");
  return pairUp(actingTokens(), targets).map((pair) => ({ ...kind, ...pair }));
}

/**
 * Sends actions of one kind as one request. With Shift held, it first asks once for modifiers and the like.
 * @param {Tussle.Action[]} actions
 * @param {Tussle.Values} [details]
 * @param {Partial<Tussle.Order>} [extra]
 */
async function sendWithDetails(actions, details, extra) {
  const scene = viewedScene();
  const chosen = details ?? (shiftIsDown() ? await askDetails(actions[0]) : {});
  return chosen ? send(scene, grouped(actions.map((action) => ({ ...action, ...chosen }))), extra) : false;
}

/**
 * The targeted tokens that share a hold with this one. Other targets are ignored as left over from earlier actions.
 * @param {TokenDocument} token
 */
function partnersOf(token) {
  const ends = (publicFight(viewedScene())?.links ?? []).map(({ from, to }) => [from, to]);
  const partners = ends.filter((pair) => pair.includes(idOf(token))).flat();
  return [...game.user.targets]
    .map((target) => idOf(target.document))
    .filter((id) => id !== idOf(token) && partners.includes(id));
}

/** @param {Tussle.Values} [details] */
export function breakFree(details) {
  const each = actingTokens().map((token) => ({
    type: "break_free",
    actor: idOf(token),
    target: partnersOf(token)[0],
  }));
  return sendWithDetails(each, details);
}

export function release() {
  const each = actingTokens().flatMap((token) => {
    const [kind, partners] = [{ type: "release", actor: idOf(token) }, partnersOf(token)];
    return partners.length ? partners.map((target) => ({ ...kind, target })) : kind;
  });
  return sendWithDetails(each, {});
}

/** Several wrestlers take the intent that is chosen for the first, each against their own foe if that differs. */
export async function intent() {
  const [scene, tokens] = [viewedScene(), actingTokens()];
  const fight = await visibleFight(scene);
  const wrestlerOf = (/** @type {TokenDocument} */ token) => fighterIn(fight, idOf(token))?.wrestler;
  const wrestling = tokens.filter(wrestlerOf);
  const first = wrestling[0] ?? tokens[0];
  const action = await askIntent(scene, fight, idOf(first), partnersOf(first)[0]);
  if (!action) return false;
  const each = wrestling.map((token) => {
    const target = wrestlerOf(token)?.foes.find((foe) => foe === action.target) ?? wrestlerOf(token)?.foe;
    return { ...action, actor: idOf(token), target };
  });
  return sendWithDetails(each, {});
}

async function snareKinds() {
  return (await relay({ kind: "snares", scene: viewedScene().id ?? "" })).snares ?? [];
}

/** @param {Tussle.Values} [details] */
export async function snare(details) {
  const each = onTargets({ type: "snare" });
  const chosen = details ?? (await askSnare(await snareKinds()));
  return chosen ? sendWithDetails(each, chosen) : false;
}

/**
 * A group's actions need an actor, so each victim gets a card of their own.
 * @param {Tussle.Values} [details]
 */
export async function trap(details) {
  requireReferee();
  const [scene, victims] = [viewedScene(), trapVictims()];
  const names = victims.map(({ name }) => name);
  const chosen = details ?? (await askTrap(await snareKinds(), names));
  if (!chosen) return false;
  const sprung = [];
  for (const victim of victims) sprung.push(await send(scene, { type: "snare", target: idOf(victim), ...chosen }));
  return sprung.includes(true);
}

/** @param {string} [ability] */
export async function useAbility(ability) {
  const [scene, token] = [viewedScene(), actingToken()];
  const chosen = ability ?? (await askAbility());
  return chosen ? send(scene, { type: "use_ability", actor: idOf(token), ability: chosen }) : false;
}

/**
 * The moves of the first token against its target. A move that asks before it kills is never offered for a group.
 * @param {Scene} scene
 * @param {TokenDocument[]} actors
 * @param {TokenDocument[]} targets
 */
async function offersFor(scene, actors, targets) {
  const [pair] = targets.length ? pairUp(actors, targets) : [{ actor: idOf(actors[0]) }];
  const { offers = [] } = await relay({ kind: "offers", scene: scene.id ?? "", ...pair });
  const isGroup = actors.length > 1 || targets.length > 1;
  return offers.filter(({ action }) => !(isGroup && actionKind(action.type)?.confirm));
}

export async function recover() {
  const [scene, actors] = [viewedScene(), actingTokens()];
  const targets = aimedAt(actors);
  const offers = (await offersFor(scene, actors, targets)).filter(({ action }) => action.type === "recover");
  if (!offers.length) throw refusal("nothing_to_recover");
  const action = offers.length === 1 ? offers[0].action : await askOffer(scene, actors, targets, offers);
  return action ? sendWithDetails(repeatFor(action, actors, targets), {}) : false;
}

/**
 * Every move that the rules allow now.
 * @param {TokenDocument} [token] By default, the selected tokens.
 */
export async function actions(token) {
  const [scene, actors] = [viewedScene(), token ? [token] : actingTokens()];
  const targets = aimedAt(actors);
  const action = await askOffer(scene, actors, targets, await offersFor(scene, actors, targets));
  return action ? sendWithDetails(repeatFor(action, actors, targets)) : false;
}
