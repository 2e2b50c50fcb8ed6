/** Makes the icons on a scene's tokens equal the service's statuses, touching only the module's own effects. */
import { STATUSES } from "../catalogue.js";
import { entryIn, labelIn } from "../lookup.js";
import { escapeForEnrichment, t } from "../text.js";
import { encounterOf, idOfActor, ownChange } from "./ids.js";
import { addStatus, alwaysShown, isStatus, removeStatus, ridersOf } from "./versions.js";

export const LASTING = STATUSES.filter(({ kind }) => kind === "lasting").map(({ name }) => name);
export const HOLDS = STATUSES.filter(({ kind }) => kind !== "lasting").map(({ name }) => name);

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
 * @param {Scene} scene
 * @param {Record<string, Tussle.Token>} tokens
 */
export async function syncStatuses(scene, tokens) {
  registerStatuses();
  const wanted = game.settings.get("tussle", "icons") ? tokens : {};
  const results = await Promise.allSettled(
    actorsOf(scene).map((actor) => syncActor(actor, encounterOf(scene), wanted)),
  );
  const failure = results.find((result) => result.status === "rejected");
  if (failure) throw failure.reason;
}

/**
 * Takes off the icons of holds, and leaves those of lasting conditions. Needs no service.
 * @param {Scene} scene
 */
export async function removeHolds(scene) {
  for (const actor of actorsOf(scene)) await remove(actor, encounterOf(scene), (status) => HOLDS.includes(status));
}

/**
 * Takes off what an encounter left on the world's actors, when its scene is gone.
 * @param {string} encounter
 */
export async function removeAll(encounter) {
  for (const actor of game.actors) await remove(actor, encounter, () => true);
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
 * The module's effects on an actor for this encounter. On an unlinked token, that includes effects copied from another
 * scene, but not those inherited from the base actor.
 * @param {Actor} actor
 * @param {string} encounter
 */
function effectsOf(actor, encounter) {
  return actor.effects.filter((effect) => {
    const from = effect.getFlag("tussle", "encounter");
    if (!from || !actor.token) return from === encounter;
    return !actor.token.baseActor?.effects.has(effect.id ?? "");
  });
}

/**
 * @param {Actor} actor
 * @param {string} encounter
 * @param {Record<string, Tussle.Token>} tokens
 */
async function syncActor(actor, encounter, tokens) {
  const token = tokens[idOfActor(actor)];
  const statuses = withRiders(token?.statuses ?? []);
  await remove(actor, encounter, (status) => !statuses.includes(status));
  for (const status of statuses) {
    const effect = effectsOf(actor, encounter).find((effect) => statusOf(effect) === status);
    const words = describe(status, token, tokens);
    const stale = effect?.disabled || effect?.name !== words.name || effect.description !== words.description;
    if (effect && stale) await effect.update({ ...words, disabled: false }, ownChange());
    if (!effect && !hasStatusEffect(actor, status)) await createEffect(actor, encounter, status, words);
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
  const names = (token.by[status] ?? []).flatMap((id) => tokens[id]?.public_name ?? []).join(", ");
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
 * @param {string} encounter
 * @param {(status: string) => boolean} unwanted
 */
async function remove(actor, encounter, unwanted) {
  const ids = effectsOf(actor, encounter).flatMap((effect) => (unwanted(statusOf(effect)) && effect.id) || []);
  if (ids.length) await actor.deleteEmbeddedDocuments("ActiveEffect", ids, ownChange());
}
