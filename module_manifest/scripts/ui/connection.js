/** Says which host the world uses, pairs this browser with the service, and moves the world to the other host. */
import { reconnect } from "../referee/heartbeat.js";
import { moveWorld, switchWithoutFights } from "../referee/moving.js";
import { explain } from "../refusal.js";
import { diagnose } from "../service/diagnosis.js";
import { hostInUse, isEngineInstalled, lookForEngine } from "../service/host.js";
import { isOutage } from "../service/http.js";
import { pairing, pairingText, parsePairing } from "../service/pairing.js";
import { t } from "../text.js";
import { button, field, footer, h, input } from "./elements.js";
import { confirm } from "./questions.js";
import { submit, TussleWindow } from "./window.js";

export class ConnectionWindow extends TussleWindow {
  static DEFAULT_OPTIONS = {
    id: "tussle-connection",
    window: { title: "TUSSLE.Connection.title" },
    position: { width: 500 },
  };

  /** The key is never shown again, since referees stream their screens. */
  #text = input("pairing", "", { spellcheck: false, className: "tussle-secret" });
  #result = h("p", { className: "tussle-finding", role: "status" });

  /** Whether a move has failed because a host could not be used. */
  #stranded = false;

  async build() {
    await lookForEngine();
    const [host, paired] = [hostInUse(), pairing()];
    const other = host === "service" ? "built-in" : "service";
    this.#text.placeholder = paired ? t("Connection.paired", { url: paired.url }) : "http://127.0.0.1:8733/#key=…";
    const row = field(t("Connection.text"), this.#text, t("Connection.hint"));
    row.classList.add("stacked");
    const canMove = other === "service" || isEngineInstalled();
    const form = h(
      "form",
      { className: "standard-form" },
      !isEngineInstalled() && h("p", { role: "alert" }, t(`Connection.no_engine.${host}`)),
      isEngineInstalled() && h("p", {}, t(`Connection.using.${host}`)),
      h("p", {}, t(`Connection.intro.${host}`)),
      row,
      this.#result,
      footer(submit(t("Connection.test")), canMove && button(t(`Move.to.${other}`), () => this.#move(other))),
      this.#stranded && footer(button(t("Move.without"), () => this.#switchWithoutFights(other))),
    );
    this.#text.onpaste = () => setTimeout(() => form.requestSubmit());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#pairAndTest();
    });
    return form;
  }

  /**
   * @param {string} finding
   * @param {string} message
   */
  #show(finding, message) {
    this.#result.dataset.finding = finding;
    this.#result.textContent = message;
  }

  /**
   * A pairing that fails the test never replaces a saved one. A first pairing is saved anyway, since the service may not
   * have been started yet.
   */
  async #pairAndTest() {
    const typed = this.#text.value.trim();
    const to = typed ? parsePairing(typed) : pairing();
    if (!to) {
      this.#show("no_pairing", t("Diagnosis.no_pairing"));
      return false;
    }
    this.#show("testing", t("Connection.testing"));
    const { finding, works, text } = await diagnose(to);
    if (typed && (works || !pairing())) {
      await game.settings.set("tussle", "pairing", pairingText(to));
      Object.assign(this.#text, { value: "", placeholder: t("Connection.paired", { url: to.url }) });
    }
    if (works) reconnect();
    this.#show(finding, finding === "connected" && hostInUse() === "built-in" ? t("Diagnosis.unused") : text);
    return works;
  }

  /** @param {import("../service/host.js").Host} host */
  async #move(host) {
    if (host === "service" && !(await this.#pairAndTest())) return;
    if (!(await confirm(t(`Move.to.${host}`), [t("Move.what"), t(`Move.stays.${host}`)], t("Move.yes")))) return;
    await this.#change(async () => describeMove(host, await moveWorld(host)));
  }

  /** @param {import("../service/host.js").Host} host */
  async #switchWithoutFights(host) {
    if (!(await confirm(t("Move.without"), t("Move.without_warning"), t("Move.without_yes")))) return;
    await this.#change(() => switchWithoutFights(host).then(() => t(`Move.switched.${host}`)));
  }

  /** @param {() => Promise<string>} work Gives the report of what it did. */
  async #change(work) {
    this.#show("testing", t("Move.moving"));
    try {
      this.#show("connected", await work());
      this.#stranded = false;
    } catch (error) {
      this.#show("not_moved", t("Move.failed", { detail: explain(error) }));
      this.#stranded = isOutage(error);
    }
    await this.render({ force: true });
  }
}

/**
 * @param {import("../service/host.js").Host} host
 * @param {import("../referee/moving.js").Move} move
 */
function describeMove(host, { fights, leftBehind, keptAs }) {
  const scenes = leftBehind.map((left) => t("Move.left_of", left)).join(", ");
  return [
    t(`Move.switched.${host}`),
    t("Move.moved", { fights }),
    scenes ? t("Move.left_behind", { scenes }) : t("Move.nothing_left"),
    keptAs.length ? t("Move.kept", { ids: keptAs.join(", ") }) : "",
  ].join(" ");
}
