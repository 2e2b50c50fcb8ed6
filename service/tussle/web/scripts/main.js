/** The page's entry point. */

import { ignoreRepeats } from "./clicks.js";
import { redrawLiveDialogs } from "./dialogs/dialog.js";
import { catchPastesAndDrops } from "./dialogs/paste.js";
import { showWebhooks } from "./dialogs/webhooks.js";
import { render } from "./dom.js";
import { encounterName } from "./format.js";
import { host } from "./host.js";
import { forgetQuestions } from "./odds.js";
import { followOtherTabs, signIn } from "./session.js";
import { isReferee, onUpdate, state } from "./state.js";
import { startPolling } from "./sync.js";
import { markCards } from "./views/cards.js";
import { page } from "./views/page.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));

onUpdate(() => {
  document.documentElement.dataset.theme = state.overlay ? "overlay" : state.theme;
  document.title = state.fight ? `${encounterName(state.fight.encounter)} · Tussle` : "Tussle";
  forgetQuestions();
  render(root, page());
  markCards(root);
  redrawLiveDialogs();
});
ignoreRepeats();
catchPastesAndDrops();
followOtherTabs();
// Pasting a link into this tab changes only the fragment, and the browser does not reload for that.
addEventListener("hashchange", () => location.reload());
// Foundry's Manage Webhooks links here. Read the fragment first, because signing in removes it.
const wantsWebhooks = new URLSearchParams(location.hash.slice(1)).get("open") === "webhooks";
if (await (host.site?.start ?? signIn)()) {
  startPolling();
  // A notice means that the link's key was refused, so the remembered key may belong to another campaign.
  if (wantsWebhooks && isReferee() && !state.notice) showWebhooks();
}
