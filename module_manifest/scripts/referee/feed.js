/**
 * Follows the host's feed of results. Foundry's own actions are shown from the feed too, like any other tool's, so a
 * result is not lost if the page reloads between the roll and the card.
 */
import { listEncounters } from "../service/encounters.js";
import { call } from "../service/http.js";
import { publicFight } from "../world/fight.js";
import { encounterOf, sceneOf } from "../world/ids.js";
import { feedPosition, placeBookmark, storeFeedPosition } from "./feed-position.js";
import { showResult } from "./results.js";
import { syncScene } from "./sync.js";

/**
 * The first release's service sends no `epoch` and no `imported`.
 * @typedef {import("./feed-position.js").Position & {changes: Tussle.Reply[], deleted: string[], imported?: string[], more: boolean}} FeedPage
 */

/** @returns {Promise<FeedPage>} */
function fetchChanges() {
  const { cursor, epoch } = feedPosition();
  const query = new URLSearchParams({ after: cursor < 0 ? "now" : String(cursor), ...(epoch && { epoch }) });
  return call("GET", `/v1/changes?${query}`);
}

/**
 * Whether the host's database was restored or replaced. The page then starts with the first action since.
 * @param {FeedPage} page
 */
function isReplaced(page) {
  const { cursor, epoch } = feedPosition();
  return page.cursor < cursor || Boolean(epoch && page.epoch !== epoch);
}

export async function hasChanges() {
  const page = await fetchChanges();
  return page.cursor !== feedPosition().cursor || isReplaced(page);
}

/** @param {import("./results.js").Send} send */
export async function catchUp(send) {
  const page = await fetchChanges();
  const results = page.changes.flatMap((reply) => {
    const scene = sceneOf(reply.encounter);
    return scene ? [{ scene, reply }] : [];
  });
  for (const { scene, reply } of results) await showResult(scene, reply, send);
  const changed = [...results.map(({ reply }) => reply.encounter), ...page.deleted, ...(page.imported ?? [])];
  const scenes = isReplaced(page) ? await scenesWithFights() : changed.flatMap((id) => sceneOf(id) ?? []);
  for (const scene of new Set(scenes)) await syncScene(scene, { replies: page.changes });
  await storeFeedPosition(page);
  // Nothing waits for this, and a later bookmark covers one that fails.
  if (results.length) placeBookmark().catch(() => null);
  for (const { scene, reply } of results) Hooks.callAll("tussle.result", reply, scene);
  if (page.more) await catchUp(send);
}

/** The scenes that have a fight at the host, or that show one. */
export async function scenesWithFights() {
  const known = new Set(await listEncounters());
  return game.scenes.filter((scene) => known.has(encounterOf(scene)) || Boolean(publicFight(scene)));
}
