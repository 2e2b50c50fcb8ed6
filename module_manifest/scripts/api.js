/** `game.modules.get("tussle").api`: the functions that macros and other modules call. */
import * as commands from "./commands.js";
import { clearAll, endFight, endRound, undo } from "./referee-commands.js";
import { reporting } from "./refusal.js";
import { chosenTokens, viewedScene } from "./selection.js";
import { oncePerClick, send } from "./send.js";
import { openPanel } from "./ui/panel.js";
import { playersFight } from "./world/fight.js";
import { encounterOf, idOf } from "./world/ids.js";
import { statusIds } from "./world/statuses.js";

/**
 * Wraps a command so that a double click counts once, and a refusal is shown instead of thrown. Repeating a macro
 * with other tokens selected or targeted is not a double click.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<boolean>} command
 * @returns {(...given: Arguments) => Promise<boolean>} Resolves to whether an action was taken.
 */
function button(command) {
  return async (...given) => {
    const click = [command.name, given.filter((value) => typeof value === "string"), chosenTokens()];
    return (await reporting(() => oncePerClick(click, () => command(...given)))) ?? false;
  };
}

export const api = {
  grab: button(commands.grab),
  seize: button(commands.seize),
  seizeAfterHit: button(commands.seizeAfterHit),
  attack: button(commands.attack),
  maneuver: button(commands.maneuver),
  intent: button(commands.intent),
  breakFree: button(commands.breakFree),
  release: button(commands.release),
  recover: button(commands.recover),
  free: button(commands.free),
  cutFree: button(commands.cutFree),
  tieUp: button(commands.tieUp),
  untie: button(commands.untie),
  carry: button(commands.carry),
  snare: button(commands.snare),
  trap: button(commands.trap),
  useAbility: button(commands.useAbility),
  actions: button(commands.actions),
  endRound: button(endRound),
  undo: button(undo),
  endFight: button(endFight),
  clearAll: button(clearAll),
  panel: openPanel,

  /**
   * Takes any action of the HTTP API. Rejects with an error whose `problem.code` tells why.
   * @param {Tussle.Action} action
   */
  act: (action, scene = viewedScene()) => send(scene, action),

  /** What every player may know of a scene's fight. */
  fight: (scene = viewedScene()) => playersFight(scene),

  idOf,
  encounterOf,
  statusIds,
};
