/** Links for players and for a stream. Each has a key of its own, which can be revoked. */
import { button, checkbox, field, hint, select } from "../controls.js";
import { h } from "../dom.js";
import { dated } from "../format.js";
import { call } from "../http.js";
import { linkTo } from "../session.js";
import { nameOf, state } from "../state.js";
import { confirmed, openDialog } from "./dialog.js";
import { secretView } from "./secret.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @type {Tussle.Key[]} */
let keys = [];
/** @type {{id: string, name: string, link: string, secret: (dialog: Dialog) => View} | null} */
let made = null;

export function showSharing() {
  made = null;
  return openDialog({
    title: "Share",
    load,
    body: (dialog) => [linkForm(dialog), made && newLinkView(made, dialog), keyList(dialog)],
  });
}

async function load() {
  keys = (await call("GET", "keys")).keys.filter((/** @type {Tussle.Key} */ key) => key.role !== "referee");
}

/** @param {Dialog} dialog */
function linkForm(dialog) {
  /** @type {Choices} */
  const kinds = [
    ["view", "Player view (read-only)"],
    ["overlay", "Stream overlay (transparent)"],
  ];
  for (const who of Object.keys(state.fight?.tokens ?? {})) kinds.push([`play ${who}`, `The player of ${nameOf(who)}`]);
  const make = button("Make link", () => dialog.attempt(() => makeLink(new FormData(dialog.form))), {
    class: "primary",
  });
  return [
    hint("A link shows only what players may know, and follows whichever encounter is being played."),
    h("div.row", {}, field("Link for", select("kind", kinds, "view")), make),
    state.fight && checkbox("Stay on this encounter instead", { name: "stay" }),
  ];
}

/** @param {FormData} data */
async function makeLink(data) {
  const kind = String(data.get("kind"));
  const who = kind.startsWith("play ") ? kind.slice("play ".length) : null;
  const name = who ? `Player of ${nameOf(who)}`.slice(0, 100) : kind === "view" ? "Player view" : "Stream overlay";
  const access = who ? { role: "player", combatants: [who] } : { role: "viewer" };
  const { id, key } = await call("POST", "keys", { name, ...access });
  const encounter = data.has("stay") && state.fight ? { encounter: state.fight.encounter } : null;
  const link = linkTo({ view: key, ...(kind === "overlay" ? { overlay: "1" } : null), ...encounter });
  made = { id, name, link, secret: secretView("Link", link) };
  await load();
}

/**
 * @param {NonNullable<typeof made>} link
 * @param {Dialog} dialog
 */
function newLinkView({ id, name, link, secret }, dialog) {
  const elsewhere = [
    "This address works on this computer only. For phones, start Tussle with ",
    h("code", {}, "--host 0.0.0.0"),
    " and put this computer’s network address in the link.",
  ];
  return h(
    "div.made.stacked",
    { key: id },
    h("h3", {}, name),
    secret(dialog),
    hint(
      "Copy it now: it is not shown again. ",
      h("a", { href: link, target: "_blank", rel: "noopener" }, "Open it in a new tab"),
    ),
    LOOPBACK.test(location.hostname) && hint(elsewhere),
  );
}

/** @param {Dialog} dialog */
function keyList(dialog) {
  const row = (/** @type {Tussle.Key} */ key) => {
    const label = h("span", {}, h("strong", {}, key.name || key.role), h("small", {}, dated(key.created)));
    const onRevoke = () => dialog.attempt(() => revoke(key));
    return h("li.wrapping", { key: key.id }, label, button("Revoke", onRevoke));
  };
  return keys.length > 0 && [h("h3", {}, "Links and keys in use"), h("ul.listing", {}, keys.map(row))];
}

/** @param {Tussle.Key} key */
async function revoke({ id, name, role }) {
  if (!(await confirmed(`Revoke “${name || role}”?`, "Revoke", "Whoever uses it is shut out at once."))) return;
  await call("DELETE", `keys/${encodeURIComponent(id)}`);
  if (made?.id === id) made = null;
  await load();
}
