/** Makes and removes the self-test's scene, actors and combat. Their ids are fixed, so any later visit can find them. */
import { enqueue, takeCharge } from "../referee/job-queue.js";
import { ignoring } from "../refusal.js";
import { call } from "../service/http.js";
import { t } from "../text.js";
import { pause } from "./findings.js";

/** The service tells no webhook of an encounter whose id ends with this. */
export const SCENE_ID = "TussleSelfTest00";
export const COMBAT_ID = "TussleSelfTest01";
export const SQUARE = 100;

/** Each token's id, which is its actor's too, and the square where it starts. */
export const CAST = {
  hero: { id: "TussleSelfTest02", column: 2, row: 2, linked: true },
  brute: { id: "TussleSelfTest03", column: 3, row: 2, linked: false },
  bystander: { id: "TussleSelfTest04", column: 3, row: 5, linked: true },
};

const ACTOR_IDS = Object.values(CAST).map(({ id }) => id);
const QUEUE_PATIENCE = 10_000;

/** Stated as a referee's corrections, so that loaded dice give the same results in every game system. */
const STATS = {
  ...{ size: "medium", strength: 12, dexterity: 10, hit_dice: 2, armor_class: 10, attack_bonus: 0 },
  ...{ strength_modifier: 0, damage_bonus: 0, counters: false, incorporeal: false },
  weapon: { kind: "small", damage: "1d6" },
};

/** @param {Tussle.GameSystem} system */
export async function createScratch(system) {
  await game.settings.set("tussle", "selfTestUnfinished", game.world.id);
  const grid = { type: CONST.GRID_TYPES.SQUARE, size: SQUARE, distance: 5, units: "ft" };
  const size = { width: 9 * SQUARE, height: 7 * SQUARE, padding: 0, grid };
  const unseen = { active: false, navigation: false, tokenVision: false };
  const flags = { tussle: { selfTestBy: game.user.id ?? "" } };
  const data = { _id: SCENE_ID, name: t("SelfTest.name"), ...size, ...unseen, flags };
  const scene = await getDocumentClass("Scene").create(data, { keepId: true });
  const corrections = Object.fromEntries(Object.entries(STATS).map(([field, value]) => [field, [value]]));
  for (const [role, { id, column, row, linked }] of Object.entries(CAST)) {
    const name = `${t("SelfTest.name")}: ${t(`SelfTest.Role.${role}`)}`;
    const actor = { _id: id, name, type: actorType(linked, system), flags: { tussle: { corrections } } };
    await getDocumentClass("Actor").create(actor, { keepId: true });
    const place = { x: column * SQUARE, y: row * SQUARE };
    const shown = { disposition: linked ? 1 : -1, displayName: CONST.TOKEN_DISPLAY_MODES.ALWAYS };
    const token = /** @type {any} */ ({ _id: id, name, actorId: id, actorLink: linked, ...place, ...shown });
    await scene?.createEmbeddedDocuments("Token", [token], { keepId: true });
  }
  return scene;
}

/**
 * @param {boolean} isCharacter
 * @param {Tussle.GameSystem} system
 * @returns {any}
 */
function actorType(isCharacter, { mapping }) {
  const types = game.documentTypes.Actor.filter((type) => type !== "base");
  const usual = isCharacter ? /^(character|player|pc|adventurer|hero)$/i : /^(monster|npc|creature)$/i;
  const mapped = types.find((type) => mapping?.monster_types?.includes(type) === !isCharacter);
  return types.find((type) => usual.test(type)) ?? mapped ?? types[0];
}

/**
 * Whether a message is one of the self-test's cards, or something that the game system said about its actors.
 * @param {ChatMessage} message
 */
export function isScratchMessage(message) {
  const card = message.getFlag("tussle", "card");
  if (card) return card.scene === SCENE_ID;
  const named = message.content.includes(`${t("SelfTest.name")}: `);
  return named || ACTOR_IDS.includes(message.speaker.actor ?? "") || Boolean(message.getFlag("tussle", "selfTest"));
}

function scratchDocuments() {
  const actors = ACTOR_IDS.map((id) => game.actors.get(id));
  const documents = [game.scenes.get(SCENE_ID), game.combats.get(COMBAT_ID), ...actors];
  return [...documents.flatMap((document) => document ?? []), ...game.messages.filter(isScratchMessage)];
}

export function deleteScratchFight() {
  const path = `/v1/encounters/${encodeURIComponent(`${game.world.id}.${SCENE_ID}`)}`;
  return call("DELETE", path).catch(ignoring("unknown_encounter"));
}

/**
 * Removes all that it can, whatever fails.
 * @returns {Promise<unknown[]>} The errors. If there are any, a later visit tries again.
 */
export async function removeScratch() {
  const drain = async () => (await takeCharge()) && enqueue(() => {});
  await Promise.race([drain().catch(() => null), pause(QUEUE_PATIENCE)]);
  // With no fight on it, deleting the scene sets off none of the module's own tidying, which would race this.
  await game.scenes
    .get(SCENE_ID)
    ?.unsetFlag("tussle", "fight")
    .catch(() => null);
  // Twice, since a game system may answer a deletion with a message, or delete a scene's combat by itself.
  for (let pass = 0; pass < 2; pass++) {
    for (const document of scratchDocuments()) {
      if (scratchDocuments().includes(document)) await document.delete().catch(() => null);
    }
  }
  const types = scratchDocuments().map(({ documentName }) => documentName);
  /** @type {unknown[]} */
  const errors = types.length ? [t("SelfTest.Finding.not_deleted", { types: types.join(", ") })] : [];
  await deleteScratchFight().catch((error) => errors.push(error));
  if (!errors.length) await game.settings.set("tussle", "selfTestUnfinished", "");
  return errors;
}

/** Whether another referee is in the middle of a self-test. */
export function isTestedElsewhere() {
  const runner = game.users.get(game.scenes.get(SCENE_ID)?.getFlag("tussle", "selfTestBy") ?? "");
  return Boolean(runner?.active && !runner.isSelf);
}

/** Whether a self-test was cut short by a reload, a crash or an outage. */
export function hasLeftovers() {
  const unfinished = game.settings.get("tussle", "selfTestUnfinished") === game.world.id || game.scenes.has(SCENE_ID);
  return (unfinished || ACTOR_IDS.some((id) => game.actors.has(id))) && !isTestedElsewhere();
}
