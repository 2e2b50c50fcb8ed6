/** Gives a world that was copied or renamed the fights of its original, whose encounters are named after that world. */
import { explain } from "../refusal.js";
import { exportFight, replaceFight } from "../service/copying.js";
import { listEncounters } from "../service/encounters.js";
import { destination, isOutage } from "../service/http.js";
import { warn } from "../text.js";
import { encounterOf } from "../world/ids.js";

/** On the service the original keeps its own fights, and from here on the two worlds play apart. */
export async function adoptOriginalsFights() {
  const [original, host] = [game.settings.get("tussle", "worldId"), destination()];
  if (original === game.world.id || !host) return;
  // A fight that cannot be copied is reported, and must not stop all play.
  await copyFights(original, host).catch((error) => (isOutage(error) ? Promise.reject(error) : warn(explain(error))));
  await game.settings.set("tussle", "worldId", game.world.id);
}

/**
 * @param {string} original The other world's id, which is empty in a new world.
 * @param {import("../service/http.js").Destination} host
 */
async function copyFights(original, host) {
  const fights = [];
  for (const id of original ? await listEncounters() : []) {
    const scene = game.scenes.find((scene) => id === `${original}.${scene.id}`);
    if (scene) fights.push({ id, scene, fight: await exportFight(id, host, host) });
  }
  for (const { id, scene, fight } of fights) {
    await replaceFight(encounterOf(scene), fight, host);
    if (host === "built-in") await replaceFight(id, null, host);
  }
}
