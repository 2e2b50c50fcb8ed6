/**
 * Makes the icons on a scene's tokens equal the service's statuses. It touches only the module's own effects, and takes
 * over a plain icon that someone has put on for a lasting condition.
 */
import { STATUSES } from "../catalogue.js";
import { entryIn, labelIn } from "../lookup.js";
import { escapeForEnrichment, t } from "../text.js";
import { encounterOf, idOfActor, ownChange } from "./ids.js";
import { addStatus, alwaysShown, isStatus, removeStatus, ridersOf } from "./versions.js";

export const LASTING = STATUSES.filter(({ kind }) => kind === "lasting").map(({ name }) => name);
export const HOLDS = STATUSES.filter(({ kind }) => kind !== "lasting").map(({ name }) => name);

/** Where something else gives a creature one of these, Tussle counts it as defeated and leaves the effect alone. */
export const DOWN = ["dead", "unconscious"];

/** @typedef {{takenOff: (id: string) => string[], lastStatuses: Map<string, string[]>}} History */

/**
 * Other modules may put a status id of their own here, under Tussle's name for it.
 * @type {Record<string, string>}
 */
export const statusIds = {};

/**
 * Foundry's id for a status. Holds keep Tussle's own, since a system's "grappled" brings that system's rules.
 * @param {string} status
 */
export function statusId(status) {
  const native = status === "dead" ? CONFIG.specialStatusEffects.DEFEATED : status;
  return statusIds[status] ?? (LASTING.includes(status) && isStatus(native) ? native : `tussle-${status}`);
}

/** @param {string} name A status, or the name of an icon's file. */
export function iconOf(name) {
  return `modules/tussle/icons/${entryIn(STATUSES, name)?.icon ?? name}.svg`;
}

/** Called again and again, because some systems rebuild the list of statuses, or add to it, during play. */
export function registerStatuses() {
  for (const { name, label } of STATUSES) {
    const id = statusId(name);
    if (!isStatus(id)) addStatus({ id, name: label, img: iconOf(name) });
    if (id !== `tussle-${name}`) removeStatus(`tussle-${name}`);
  }
}

/**
 * @param {Actor} actor
 * @param {string} status
 * @param {(effect: ActiveEffect) => boolean} [counts]
 */
export function hasStatusEffect(actor, status, counts = () => true) {
  const id = statusId(status);
  return [...actor.allApplicableEffects()].some((effect) => effect.active && effect.statuses.has(id) && counts(effect));
}

/** @param {ActiveEffect} effect */
export function statusOf(effect) {
  return effect.getFlag("tussle", "status");
}

/**
 * @param {Actor} actor
 * @param {string} status
 */
export function isShown(actor, status) {
  return hasStatusEffect(actor, status) || actor.effects.some((effect) => effect.active && statusOf(effect) === status);
}

/**
 * The lasting conditions that an actor's own icons show, but for one that the game system adds to another.
 * @param {Actor} actor
 * @param {Scene} [except] Icons that the module put on for this scene do not count.
 */
export function lastingOnSheet(actor, except) {
  const riders = LASTING.filter((status) => isShown(actor, status)).flatMap((status) => ridersOf(statusId(status)));
  const excepted = except ? effectsOf(actor, except).map(statusOf) : [];
  const counts = (/** @type {string} */ status) => !riders.includes(statusId(status)) && !excepted.includes(status);
  return LASTING.filter((status) => counts(status) && lastingEffect(actor, status));
}

/**
 * The effect that stands for a lasting condition: the module's own from any scene, or one made by the token's HUD.
 * @param {Actor} actor
 * @param {string} status
 */
function lastingEffect(actor, status) {
  if (!LASTING.includes(status) || !game.settings.get("tussle", "icons")) return undefined;
  const plainCounts = !DOWN.includes(status) && game.settings.get("tussle", "iconRemoval");
  const isPlain = (/** @type {ActiveEffect} */ effect) =>
    plainCounts && !effect.origin && effect.statuses.size === 1 && effect.statuses.has(statusId(status));
  return ownEffects(actor).find((effect) => effect.active && (statusOf(effect) === status || isPlain(effect)));
}

/**
 * @param {Scene} scene
 * @param {Record<string, Tussle.Token>} tokens
 * @param {History} [history]
 */
export async function syncStatuses(scene, tokens, history = { takenOff: () => [], lastStatuses: new Map() }) {
  registerStatuses();
  const sync = (/** @type {Actor} */ actor) =>
    game.settings.get("tussle", "icons") ? syncActor(actor, scene, tokens, history) : remove(actor, scene, () => true);
  const failure = (await Promise.allSettled(actorsOf(scene).map(sync))).find((result) => result.status === "rejected");
  if (failure) throw failure.reason;
}

/**
 * Takes off the icons of a scene's holds, and leaves those of lasting conditions. Needs no service.
 * @param {Scene} scene
 */
export async function removeHolds(scene, actors = actorsOf(scene)) {
  for (const actor of actors) await remove(actor, scene, (status) => HOLDS.includes(status));
}

