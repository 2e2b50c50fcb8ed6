/** Registers the module with Foundry's start-up hooks. */
import { api } from "./api.js";
import { watchArrivals } from "./automation/arrivals.js";
import { watchDragging } from "./automation/dragging.js";
import { watchCombatEnds } from "./automation/end-fight.js";
import { watchIcons } from "./automation/icons.js";
import { watchTokens } from "./automation/letting-go.js";
import { watchMovement } from "./automation/movement.js";
import { watchRounds } from "./automation/rounds.js";
import { connectToHost, onHostChange } from "./connecting.js";
import { requestResync } from "./referee/job-queue.js";
import { reporting } from "./refusal.js";
import { listen } from "./relay.js";
import { listenForSelfTest } from "./self-test/player.js";
import { removeLeftovers } from "./self-test/run.js";
import { registerSettings } from "./settings.js";
import { fillWaitingCards, watchCards } from "./ui/cards.js";
import { addHudButton, registerKeybindings, registerMenus } from "./ui/controls.js";
import { refreshPanel } from "./ui/panel.js";
import { offerRuleSets, showRuleSetOffer } from "./ui/rule-set-offer.js";
import { playersFight } from "./world/fight.js";
import { createMacros, fillHotbar, hasHotbarMacros } from "./world/macros.js";
import { watchNotices } from "./world/messages.js";
import { registerStatuses } from "./world/statuses.js";

Hooks.once("init", () => {
  game.modules.get("tussle").api = api;
  registerMenus();
  registerSettings(requestResync, onHostChange);
  registerKeybindings();
  // The chat log is drawn before "ready".
  watchCards();
  Hooks.on("renderChatMessageHTML", showRuleSetOffer);
});

// Later than "init" and "i18nInit", where some systems replace the list.
Hooks.once("setup", registerStatuses);

// Other systems add to the list after "ready". A token is always selected before its HUD shows the list.
Hooks.on("controlToken", registerStatuses);

Hooks.once("ready", async () => {
  listen();
  watchMovement();
  watchDragging();
  listenForSelfTest();
  watchIcons();
  watchFights();
  watchRounds();
  watchNotices();
  Hooks.on("renderTokenHUD", addHudButton);
  if (game.user.isGM) startRefereeing();
  await reporting(handOutMacros);
  Hooks.callAll("tussle.ready", api);
});

function watchFights() {
  Hooks.on("canvasReady", refreshPanel);
  Hooks.on(
    "updateToken",
    (token, changes) => void ("hidden" in changes && token.parent === canvas.scene && refreshPanel()),
  );
  Hooks.on("updateScene", (scene, changes) => {
    if (!Object.keys(changes.flags?.tussle ?? {}).some((key) => key.endsWith("fight"))) return;
    if (scene === canvas.scene) refreshPanel();
    Hooks.callAll("tussle.fightChanged", playersFight(scene), scene);
  });
}

function startRefereeing() {
  watchCombatEnds();
  watchTokens();
  watchArrivals();
  connectToHost(() => {
    fillWaitingCards();
    refreshPanel();
    removeLeftovers();
  });
  removeLeftovers();
}

async function handOutMacros() {
  if (game.users.activeGM?.isSelf) {
    await reporting(offerRuleSets);
    await createMacros();
  }
  // Enabling a module reloads every browser at once, so this one may be ready before the referee's has made the macros.
  const hook = Hooks.on("createMacro", () => void (hasHotbarMacros() && fill()));
  const fill = () => {
    Hooks.off("createMacro", hook);
    return reporting(fillHotbar);
  };
  if (hasHotbarMacros()) await fill();
}
