/** How far this world has shown its host's feed. Each host has settings of its own. */
import { hostInUse } from "../service/host.js";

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
