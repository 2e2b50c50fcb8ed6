/** `game.modules.get("tussle").api`: what the macros call, and what other modules may. */
import * as commands from "./commands.js";
import { reporting } from "./refusal.js";
import { viewedScene } from "./selection.js";
import { send, singly } from "./send.js";
import { openPanel } from "./ui/panel.js";
import { publicFight } from "./world/fight.js";
import { encounterOf, idOf } from "./world/ids.js";
import { statusIds } from "./world/statuses.js";

/**
 * Makes a command fit for a button: a double click counts once, and a refusal is shown, not thrown.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<boolean>} command
 * @returns {(...given: Arguments) => Promise<boolean>} Resolves to whether an action was taken.
 */
function button(command) {
  return async (...given) => {
    const click = [command.name, given.filter((value) => typeof value === "string"), clickContext()];
    return (await reporting(() => singly(click, () => command(...given)))) ?? false;
  };
}

/** The same macro for another token, or on another target, is another click. */
function clickContext() {
  return [...(canvas.tokens?.controlled ?? []), ...game.user.targets].map((token) => token.id);
}

export const api = {
  grab: button(commands.grab),
  attack: button(commands.attack),
  maneuver: button(commands.maneuver),
  intent: button(commands.intent),
  breakFree: button(commands.breakFree),
  release: button(commands.release),
  recover: button(commands.recover),
  snare: button(commands.snare),
  useAbility: button(commands.useAbility),
  actions: button(commands.actions),
  endRound: button(commands.endRound),
  undo: button(commands.undo),
  endFight: button(commands.endFight),
  clearAll: button(commands.clearAll),
  panel: openPanel,

  /**
   * Takes any action of the HTTP API. Rejects with an error whose `problem.code` tells why.
   * @param {Tussle.Action} action
   */
  act: (action, scene = viewedScene()) => send(scene, action),

  /** What every player may know of a scene's fight. */
  fight: (scene = viewedScene()) => publicFight(scene),

  idOf,
  encounterOf,
  statusIds,
};
