/** The check of the combat tracker, with the game system's own class of combat. */
import { idOf } from "../../world/ids.js";
import { ensureEqual, pause, skipUnless } from "../findings.js";
import { COMBAT_ID } from "../scratch.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** Time for a round that should not be resolved to show that it is. */
const QUIET = 600;

/** @param {Stage} stage */
export async function rounds(stage) {
  skipUnless(game.settings.get("tussle", "rounds") !== "off", "rounds");
  await stage.grab();
  // Nobody rolls, so the grip lasts and no die is asked for.
  for (const token of [stage.hero, stage.brute])
    await stage.act({ type: "declare", actor: idOf(token), intent: "hold" });
  const stopTime = Hooks.on("preUpdateCombat", keepWorldTime);
  const markMessages = Hooks.on("preCreateChatMessage", markAsScratch);
  try {
    const combat = await stage.createCombat();
    await combat.startCombat();
    await advance(stage, combat, 1, "round_not_resolved");
    await combat.previousRound();
    await advance(stage, combat, 1, "round_repeated");
    await advance(stage, combat, 2, "round_not_resolved");
  } finally {
    Hooks.off("preUpdateCombat", stopTime);
    Hooks.off("preCreateChatMessage", markMessages);
  }
}

/**
 * @param {Stage} stage
 * @param {Combat} combat
 * @param {number} expected How many rounds should have been resolved afterwards.
 * @param {string} key
 */
async function advance(stage, combat, expected, key) {
  const resolved = async () => {
    const encounter = await stage.encounter();
    if (encounter?.paused) await stage.act({ type: "end_round" });
    return (encounter?.round ?? 1) - (encounter?.paused ? 0 : 1);
  };
  await combat.nextRound();
  await stage.waitFor(async () => (await resolved()) >= expected);
  await pause(QUIET);
  await stage.run(() => {});
  ensureEqual(await resolved(), expected, key);
}

/**
 * A new round moves the world's clock on, which would burn torches and end spells.
 * @param {Combat} combat
 * @param {object} _changes
 * @param {object} options
 */
function keepWorldTime(combat, _changes, options) {
  if (combat.id === COMBAT_ID && "worldTime" in options) foundry.utils.setProperty(options, "worldTime.delta", 0);
}

/**
 * Systems announce initiative and new rounds in messages that name no actor.
 * @param {ChatMessage} message
 */
function markAsScratch(message) {
  if (!message.speaker.actor && !message.style) message.updateSource({ flags: { tussle: { selfTest: true } } });
}
