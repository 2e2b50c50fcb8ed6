/** The campaign's webhooks: Discord, Slack, or any address. */
import { button, checkbox, field, group, hint, input, select } from "../controls.js";
import { h } from "../dom.js";
import { counted, dated, title } from "../format.js";
import { call } from "../http.js";
import { state } from "../state.js";
import { refreshWebhooks } from "../sync.js";
import { confirmed, openDialog } from "./dialog.js";
import { secretView } from "./secret.js";

/** @type {Choices} */
const FORMATS = [
  ["", "Automatic"],
  ["discord", "Discord"],
  ["slack", "Slack"],
  ["json", "Signed JSON"],
];
/** @type {Choices} */
const AUDIENCES = [
  ["public", "What players may see"],
  ["referee", "Everything, secrets too"],
];
/** @type {Choices} */
const FILTERS = [
  ["", "Every action"],
  ["pinned.started throw.*", "Only pins and throws"],
];

/** @type {Map<string, {text: string, health: string}>} Each webhook's last test or replay, and its health just after. */
const results = new Map();
/** @type {Map<string, (dialog: Dialog) => View>} */
const secrets = new Map();

export function showWebhooks() {
  results.clear();
  secrets.clear();
  return openDialog({
    title: "Webhooks",
    wide: true,
    live: true,
    load: refreshWebhooks,
    body: (dialog) => [
      hint("Tussle posts each result to a Discord or Slack channel, or to any address."),
      h(
        "ul.listing",
        {},
        state.webhooks.map((webhook) => row(webhook, dialog)),
      ),
      addForm(),
    ],
    onSubmit: add,
  });
}

/**
 * Why the referee should look at a webhook, or "".
 * @param {Tussle.Webhook} webhook
 */
export function trouble({ paused, last_error, failed }) {
  if (paused) return "paused, and misses what happens meanwhile";
  if (last_error) return "failing";
  return failed ? `missing ${counted(failed, "message")}` : "";
}

/** @param {string} id */
function healthOf(id) {
  const { paused, waiting, failed, last_error, last_delivered } = state.webhooks.find((each) => each.id === id) ?? {};
  return JSON.stringify([paused, waiting, failed, last_error, last_delivered]);
}

/**
 * The text is shown until the webhook's health changes.
 * @param {string} id
 * @param {string} text
 */
async function report(id, text) {
  await refreshWebhooks();
  results.set(id, { text, health: healthOf(id) });
}

/** @param {Tussle.Webhook} webhook */
function latestNews({ id, paused, last_error, last_delivered }) {
  if (results.get(id)?.health !== healthOf(id)) results.delete(id);
  const pause = paused && "Actions that are taken while it is paused are never sent.";
  const delivered = last_delivered && `Last delivered ${dated(last_delivered)}.`;
  return results.get(id)?.text ?? ([last_error, pause].filter(Boolean).join(" ") || delivered);
}

function addForm() {
  const address = input("url", "", { class: "masked", required: true, spellcheck: "false", placeholder: "https://…" });
  return [
    h("h3", {}, "Add one"),
    field("Address", address, "In Discord: the channel’s settings, Integrations, Webhooks, Copy Webhook URL."),
    h(
      "div.fields",
      {},
      h("div.double", {}, field("Name", input("name", "", { placeholder: "optional" }))),
      h("div.double", {}, field("Format", select("format", FORMATS))),
      h("div.double", {}, field("Content", select("audience", AUDIENCES))),
      h("div.double", {}, field("When", select("events", FILTERS))),
    ),
    h("div.row", {}, h("button.primary", {}, "Add webhook")),
  ];
}

/**
 * @param {FormData} data
 * @param {Dialog} dialog
 */
async function add(data, dialog) {
  const given = [...data].map(([name, value]) => [name, String(value).trim()]).filter(([, value]) => value);
  const { events, ...rest } = Object.fromEntries(given);
  const { id, secret } = await call("POST", "webhooks", { ...rest, events: events?.split(" ") ?? [] });
  if (secret) secrets.set(id, secretView("Signing secret", secret));
  dialog.form.reset();
  await refreshWebhooks();
}

