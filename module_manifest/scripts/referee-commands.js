/** The referee's commands for a whole fight, which the macros, the panel and the cards share. */
import { endFight as finishFight, offerEndFight } from "./automation/end-fight.js";
import { saveOfflineAction } from "./referee/offline-actions.js";
import { refused } from "./refusal.js";
import { viewedScene } from "./selection.js";
import { requireReferee, send } from "./send.js";
import { isOutage } from "./service/http.js";
import { inform, t } from "./text.js";
import { confirm } from "./ui/questions.js";
import { hasWrestling, leadingCombat } from "./world/combat-rounds.js";
import { holdsElsewhere, publicFight, publishNoHolds } from "./world/fight.js";
import { idOf } from "./world/ids.js";
import { removeHolds } from "./world/statuses.js";

/** Sends the round's number, so that a second referee's click or an old card's button cannot end another round. */
export async function endRound(scene = viewedScene(), round = publicFight(scene)?.round) {
  requireReferee();
  const action = { type: "end_round", round };
  const quiet = !hasWrestling(publicFight(scene));
  const id = !publicFight(scene)?.paused && leadingCombat(scene)?.id;
  try {
    const taken = await send(scene, action, id ? { combat: { id } } : {});
    if (taken && quiet) inform(t("Notice.quiet_round"));
    return taken;
  } catch (error) {
    if (!refused(error, "already_done")) throw error;
    return (await confirm(t("Macro.end-round"), t("Round.again"), t("Round.yes"))) && send(scene, action);
  }
}

export function undo(scene = viewedScene()) {
  requireReferee();
  return send(scene, { type: "undo" });
}

export function endFight(scene = viewedScene()) {
  requireReferee();
  const captives = publicFight(scene)?.fighters.some((fighter) => fighter.statuses.includes("held"));
  return captives ? offerEndFight(scene) : finishFight(scene);
}

/**
 * Ends the fight without asking, and any hold that the scene's characters are in elsewhere. If the service is down,
 * removes this scene's holds in Foundry and saves the action for later.
 */
export async function clearAll(scene = viewedScene()) {
  requireReferee();
  try {
    const read = scene.tokens.map(idOf).filter((id) => holdsElsewhere(scene, id).length);
    return await finishFight(scene, [], { read });
  } catch (error) {
    if (!isOutage(error) && !refused(error, "referee_offline", "no_answer")) throw error;
  }
  if (publicFight(scene)?.paused) await saveOfflineAction(scene, { type: "end_round" });
  if (publicFight(scene)) await saveOfflineAction(scene, { type: "end_fight" });
  await removeHolds(scene);
  await publishNoHolds(scene);
  inform(t("Notice.cleared"));
  return true;
}
