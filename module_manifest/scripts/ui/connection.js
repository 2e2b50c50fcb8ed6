/** Pairing, and the test that explains what is wrong with it. */
import { reconnect } from "../referee/heartbeat.js";
import { diagnose } from "../service/diagnosis.js";
import { pairing, pairingText, parsePairing } from "../service/pairing.js";
import { t } from "../text.js";
import { field, footer, h, input } from "./elements.js";
import { submit, TussleWindow } from "./window.js";

export class ConnectionWindow extends TussleWindow {
  static DEFAULT_OPTIONS = { id: "tussle-connection", window: { title: "TUSSLE.Connection.title" } };

  /** The key is never shown again, since referees stream their screens. */
  build() {
    const paired = pairing();
    const placeholder = paired ? t("Connection.paired", { url: paired.url }) : "http://127.0.0.1:8733/#key=…";
    const text = input("pairing", "", { placeholder, spellcheck: false, className: "tussle-secret" });
    const result = h("p", { className: "tussle-finding", role: "status" });
    const row = field(t("Connection.text"), text, t("Connection.hint"));
    row.classList.add("stacked");
    const intro = h("p", {}, t("Connection.intro"));
    const form = h("form", { className: "standard-form" }, intro, row, result, footer(submit(t("Connection.test"))));
    text.addEventListener("paste", () => setTimeout(() => form.requestSubmit()));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      pairAndTest(text, result);
    });
    return form;
  }
}

/**
 * A pairing that fails the test never replaces a saved one. A first pairing is saved anyway, since the service may not
 * have been started yet.
 * @param {HTMLInputElement} text
 * @param {HTMLElement} result
 */
async function pairAndTest(text, result) {
  const show = (/** @type {string} */ finding, message = t(`Diagnosis.${finding}`)) => {
    result.dataset.finding = finding;
    result.textContent = message;
  };
  const typed = text.value.trim();
  const to = typed ? parsePairing(typed) : pairing();
  if (!to) return show("no_pairing");
  show("testing", t("Connection.testing"));
  const { finding, works, text: explanation } = await diagnose(to);
  if (typed && (works || !pairing())) {
    await game.settings.set("tussle", "pairing", pairingText(to));
    Object.assign(text, { value: "", placeholder: t("Connection.paired", { url: to.url }) });
  }
  if (works) reconnect();
  show(finding, explanation);
}