/**
 * @param {Tussle.Webhook} webhook
 * @param {Dialog} dialog
 */
function row(webhook, dialog) {
  const { id, name, host, paused, failed } = webhook;
  const command = (/** @type {string} */ label, /** @type {() => Promise<unknown>} */ work) =>
    button(label, () => dialog.attempt(() => work().then(refreshWebhooks)));
  const buttons = [
    command("Test", () => test(id, dialog)),
    (failed > 0 || webhook.last_error) && command("Failures…", () => showFailures(id)),
    command("Edit…", () => edit(webhook)),
    command(paused ? "Resume" : "Pause", () => call("PATCH", `webhooks/${id}`, { paused: !paused })),
    command("Remove", () => remove(webhook)),
  ];
  const result = h("small", { role: "status" }, latestNews(webhook));
  const label = h("span", {}, h("strong", {}, name || host), h("small", {}, summary(webhook)), result);
  const secret = secrets.get(id)?.(dialog);
  return h(
    "li.wrapping",
    { key: id },
    label,
    buttons,
    secret && [hint("Its signing secret, which is not shown again:"), secret],
  );
}

/** @param {Tussle.Webhook} webhook */
function summary({ name, host, format, audience, events, paused, waiting, failed }) {
  const parts = [
    format === "json" ? "JSON" : title(format),
    name && host,
    audience === "referee" && "with secrets",
    events.length > 0 && (FILTERS.find(([value]) => value === events.join(" "))?.[1] ?? events.join(", ")),
    paused && "paused",
    waiting > 0 && `${waiting} waiting`,
    failed > 0 && `${failed} failed`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {string} id
 * @param {Dialog} dialog
 */
async function test(id, dialog) {
  results.set(id, { text: "Sending…", health: healthOf(id) });
  dialog.redraw();
  const { delivered, detail } = await call("POST", `webhooks/${id}/test`).finally(() => results.delete(id));
  await report(id, delivered ? "The test message arrived." : detail);
}

/** @param {string} id */
async function showFailures(id) {
  /** @type {Tussle.Failures} */
  const { failures } = await call("GET", `webhooks/${id}/failures`);
  if (!failures.length) return report(id, "No delivery has failed.");
  const reasons = [...new Set(failures.map(({ detail }) => detail))];
  await openDialog({
    title: `${counted(failures.length, "message")} not delivered`,
    body: () => reasons.map((reason) => h("p", {}, reason)),
    submit: "Send again",
    onSubmit: async () => {
      const { queued } = await call("POST", `webhooks/${id}/replay`);
      await report(id, `${counted(queued, "message")} queued again.`);
    },
  });
}

/** @param {Tussle.Webhook} webhook */
async function edit({ id, name, host, audience, events }) {
  /** @type {Tussle.EventTypes} */
  const { event_types: known } = await call("GET", "event-types");
  const others = known.map(({ type }) => type).filter((type) => !events.includes(type));
  const box = (/** @type {string} */ type) =>
    checkbox(title(type.replace(".", " ")), { name: "event", value: type, checked: events.includes(type) });
  await openDialog({
    title: `Edit ${name || host}`,
    wide: true,
    body: () => [
      field("Content", select("audience", AUDIENCES, audience)),
      hint("Tick the events to send. With none ticked, every action is sent."),
      group("Events", h("div.flags", {}, [...events, ...others.sort()].map(box))),
    ],
    submit: "Save",
    onSubmit: (data) =>
      call("PATCH", `webhooks/${id}`, { audience: data.get("audience"), events: data.getAll("event") }),
  });
}

/** @param {Tussle.Webhook} webhook */
async function remove({ id, name, host }) {
  if (await confirmed(`Remove “${name || host}”?`, "Remove")) await call("DELETE", `webhooks/${id}`);
}
