/** Actions taken while the service was down. They are stored in the scene's "owed" flag, so they survive a reload. */
import { postAction } from "../service/encounters.js";
import { isOutage } from "../service/http.js";
import { stableId } from "../world/ids.js";

/**
 * @param {Scene} scene
 * @param {Tussle.Action} action
 */
export async function saveOfflineAction(scene, action) {
  const at = game.time.serverTime;
  const key = stableId(JSON.stringify(action));
  await scene.setFlag("tussle", "owed", { [key]: { action, at, once: `owed:${key}:${at}` } });
}

export function scenesWithOfflineActions() {
  return game.scenes.filter((scene) => Boolean(scene.getFlag("tussle", "owed")));
}

/**
 * A refused action is dropped, since it was either taken already or no longer applies.
 * @param {Scene} scene
 */
export async function sendOfflineActions(scene) {
  const owed = Object.values(scene.getFlag("tussle", "owed") ?? {}).sort((a, b) => a.at - b.at);
  for (const { action, once } of owed) {
    await postAction(scene, { action, once }).catch((error) => (isOutage(error) ? Promise.reject(error) : null));
  }
  await scene.unsetFlag("tussle", "owed");
}
