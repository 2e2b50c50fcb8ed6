/** Explains what the static site cannot do, because no other device or program can reach a browser's tab. */
import { hint } from "../controls.js";
import { openDialog } from "../dialogs/dialog.js";
import { h } from "../dom.js";

/** @type {Record<string, {title: string, why: string, instead: string}>} By the label of the menu's button. */
export const NEEDS_SERVICE = {
  Share: {
    title: "Players’ links need the Tussle service",
    why: "Your fights are only in this browser, so your players’ devices and a stream overlay cannot reach them.",
    instead: "Whoever opens this page’s address gets a Tussle of their own, and sees none of your fights.",
  },
  Foundry: {
    title: "Pairing with Foundry needs the Tussle service",
    why: "Foundry cannot reach the fights in this browser. With the service, it shares its fights with the web page.",
    instead: "To play only in Foundry you do not need this page. Install the Tussle module there.",
  },
  Webhooks: {
    title: "Webhooks need the Tussle service",
    why: "The service posts each card to Discord, Slack or your own program, and takes commands from them.",
    instead: "This page sends nothing anywhere.",
  },
};

/** @param {string} name */
export function showNeedForService(name) {
  const { title, why, instead } = NEEDS_SERVICE[name];
  const code = (/** @type {string} */ command) => h("code", {}, command);
  return openDialog({
    title,
    body: () => [
      h("p", {}, why),
      h("p", {}, instead),
      h("h3", {}, "Moving to the service"),
      h(
        "ol.steps",
        {},
        h("li", {}, "Install Tussle on a computer, as its README says. It is a free program that needs Python."),
        h("li", {}, "To bring your fights, download a backup here, and run ", code("tussle restore FILE"), "."),
        h("li", {}, "Run ", code("tussle serve --open"), ", which opens this same page."),
      ),
      hint("Restoring replaces whatever that service already holds."),
    ],
  });
}
