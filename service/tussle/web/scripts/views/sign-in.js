/** What the page says to someone with no key. */
import { field, hint, input } from "../controls.js";
import { h } from "../dom.js";
import { signInWith } from "../session.js";

/** @param {string} why */
export function signInHelp(why) {
  const key = input("key", "", { type: "password", required: true });
  return h(
    "main.narrow",
    {},
    h("h2", {}, "Sign in"),
    why && h("p.notice", { role: "alert" }, why),
    h("p", {}, "On the computer that runs Tussle, this command prints your pairing link:"),
    h("pre", {}, h("code", {}, "tussle pair")),
    h("p", {}, "Open that link, or paste it here. ", h("code", {}, "tussle serve --open"), " does both for you."),
    h("form.row", { onsubmit }, field("Pairing link or key", key), h("button.primary", {}, "Sign in")),
    hint("Are you a player? Ask your referee for the player link."),
  );
}

/** @param {SubmitEvent & {target: HTMLFormElement}} event */
function onsubmit(event) {
  event.preventDefault();
  signInWith(String(new FormData(event.target).get("key")).trim());
}
