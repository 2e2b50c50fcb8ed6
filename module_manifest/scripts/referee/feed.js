/**
 * Follows the service's feed of results. Foundry's own actions are shown from the feed too, like any other tool's, so a
 * result is not lost if the page reloads between the roll and the card.
 */
import { reporting } from "../refusal.js";
import { fetchEncounter } from "../service/encounters.js";
import { call } from "../service/http.js";
import { publicFight, publishFight } from "../world/fight.js";
import { sceneOf } from "../world/ids.js";
import { syncStatuses } from "../world/statuses.js";
import { showResult } from "./results.js";

/** @returns {Promise<{changes: Tussle.Reply[], deleted: string[], cursor: number, more: boolean}>} */
function fetchChanges() {
  const cursor = game.settings.get("tussle", "cursor");
  return call("GET", `/v1/changes?after=${cursor < 0 ? "now" : cursor}`);
}

export async function hasChanges() {
  return (await fetchChanges()).cursor !== game.settings.get("tussle", "cursor");
}

/** @param {import("./results.js").Send} send */
export async function catchUp(send) {
  const { changes, deleted, cursor, more } = await fetchChanges();
  const results = changes.flatMap((reply) => {
    const scene = sceneOf(reply.encounter);
    return scene ? [{ scene, reply }] : [];
  });
  for (const { scene, reply } of results) await showResult(scene, reply, send);
  const scenes = [...results.map(({ scene }) => scene), ...deleted.flatMap((id) => sceneOf(id) ?? [])];
  const databaseReplaced = cursor < game.settings.get("tussle", "cursor");
  if (databaseReplaced) scenes.push(...game.scenes.filter((scene) => Boolean(publicFight(scene))));
  for (const scene of new Set(scenes)) await syncScene(scene);
  if (cursor !== game.settings.get("tussle", "cursor")) await game.settings.set("tussle", "cursor", cursor);
  for (const { scene, reply } of results) Hooks.callAll("tussle.result", reply, scene);
  if (more) await catchUp(send);
}

/**
 * Makes a scene's icons and summary agree with the service.
 * @param {Scene} scene
 */
export async function syncScene(scene) {
  const encounter = await fetchEncounter(scene);
  await reporting(() => syncStatuses(scene, encounter?.tokens ?? {}));
  await publishFight(scene, encounter);
  return encounter;
}
