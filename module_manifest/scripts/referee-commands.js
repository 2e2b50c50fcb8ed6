/** The referee's commands for a whole fight, which the macros, the panel and the cards share. */
import { currentRoundKey, endFight as finishFight, offerEndFight } from "./automation/rounds.js";
import { saveOfflineAction } from "./referee/offline-actions.js";
import { refused } from "./refusal.js";
import { viewedScene } from "./selection.js";
import { requireReferee, send } from "./send.js";
import { isOutage } from "./service/http.js";
import { inform, t } from "./text.js";
import { confirm } from "./ui/questions.js";
import { publicFight, publishNoHolds } from "./world/fight.js";
import { removeHolds } from "./world/statuses.js";

/** Sends the round's number, so that a second referee's click or an old card's button cannot end another round. */
export async function endRound(scene = viewedScene(), round = publicFight(scene)?.round) {
  requireReferee();
  const action = { type: "end_round", round };
  const quiet = publicFight(scene)?.links.length === 0;
  try {
    const taken = await send(scene, action, { once: currentRoundKey(scene) });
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
 * Ends the fight without asking. If the service is down, removes the holds in Foundry and saves the action for later.
 */
export async function clearAll(scene = viewedScene()) {
  requireReferee();
  try {
    return await finishFight(scene);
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
