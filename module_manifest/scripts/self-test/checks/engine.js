/** The checks of the rules' host: its results, its storage, and the players' way to it. */
import { restartEngine } from "../../built-in/writer.js";
import { hostInUse } from "../../service/host.js";
import { fighterIn, publicFight } from "../../world/fight.js";
import { idOf } from "../../world/ids.js";
import { ensure, ensureEqual, Finding } from "../findings.js";
import { askPlayer, connectedPlayer } from "../player.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export async function engine(stage) {
  const { statuses, binding } = (await stage.hold()).tokens[idOf(stage.brute)];
  ensureEqual({ statuses, binding }, { statuses: ["grappling", "held"], binding: 2 }, "wrong_result");
}

/**
 * The built-in engine is stopped and started again from what the world holds. The service is not Foundry's to restart.
 * @param {Stage} stage
 */
export async function storage(stage) {
  const { revision, tokens } = await stage.hold();
  const brute = idOf(stage.brute);
  if (hostInUse() === "built-in") await stage.run(restartEngine);
  const kept = await stage.encounter();
  const expected = { revision, statuses: tokens[brute].statuses };
  ensureEqual({ revision: kept?.revision, statuses: kept?.tokens[brute]?.statuses }, expected, "fight_lost");
  const summary = publicFight(stage.scene);
  ensureEqual({ revision: summary?.revision, statuses: fighterIn(summary, brute)?.statuses }, expected, "summary_lost");
}

/** @param {Stage} stage */
export async function relay(stage) {
  const player = connectedPlayer();
  if (!player) throw new Finding("skipped", "no_player");
  const [hero, brute] = [idOf(stage.hero), idOf(stage.brute)];
  const owner = CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER;
  await stage.hero.actor.update({ ownership: { [player.id ?? ""]: owner } });
  await stage.grab();
  const attempt = (/** @type {Tussle.Action} */ action) => askPlayer(stage, player, { action });
  ensureEqual(await attempt({ type: "release", actor: brute }), "not_yours", "relay_unguarded");
  ensureEqual(await attempt({ type: "end_fight" }), "referee_only", "relay_unguarded");
  ensureEqual(await attempt({ type: "release", actor: hero }), "taken", "relay_refused");
  const links = (await stage.encounter())?.links ?? [];
  ensure(!links.some(({ from }) => from === hero), "relay_lost");
}
