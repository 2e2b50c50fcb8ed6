/** Where the page starts. */
import { ignoreRepeats } from "./clicks.js";
import { render } from "./dom.js";
import { forgetQuestions } from "./odds.js";
import { signIn } from "./session.js";
import { onUpdate, state } from "./state.js";
import { follow } from "./sync.js";
import { markCards } from "./views/cards.js";
import { page } from "./views/page.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));

onUpdate(() => {
  document.documentElement.dataset.theme = state.overlay ? "overlay" : state.theme;
  document.title = state.fight ? `${state.fight.encounter} · Tussle` : "Tussle";
  forgetQuestions();
  render(root, page());
  markCards(root);
});
ignoreRepeats();
// A link pasted into this tab changes only the fragment, which would load nothing.
addEventListener("hashchange", () => location.reload());
if (await signIn()) follow();
