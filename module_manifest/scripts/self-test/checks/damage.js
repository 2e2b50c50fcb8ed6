/** The checks of damage and its undo, which compare the whole actor, its place in the tracker and the chat. */
import { handleOrder } from "../../referee/orders.js";
import { idOf } from "../../world/ids.js";
import { ensure, ensureEqual, Finding, pause } from "../findings.js";
import { isScratchMessage } from "../scratch.js";
import { HIT_POINTS } from "../stage.js";

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {import("../stage.js").ScratchToken} ScratchToken */

const BLOW = 4;

/** Time for a game system to react to a change of hit points, which nothing lets us wait for. */
const REACTION = 400;

/** @param {Stage} stage */
export async function damage(stage) {
  const announced = await strikeBoth(stage, HIT_POINTS);
  ensure(!announced, "damage_announced");
}

/** @param {Stage} stage */
export async function lethalDamage(stage) {
  if (await strikeBoth(stage, 1)) throw new Finding("warning", "death_announced");
}

/**
 * @param {Stage} stage
 * @param {number} points What each victim has before the blow.
 * @returns {Promise<boolean>} Whether anything but the module told the players.
 */
async function strikeBoth(stage, points) {
  if (!stage.system.hit_points) throw new Finding("skipped", "no_hit_points");
  const combat = await stage.createCombat();
  const earlier = new Set(game.messages);
  for (const victim of [stage.brute, stage.hero]) await stage.setHitPoints(victim, points);
  await pause(REACTION);
  await strikeAndUndo(stage, combat, stage.hero, stage.brute);
  await strikeAndUndo(stage, combat, stage.brute, stage.hero);
  const said = game.messages.filter((message) => !earlier.has(message) && isScratchMessage(message));
  return said.some((message) => !message.whisper.length && !message.getFlag("tussle", "card"));
}

/**
 * @param {Stage} stage
 * @param {Combat} combat
 * @param {ScratchToken} attacker
 * @param {ScratchToken} victim
 */
async function strikeAndUndo(stage, combat, attacker, victim) {
  const { name } = victim;
  const [points, before] = [stage.hitPoints(victim), snapshot(combat, victim)];
  const target = idOf(victim);
  const { revision } = await stage.act({ type: "attack", actor: idOf(attacker), target }, [
    [attacker, "attack", 20],
    [attacker, "damage", BLOW],
  ]);
  // With automatic damage, a killing blow has opened a question. The order below is its answer.
  await stage.closeWindows();
  const order = /** @type {const} */ ({ kind: "damage", scene: stage.scene.id ?? "", revision, target });
  for (let click = 0; click < 2; click++) await stage.run(() => handleOrder(order, game.user));
  await pause(REACTION);
  ensureEqual(Math.max(stage.hitPoints(victim), 0), Math.max(points - BLOW, 0), "wrong_damage", { name });
  await stage.act({ type: "undo" });
  await pause(REACTION);
  await stage.waitFor(() => !differences(before, snapshot(combat, victim)).length);
  const changed = differences(before, snapshot(combat, victim));
  ensure(!changed.length, "undo_incomplete", { name, changed: changed.join("; ") });
}

/**
 * Every value by its path, without Foundry's and the module's own bookkeeping.
 * @param {Combat} combat
 * @param {ScratchToken} token
 * @returns {Tussle.Values}
 */
function snapshot(combat, token) {
  const { effects, items, ...actor } = token.actor.toObject();
  const values = foundry.utils.flattenObject({
    ...actor,
    items: items.map(({ name }) => name),
    effects: effects.map(({ name }) => name).sort(),
    defeated: combat.combatants.find((entry) => entry.tokenId === token.id)?.defeated,
  });
  return Object.fromEntries(Object.entries(values).filter(([path]) => !/^(_stats|flags\.tussle)\./.test(path)));
}

/**
 * A value that was unset and is now zero has not changed.
 * @param {Tussle.Values} before
 * @param {Tussle.Values} after
 */
function differences(before, after) {
  return Object.keys({ ...before, ...after }).flatMap((path) => {
    const [was, is] = [before, after].map((values) => JSON.stringify(values[path] || 0));
    return was === is ? [] : [`${path}: ${was} → ${is}`];
  });
}
