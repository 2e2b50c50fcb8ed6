/** Moves a world to the other host. The world's `host` setting changes last, so an interrupted move changes no fight. */
import { refusal } from "../refusal.js";
import { copyRules, exportFight, firstRevision, replaceFight } from "../service/copying.js";
import { listEncounters } from "../service/encounters.js";
import { call, destination } from "../service/http.js";
import { pairing } from "../service/pairing.js";
import { sceneOf } from "../world/ids.js";
import { storeFeedPosition } from "./feed-position.js";
import { enqueue, takeCharge } from "./job-queue.js";
import { leaveUnusedHost } from "./lease.js";

/** @typedef {import("../service/host.js").Host} Host */
/** @typedef {import("../service/http.js").Destination} Destination */

/**
 * @typedef {object} Move
 * @property {number} fights
 * @property {{scene: string, actions: number}[]} leftBehind History that the new host does not have.
 * @property {string[]} keptAs The new ids of the service's encounters that were in the way.
 */

/**
 * @param {Host} host
 * @returns {Promise<Move>}
 */
export async function moveWorld(host) {
  const [from, to] = [destination(), destinationOf(host)];
  if (!from) throw refusal("unpaired");
  if (!(await takeCharge())) throw refusal("move_elsewhere");
  return enqueue(async () => {
    try {
      const move = await copyWorld(from, to);
      await switchTo(host);
      return move;
    } finally {
      leaveUnusedHost();
    }
  });
}

/**
 * Uses the other host as it is, for when the present one is lost for good.
 * @param {Host} host
 */
export function switchWithoutFights(host) {
  return switchTo(host).finally(leaveUnusedHost);
}

/** @param {Host} host */
function destinationOf(host) {
  const to = host === "built-in" ? host : pairing();
  if (!to) throw refusal("unpaired");
  return to;
}

/** @param {Destination} to */
function presentOfFeed(to) {
  return call("GET", "/v1/changes?after=now", undefined, { to });
}

/** @param {Host} host */
async function switchTo(host) {
  await storeFeedPosition(await presentOfFeed(destinationOf(host)), host);
  await game.settings.set("tussle", "host", host);
}

/**
 * Copies again if a bot acted meanwhile. Fights that are already equal are passed over.
 * @param {Destination} from
 * @param {Destination} to
 * @returns {Promise<Move>}
 */
async function copyWorld(from, to) {
  const fightsAt = async (/** @type {Destination} */ host) => (await listEncounters(host)).filter((id) => sceneOf(id));
  const keptAs = [];
  for (let attempt = 0; attempt < 3; attempt++) {
    const { cursor } = await presentOfFeed(from);
    await copyRules(from, to);
    const fights = await fightsAt(from);
    const ended = (await fightsAt(to)).filter((id) => !fights.includes(id));
    for (const id of ended) keptAs.push(await replaceFight(id, null, to));
    for (const id of fights) keptAs.push(await replaceFight(id, await exportFight(id, from, to), to));
    const leftBehind = await historyLeftBehind(fights, from, to);
    if (cursor !== (await presentOfFeed(from)).cursor) continue;
    return { fights: fights.length, leftBehind, keptAs: keptAs.flatMap((id) => id ?? []) };
  }
  throw refusal("move_busy");
}

/**
 * Asked after every import, since each one can make the built-in engine trim the history of those before it.
 * @param {string[]} fights
 * @param {Destination} from
 * @param {Destination} to
 */
async function historyLeftBehind(fights, from, to) {
  const left = [];
  for (const id of fights) {
    const actions = (await firstRevision(id, to)) - (await firstRevision(id, from));
    if (actions > 0) left.push({ scene: sceneOf(id)?.name ?? id, actions });
  }
  return left;
}