/**
 * The world's actors are all included, since a linked one keeps its effects when its token is deleted.
 * @param {Scene} scene
 * @returns {Actor[]}
 */
function actorsOf(scene) {
  const unlinked = scene.tokens.contents.flatMap((token) => (!token.actorLink && token.actor ? [token.actor] : []));
  return [...game.actors, ...unlinked];
}

/**
 * An unlinked token's actor also has the effects of its base actor, which belong to another creature.
 * @param {Actor} actor
 */
function ownEffects(actor) {
  return actor.effects.filter((effect) => !actor.token?.baseActor?.effects.has(effect.id ?? ""));
}

/**
 * The module's effects on an actor for this scene. On an unlinked token, that includes effects copied from another
 * scene. The world's id is passed over, since a copy of the world has another.
 * @param {Actor} actor
 * @param {Scene} scene
 */
function effectsOf(actor, scene) {
  return ownEffects(actor).filter((effect) => {
    const from = effect.getFlag("tussle", "encounter");
    return from && (actor.token || from.endsWith(`.${scene.id}`));
  });
}

/**
 * Whoever is not in the fight keeps the icons of their lasting conditions, and brings them into their next one.
 * @param {Actor} actor
 * @param {Scene} scene
 * @param {Record<string, Tussle.Token>} tokens
 * @param {History} history
 */
async function syncActor(actor, scene, tokens, { takenOff, lastStatuses }) {
  const id = idOfActor(actor);
  const token = tokens[id];
  if (!token) {
    const kept = LASTING.filter((status) => lastStatuses.get(id)?.includes(status) ?? true);
    return remove(actor, scene, (status) => !kept.includes(status));
  }
  const statuses = withRiders(token.statuses);
  await remove(actor, scene, (status) => !statuses.includes(status));
  for (const status of statuses) {
    if (!takenOff(id).includes(status)) await show(actor, scene, status, describe(status, token, tokens));
  }
}

/**
 * @param {Actor} actor
 * @param {Scene} scene
 * @param {string} status
 * @param {{name: string, description: string}} words
 */
async function show(actor, scene, status, words) {
  const encounter = encounterOf(scene);
  const own = effectsOf(actor, scene).find((effect) => statusOf(effect) === status);
  const effect = own ?? lastingEffect(actor, status);
  const current = own && !own.disabled && own.name === words.name && own.description === words.description;
  if (effect && !current) {
    await effect.update({ ...words, disabled: false, flags: { tussle: { encounter, status } } }, ownChange());
  } else if (!effect && !hasStatusEffect(actor, status, (other) => !statusOf(other) || LASTING.includes(status))) {
    await createEffect(actor, encounter, status, words);
  }
}

/**
 * The statuses to show, in the catalogue's order. If the system would add Prone to Unconscious, the module makes that
 * effect itself and first, since the system's would be left behind.
 * @param {string[]} statuses
 */
function withRiders(statuses) {
  const riders = statuses.flatMap((status) => ridersOf(statusId(status)));
  return STATUSES.map(({ name }) => name).filter((name) => statuses.includes(name) || riders.includes(statusId(name)));
}

/**
 * @param {string} status
 * @param {Tussle.Token} token
 * @param {Record<string, Tussle.Token>} tokens
 */
function describe(status, token, tokens) {
  const causers = (token.by[status] ?? []).flatMap((id) => tokens[id] ?? []);
  const names = causers.flatMap(({ hidden, public_name }) => (hidden ? [] : [public_name])).join(", ");
  const label = labelIn(STATUSES, status);
  const name = names ? t("Effect.name", { status: label, names: names.replace(/[<>]/g, "") }) : label;
  return { name, description: `<p>${escapeForEnrichment(token.notes[status] ?? "")}</p>` };
}

/**
 * @param {Actor} actor
 * @param {string} encounter
 * @param {string} status
 * @param {{name: string, description: string}} words
 */
export async function createEffect(actor, encounter, status, words) {
  const template = (await getDocumentClass("ActiveEffect").fromStatusEffect(statusId(status))).toObject();
  const flags = { tussle: { encounter, status }, ...(status === "dead" ? { core: { overlay: true } } : {}) };
  const effect = { ...template, ...words, ...alwaysShown(), flags: { ...template.flags, ...flags } };
  // dnd5e gives each status a fixed id, so a disabled copy would be in the way.
  const copy = template._id && actor.effects.get(template._id);
  if (copy) await actor.deleteEmbeddedDocuments("ActiveEffect", [copy.id ?? ""], ownChange());
  await actor.createEmbeddedDocuments("ActiveEffect", [effect], { keepId: true, ...ownChange() });
}

/**
 * @param {Actor} actor
 * @param {Scene} scene
 * @param {(status: string) => boolean} unwanted
 */
async function remove(actor, scene, unwanted) {
  const ids = effectsOf(actor, scene).flatMap((effect) => (unwanted(statusOf(effect)) && effect.id) || []);
  if (ids.length) await actor.deleteEmbeddedDocuments("ActiveEffect", ids, ownChange());
}
