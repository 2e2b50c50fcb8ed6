/** The checks of chat cards: what survives Foundry's sanitiser, and who sees them. */
import { visibilityIn } from "../../world/versions.js";
import { ensure, ensureEqual } from "../findings.js";
import { askPlayer, connectedPlayer } from "../player.js";

/** @typedef {import("../stage.js").Stage} Stage */

const ROLL_MODES = /** @type {const} */ ({ public: "public", gm: "whisper", self: "whisper", blind: "referee" });

/** @param {Tussle.Reply} reply */
function messageOf({ id }) {
  const message = game.messages.find((message) => message.getFlag("tussle", "card")?.action === id);
  ensure(message, "no_card");
  return message;
}

/**
 * Every tag and attribute that the markup uses.
 * @param {string} html
 */
function markupIn(html) {
  const elements = [...new DOMParser().parseFromString(html, "text/html").body.querySelectorAll("*")];
  return elements.flatMap((each) => [
    each.localName,
    ...each.getAttributeNames().map((at) => `${each.localName}[${at}]`),
  ]);
}

/**
 * @param {string} sent
 * @param {string} kept
 */
function ensureKept(sent, kept) {
  const remaining = new Set(markupIn(kept));
  const lost = [...new Set(markupIn(sent))].filter((part) => !remaining.has(part));
  ensure(!lost.length, "markup_lost", { lost: lost.join(", ") });
}

/** @param {Stage} stage */
export async function cards(stage) {
  const reply = await stage.grab("whisper");
  const message = messageOf(reply);
  for (const { audience, html } of reply.cards) {
    ensureKept(html, audience === "public" ? message.content : foundry.utils.cleanHTML(html));
  }
  ensure(message.rolls.length > 0, "no_dice");
  const shown = await message.renderHTML();
  ensure(await stage.waitFor(() => shown.querySelector('button[data-tussle-action*="undo"]')), "no_referee_card");
}

/** @param {Stage} stage */
export async function rollModes(stage) {
  const player = connectedPlayer();
  for (const [mode, expected] of Object.entries(ROLL_MODES)) {
    const found = await visibilityIn(mode);
    ensureEqual(found, expected, "roll_mode_misread", { mode });
    const message = messageOf(await stage.grab(found));
    const isOpen = !message.whisper.length || message.whisper.some((id) => !game.users.get(id ?? "")?.isGM);
    const isSeen = player ? (await askPlayer(stage, player, { message: message.id ?? "" })) === "seen" : isOpen;
    const key = mode === "public" ? "card_hidden" : "card_leaked";
    ensure(isOpen === (mode === "public") && isSeen === isOpen, key, { mode });
    ensure(mode !== "blind" || !message.rolls.length, "card_leaked", { mode });
    await stage.act({ type: "undo" });
  }
}
