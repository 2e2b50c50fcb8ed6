/** Links for players and for a stream. Each has a key of its own, which can be revoked. */
import { button, checkbox, field, hint, select } from "../controls.js";
import { h } from "../dom.js";
import { dated } from "../format.js";
import { call } from "../http.js";
import { linkTo } from "../session.js";
import { followPlay, showToPlayers } from "../showing.js";
import { nameOf, state } from "../state.js";
import { qrCode } from "../views/qr-code.js";
import { confirmed, openDialog } from "./dialog.js";
import { secretView } from "./secret.js";

/** @type {Tussle.Key[]} */
let keys = [];
/** @type {{id: string, name: string, link: string, forPhones: Tussle.PhoneLink[] | null, secret: (dialog: Dialog) => View} | null} */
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
  const isUnseen = state.fight && !state.campaign?.players_see;
  return [
    whatLinksFollow(dialog),
    h("div.row", {}, field("Link for", select("kind", kinds, "view")), make),
    isUnseen && checkbox("Show this encounter to the players now", { name: "show", checked: true }),
    state.fight && checkbox("Stay on this encounter instead", { name: "stay" }),
  ];
}

/** @param {Dialog} dialog */
function whatLinksFollow(dialog) {
  const start = "A link shows only what players may know, and follows";
  if (state.campaign?.follows_play) return hint(`${start} whichever encounter is being played, until you show one.`);
  const follow = button("Follow the play instead", () => dialog.attempt(followPlay), { class: "quiet" });
  return hint(`${start} the encounter that you show. `, follow);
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
  const forPhones = kind === "overlay" ? null : (await call("POST", "phone-links", { link })).links;
  made = { id, name, link, forPhones, secret: linkView(link, forPhones?.[0]) };
  if (data.has("show") && !encounter && state.fight) await showToPlayers(state.fight.encounter);
  await load();
}

/**
 * @param {string} link
 * @param {Tussle.PhoneLink} [forPhone]
 */
function linkView(link, forPhone) {
  return secretView("Link", forPhone?.link ?? link, forPhone && qrCode(forPhone.qr_code));
}

/**
 * @param {NonNullable<typeof made>} link
 * @param {Dialog} dialog
 */
function newLinkView(link, dialog) {
  return h(
    "div.made.stacked",
    { key: link.id },
    h("h3", {}, link.name),
    link.secret(dialog),
    hint(
      "Copy it now: it is not shown again. ",
      h("a", { href: link.link, target: "_blank", rel: "noopener" }, "Open it in a new tab"),
    ),
    phoneHelp(link, dialog),
  );
}

/**
 * @param {NonNullable<typeof made>} link
 * @param {Dialog} dialog
 */
function phoneHelp(link, dialog) {
  const { forPhones } = link;
  if (!forPhones) return null;
  if (!forPhones.length) {
    const steps = [
      "stop Tussle, start it again with ",
      h("code", {}, "tussle serve --host 0.0.0.0"),
      ", and make a new link.",
    ];
    return hint(
      "This link works on this computer only. For one with a QR code that phones on your network can open, ",
      steps,
    );
  }
  /** @type {Choices} */
  const addresses = forPhones.map((each) => [each.link, new URL(each.link).host]);
  const onchange = (/** @type {any} */ { target }) =>
    dialog.attempt(() => (link.secret = linkView(link.link, forPhones[target.selectedIndex])));
  return [
    hint("Press Show for a QR code that a phone can scan."),
    addresses.length > 1 &&
      field(
        "This computer’s address",
        select("address", addresses, null, { onchange }),
        "If a phone cannot open the link, try another.",
      ),
  ];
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
