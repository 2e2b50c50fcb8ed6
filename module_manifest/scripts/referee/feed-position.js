/** How far this world has shown its host's feed. Each host has settings of its own. */
import { ignoring } from "../refusal.js";
import { hostInUse } from "../service/host.js";
import { call } from "../service/http.js";
import { inform, t } from "../text.js";

/** @typedef {{cursor: number, epoch?: string}} Position The epoch names the history in which the cursor counts. */

const SETTINGS = /** @type {const} */ ({
  service: { cursor: "cursor", epoch: "epoch" },
  "built-in": { cursor: "builtInCursor", epoch: "builtInEpoch" },
});

/** The cursor is negative in a world that has never followed the service. */
export function feedPosition() {
  const { cursor, epoch } = SETTINGS[hostInUse()];
  return { cursor: game.settings.get("tussle", cursor), epoch: game.settings.get("tussle", epoch) };
}

/**
 * The epoch is stored last, so that an interruption cannot leave an old cursor in a new epoch.
 * @param {Position} position
 */
export async function storeFeedPosition({ cursor, epoch = "" }, host = hostInUse()) {
  const names = SETTINGS[host];
  if (cursor !== game.settings.get("tussle", names.cursor)) await game.settings.set("tussle", names.cursor, cursor);
  if (epoch !== game.settings.get("tussle", names.epoch)) await game.settings.set("tussle", names.epoch, epoch);
}

/**
 * Tells the service how far this world has got, since a backup of the world can turn its own cursor back. The built-in
 * engine needs no bookmark: its fights are restored with the world. The first release's service has no bookmarks.
 * @returns {Promise<Position | null>} The furthest that the world has ever got.
 */
export async function placeBookmark() {
  const position = feedPosition();
  if (hostInUse() !== "service" || position.cursor < 0) return null;
  return call("POST", "/v1/bookmarks", { name: game.world.id, ...position }).catch(ignoring("not_found"));
}

/** Keeps a restored world from repeating the cards, damage and throws that it had shown after its backup was made. */
export async function skipWhatWasShown() {
  const furthest = await placeBookmark();
  const { cursor, epoch } = feedPosition();
  if (!furthest) return;
  const isInLaterEpoch = Boolean(epoch) && furthest.epoch !== epoch;
  if (!isInLaterEpoch && furthest.cursor <= cursor) return;
  await storeFeedPosition(furthest);
  inform(t("Notice.restored"));
}
