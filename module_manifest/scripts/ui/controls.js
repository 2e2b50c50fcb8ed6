/** The token HUD's button, the keybindings, and the menus in Foundry's settings. */
import { api } from "../api.js";
import { SelfTestWindow } from "../self-test/window.js";
import { t } from "../text.js";
import { iconOf } from "../world/statuses.js";
import { ConnectionWindow } from "./connection.js";
import { button, h } from "./elements.js";
import { MappingWindow } from "./mapping.js";
import { OptionsWindow } from "./options.js";
import { togglePanel } from "./panel.js";
import { WebhooksLink } from "./webhooks.js";

const MENUS = {
  Connection: { type: ConnectionWindow, icon: "fa-solid fa-plug" },
  Options: { type: OptionsWindow, icon: "fa-solid fa-scale-balanced" },
  Webhooks: { type: WebhooksLink, icon: "fa-solid fa-tower-broadcast" },
  Mapping: { type: MappingWindow, icon: "fa-solid fa-route" },
  SelfTest: { type: SelfTestWindow, icon: "fa-solid fa-stethoscope" },
};

export function registerMenus() {
  for (const [name, menu] of Object.entries(MENUS)) {
    const text = { name: `TUSSLE.${name}.menu`, label: `TUSSLE.${name}.open`, hint: `TUSSLE.${name}.menu_hint` };
    game.settings.registerMenu("tussle", name.toLowerCase(), { ...menu, ...text, restricted: true });
  }
}

export function registerKeybindings() {
  // Rideable has G for a grapple of its own.
  const modifiers = game.modules.get("Rideable")?.active ? ["Alt"] : [];
  bind("grab", () => api.grab(), { key: "KeyG", modifiers, reservedModifiers: ["Shift"] });
  bind("attack", () => api.attack(), { key: "KeyV", reservedModifiers: ["Shift"] });
  bind("actions", () => api.actions(), { key: "KeyB", reservedModifiers: ["Shift"] });
  bind("panel", togglePanel, { key: "KeyK" });
  bind("seize-after-hit", () => api.seizeAfterHit());
  bind("intent", () => api.intent());
  bind("end-round", () => api.endRound(), { restricted: true });
  bind("undo", () => api.undo(), { restricted: true });
}

/**
 * @param {string} name
 * @param {() => unknown} command
 * @param {{key?: string, modifiers?: string[], reservedModifiers?: string[], restricted?: boolean}} [options]
 *   A reserved modifier may be held with the key, and the command sees it.
 */
function bind(name, command, { key, modifiers = [], reservedModifiers = [], restricted = false } = {}) {
  const onDown = () => {
    command();
    return true;
  };
  const editable = key ? [{ key, modifiers }] : [];
  const action = { name: `TUSSLE.Macro.${name}`, editable, reservedModifiers, restricted, onDown };
  game.keybindings.register("tussle", name, /** @type {Parameters<typeof game.keybindings.register>[2]} */ (action));
}

/**
 * @param {{object?: Token}} hud
 * @param {HTMLElement} html
 */
export function addHudButton(hud, html) {
  const token = hud.object?.document;
  if (!token?.actor) return;
  const label = t("Offers.hud");
  const icon = h("img", { src: iconOf("grappling"), alt: "" });
  const control = button(icon, () => api.actions(token), { className: "control-icon tussle-hud", ariaLabel: label });
  control.dataset.tooltip = label;
  html.querySelector(".col.left")?.append(control);
}
