/** What the table did while the service was down. It waits on the scene, so that it outlives a reload. */
import { postAction } from "../service/encounters.js";
import { isOutage } from "../service/http.js";
import { stableId } from "../world/ids.js";

/**
 * @param {Scene} scene
 * @param {Tussle.Action} action
 */
export async function owe(scene, action) {
  const at = game.time.serverTime;
  const key = stableId(JSON.stringify(action));
  await scene.setFlag("tussle", "owed", { [key]: { action, at, once: `owed:${key}:${at}` } });
}

export function scenesOwing() {
  return game.scenes.filter((scene) => Boolean(scene.getFlag("tussle", "owed")));
}

/**
 * A refusal settles the debt too: it means that the action was taken already, or no longer applies.
 * @param {Scene} scene
 */
export async function pay(scene) {
  const owed = Object.values(scene.getFlag("tussle", "owed") ?? {}).sort((a, b) => a.at - b.at);
  for (const { action, once } of owed) {
    await postAction(scene, { action, once }).catch((error) => (isOutage(error) ? Promise.reject(error) : null));
  }
  await scene.unsetFlag("tussle", "owed");
}
