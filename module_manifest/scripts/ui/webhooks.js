/** The campaign's webhooks: add, list, test, pause, change and remove. */
import { call } from "../service/http.js";
import { inform, t, warn, word } from "../text.js";
import { choices } from "./details.js";
import { button, field, filledIn, footer, h, input, note, select, valuesOf } from "./elements.js";
import { confirm } from "./questions.js";
import { ask, submit, TussleWindow } from "./window.js";

const FORMATS = ["discord", "slack", "json"];
const AUDIENCES = ["public", "referee"];

export class WebhooksWindow extends TussleWindow {
  static DEFAULT_OPTIONS = {
    id: "tussle-webhooks",
    window: { title: "TUSSLE.Webhooks.title" },
    position: { width: 520 },
  };

  async build() {
    /** @type {{webhooks: Tussle.Webhook[]}} */
    const { webhooks } = await call("GET", "/v1/webhooks");
    const list = webhooks.length ? webhooks.map((webhook) => this.row(webhook)) : h("p", {}, t("Webhooks.none"));
    return h("div", { className: "standard-form" }, list, this.newWebhook());
  }

  /** @param {Tussle.Webhook} webhook */
  row(webhook) {
    const path = `/v1/webhooks/${encodeURIComponent(webhook.id)}`;
    const then = (/** @type {() => Promise<unknown>} */ work) => () => work().then(() => this.render());
    const name = webhook.name || webhook.host;
    return h(
      "fieldset",
      {},
      h("legend", {}, name),
      note(describe(webhook)),
      webhook.last_error && h("p", { className: "tussle-finding" }, webhook.last_error),
      h(
        "div",
        { className: "tussle-choices" },
        button(
          t("Webhooks.test"),
          then(() => test(path)),
        ),
        button(
          t(webhook.paused ? "Webhooks.resume" : "Webhooks.pause"),
          then(() => call("PATCH", path, { paused: !webhook.paused })),
        ),
        button(
          t("Webhooks.filter"),
          then(() => filter(path, webhook)),
        ),
        button(t("Webhooks.failures"), () => showFailures(path)),
        button(
          t("Webhooks.remove"),
          then(() => remove(path, name)),
        ),
      ),
    );
  }

  newWebhook() {
    const url = input("url", "", { className: "tussle-secret", spellcheck: false });
    const format = select("format", [["", t("Webhooks.by_address")], ...choices("Format", FORMATS)]);
    const form = h(
      "fieldset",
      {},
      h("legend", {}, t("Webhooks.new")),
      field(t("Webhooks.url"), url, t("Webhooks.url_hint")),
      field(t("Webhooks.format"), format),
      field(t("Webhooks.name"), input("name", "")),
      field(t("Webhooks.audience"), select("audience", choices("Audience", AUDIENCES)), t("Webhooks.audience_hint")),
    );
    form.append(footer(button(t("Webhooks.add"), () => this.add(filledIn(valuesOf(form))))));
    return form;
  }

  /** @param {Tussle.Values} webhook */
  async add(webhook) {
    const { secret } = await call("POST", "/v1/webhooks", webhook);
    await this.render();
    if (secret) await showSecret(secret);
  }
}

/** @param {Tussle.Webhook} webhook */
function describe({ format, host, audience, events, paused }) {
  const filter = events.length ? events.map(nameOfEvent).join(", ") : t("Webhooks.all_events");
  const facts = [word("Format", format), host, word("Audience", audience), filter, paused && t("Webhooks.paused")];
  return facts.filter(Boolean).join(" · ");
}

/** @param {string} type Such as "pinned.started". */
function nameOfEvent(type) {
  return type.replace(/[._]/g, " ").replace(/^./, (first) => first.toUpperCase());
}

/** @param {string} secret */
function showSecret(secret) {
  const shown = h("code", { className: "tussle-id" }, secret);
  return ask(
    t("Webhooks.secret"),
    () => [h("p", {}, t("Webhooks.secret_hint")), shown, footer(submit(t("Button.done")))],
    Boolean,
  );
}

/** @param {string} path */
async function test(path) {
  const { delivered, detail } = await call("POST", `${path}/test`, undefined, { timeout: 30_000 });
  if (delivered) inform(t("Webhooks.delivered"));
  else warn(t("Webhooks.undelivered", { detail }));
}

/**
 * @param {string} path
 * @param {Tussle.Webhook} webhook
 */
async function filter(path, webhook) {
  /** @type {{event_types: {type: string}[]}} */
  const { event_types: known } = await call("GET", "/v1/event-types");
  const types = [...new Set([...webhook.events, ...known.map(({ type }) => type)])].sort();
  const boxes = types.map((type) => field(nameOfEvent(type), input(type, webhook.events.includes(type))));
  const changes = await ask(
    t("Webhooks.filter"),
    () => [
      field(t("Webhooks.audience"), select("audience", choices("Audience", AUDIENCES), webhook.audience)),
      note(t("Webhooks.filter_hint")),
      h("div", { className: "tussle-events" }, boxes),
      footer(submit(t("Button.save"))),
    ],
    ({ audience, ...ticked }) => ({ audience, events: Object.keys(ticked).filter((type) => ticked[type]) }),
  );
  if (changes) await call("PATCH", path, changes);
}

/** @param {string} path */
async function showFailures(path) {
  /** @type {{failures: {detail?: string}[]}} */
  const { failures } = await call("GET", `${path}/failures`);
  if (!failures.length) return inform(t("Webhooks.no_failures"));
  const reasons = [...new Set(failures.flatMap((failure) => failure.detail ?? []))];
  const lines = [t("Webhooks.failed", { count: failures.length }), ...reasons];
  if (!(await confirm(t("Webhooks.failures"), lines, t("Webhooks.replay")))) return;
  inform(t("Webhooks.queued", { count: (await call("POST", `${path}/replay`)).queued }));
}

/**
 * @param {string} path
 * @param {string} name
 */
async function remove(path, name) {
  const label = t("Webhooks.remove");
  if (await confirm(label, t("Webhooks.remove_ask", { name }), label)) await call("DELETE", path);
}
