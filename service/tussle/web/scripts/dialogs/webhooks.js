/** The campaign's webhooks: Discord, Slack, or any address. */
import { button, field, hint, input, select } from "../controls.js";
import { h } from "../dom.js";
import { call } from "../http.js";
import { counted, title } from "../words.js";
import { confirmed, openDialog } from "./dialog.js";
import { Secret } from "./secret.js";

/** @typedef {import("./dialog.js").Dialog} Dialog */

/** @type {[string, string][]} */
const FORMATS = [
  ["", "Automatic"],
  ["discord", "Discord"],
  ["slack", "Slack"],
  ["json", "Signed JSON"],
];
/** @type {[string, string][]} */
const AUDIENCES = [
  ["public", "What players may see"],
  ["referee", "Everything, secrets too"],
];
/** @type {[string, string][]} */
const FILTERS = [
  ["", "Every action"],
  ["pinned.started throw.*", "Only pins and throws"],
];

/** @type {Webhook[]} */
let webhooks = [];
/** @type {Map<string, string>} What came of each one's last test or replay. */
const findings = new Map();
/** @type {Map<string, Secret>} */
const secrets = new Map();

export function showWebhooks() {
  findings.clear();
  secrets.clear();
  return openDialog({
    title: "Webhooks",
    wide: true,
    load,
    body: (dialog) => [
      hint("Tussle posts each result to a Discord or Slack channel, or to any address."),
      h(
        "ul.listing",
        {},
        webhooks.map((webhook) => row(webhook, dialog)),
      ),
      adder(),
    ],
    onSubmit: add,
  });
}

async function load() {
  ({ webhooks } = await call("GET", "webhooks"));
}

function adder() {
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
  if (secret) secrets.set(id, new Secret(secret));
  dialog.form.reset();
  await load();
}

/**
 * @param {Webhook} webhook
 * @param {Dialog} dialog
 */
function row(webhook, dialog) {
  const { id, name, host, paused, failed } = webhook;
  const does = (/** @type {() => Promise<unknown>} */ work) => () => dialog.attempt(() => work().then(load));
  const buttons = [
    button(
      "Test",
      does(() => test(id, dialog)),
    ),
    failed > 0 &&
      button(
        "Send again",
        does(() => replay(id)),
      ),
    button(
      paused ? "Resume" : "Pause",
      does(() => call("PATCH", `webhooks/${id}`, { paused: !paused })),
    ),
    button(
      "Remove",
      does(() => remove(webhook)),
    ),
  ];
  const finding = h("small", { role: "status" }, findings.get(id) ?? webhook.last_error);
  const label = h("span", {}, h("strong", {}, name || host), h("small", {}, summary(webhook)), finding);
  const secret = secrets.get(id)?.view("Signing secret", dialog);
  return h(
    "li",
    { key: id },
    label,
    buttons,
    secret && [hint("Its signing secret, which is not shown again:"), secret],
  );
}

/** @param {Webhook} webhook */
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
  findings.set(id, "Sending…");
  dialog.redraw();
  const { delivered, detail } = await call("POST", `webhooks/${id}/test`).finally(() => findings.delete(id));
  findings.set(id, delivered ? "The test message arrived." : detail);
}

/** @param {string} id */
async function replay(id) {
  const { queued } = await call("POST", `webhooks/${id}/replay`);
  findings.set(id, `${counted(queued, "message")} queued again.`);
}

/** @param {Webhook} webhook */
async function remove({ id, name, host }) {
  if (await confirmed(`Remove “${name || host}”?`, "Remove")) await call("DELETE", `webhooks/${id}`);
}
