/** Builds the request for an undo. */
import { refusal } from "../refusal.js";
import { scenePath } from "../service/encounters.js";
import { call } from "../service/http.js";
import { fighterIn, storedFight } from "../world/fight.js";
import { idOf } from "../world/ids.js";

/** How far back in the log to look for the action that an undo will take back. */
const RECENT = 20;

/**
 * A card's Undo works only if its action is the latest that has not been undone. Stat updates and undos raise the
 * revision too, so this checks the log and not the revision alone.
 *
 * An undo takes no stats, so it is kept from the players if it touches a token that the service takes to be visible.
 * @param {Scene} scene
 * @param {Tussle.Order} order
 */
export async function undoRequest(scene, { action, revision }) {
  const fight = storedFight(scene);
  const untold = scene.tokens.filter((token) => token.hidden && !fighterIn(fight, idOf(token))?.hidden).map(idOf);
  if (!revision && !(fight && untold.length)) return { action };
  const after = revision ? revision - 1 : Math.max(0, (fight?.revision ?? 0) - RECENT);
  /** @type {{entries: Tussle.LogEntry[]}} */
  const { entries } = await call("GET", `${scenePath(scene)}/log?after=${after}`);
  const latest = entries.findLast((entry) => !entry.undone && !["setup", "undo"].includes(entry.action?.type ?? ""));
  if (revision && latest?.revision !== revision) throw refusal("stale_undo");
  const visibility = untold.some((id) => latest?.tokens[id]) ? "referee" : undefined;
  return { action, visibility, if_revision: revision && entries.at(-1)?.revision };
}
