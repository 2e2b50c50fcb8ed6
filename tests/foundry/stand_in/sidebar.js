/** The chat log, the macros, the combat tracker's buttons and the settings' menus. */
import { element } from "./application.js";
import { Hooks } from "./core.js";
import { classes } from "./document.js";

const chat = document.getElementById("chat");

export function renderMessage(message) {
  const content = element("div", { className: "message-content" });
  content.innerHTML = message.isContentVisible ? message.content : "Someone privately rolled some dice.";
  enrich(content);
  const header = element("header", { className: "message-header" }, message.speaker.alias ?? "");
  const className = `chat-message${message.whisper.length ? " whisper" : ""}`;
  const item = element("li", { className, id: `message-${message.id}` }, header, content);
  Hooks.callAll("renderChatMessageHTML", message, item, {});
  return item;
}

export function eraseMessage(message) {
  chat.querySelector(`#message-${message.id}`)?.remove();
}

export function drawMessage(message) {
  if (!message.visible) return;
  const item = renderMessage(message);
  const drawn = chat.querySelector(`#${item.id}`);
  if (drawn) return drawn.replaceWith(item);
  chat.append(item);
  chat.parentElement.scrollTop = chat.scrollHeight;
}

/** Moves the chat log into a document of its own, as v14 does for a detached window. */
export function detachChat() {
  const frame = element("iframe", { id: "detached", style: "position: absolute; inset: 0 0 0 auto; height: 100%" });
  document.body.append(frame);
  frame.contentDocument.body.append(chat.parentElement);
}

/** Foundry makes rolls and links of these, whatever the HTML escaping. */
function enrich(content) {
  if (/\[\[.*\]\]|@\w+\[/.test(content.textContent)) content.append(element("a", { className: "inline-roll" }, "live"));
}

/** Every macro that the user may run, as if he had dragged them all to his hotbar. */
export function drawMacros() {
  const macros = game.macros.filter((macro) => macro.testUserPermission(game.user, "LIMITED"));
  const button = (macro) => element("button", { onclick: () => macro.execute() }, macro.name);
  document.getElementById("macros").replaceChildren(...macros.map(button));
}

export function drawTools() {
  if (!game.user.isGM) return;
  const combat = () => game.combats.contents[0];
  const tracker = {
    "Begin Combat": beginCombat,
    "Next Turn": () => combat().nextTurn(),
    "Next Round": () => combat().nextRound(),
    "Previous Round": () => combat().previousRound(),
    "End Combat": () => combat().delete(),
  };
  const menus = [...game.settings.menus.values()].map(({ label, type }) => [
    label,
    () => new type().render({ force: true }),
  ]);
  const button = ([label, onclick]) => element("button", { onclick }, game.i18n.localize(label));
  document.getElementById("tools").append(...[...Object.entries(tracker), ...menus].map(button));
}

async function beginCombat() {
  const combatants = canvas.scene.tokens.map(({ id }) => ({ _id: id, tokenId: id, sceneId: canvas.scene.id }));
  const combat = game.combats.contents[0] ?? (await classes.Combat.create({ combatants }));
  await combat.nextRound();
}
