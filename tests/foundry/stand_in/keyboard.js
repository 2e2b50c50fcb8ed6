/** Keybindings, and the keys that Foundry keeps for itself. */
import { onKey } from "./board.js";
import { Hooks } from "./core.js";
import { i18n } from "./settings.js";

const MODIFIERS = { Shift: "shiftKey", Alt: "altKey", Control: "ctrlKey" };

let closed = false;
Hooks.once("setup", () => {
  closed = true;
});

export const keybindings = {
  actions: new Map(),
  bindings: new Map(),
  register(namespace, name, action) {
    if (closed) throw new Error("Keybindings must be registered during init");
    i18n.localize(action.name);
    keybindings.actions.set(`${namespace}.${name}`, { reservedModifiers: [], ...action, namespace });
    const bindings = (action.editable ?? []).map((binding) => ({ modifiers: [], ...binding }));
    keybindings.bindings.set(`${namespace}.${name}`, bindings);
  },
};

/** `standIn.keyed` lists the actions of Foundry and of other modules that keys have set off. */
export function bindNoted(namespace, name, key, { consumes = false } = {}) {
  const onDown = () => standIn.keyed.push(`${namespace}.${name}`) && consumes;
  keybindings.register(namespace, name, { name, editable: [{ key }], onDown });
}

export function bindCoreKeys() {
  bindNoted("core", "cycleView", "Tab", { consumes: true });
  bindNoted("core", "pause", "Space", { consumes: true });
}

export function watchKeys() {
  addEventListener("keyup", ({ code }) => game.keyboard.downKeys.delete(code));
  addEventListener("keydown", onKeyDown);
}

/** A button has the keyboard only inside a form. */
function hasFocus(element) {
  if (element.dataset.keyboardFocus !== undefined) return element.dataset.keyboardFocus !== "false";
  return element.matches("input, select, textarea, form button");
}

/** A modifier that the binding neither names nor reserves makes it another key. */
function matches(event, { key, modifiers }, reserved) {
  const agrees = ([name, held]) => reserved.includes(name) || event[held] === modifiers.includes(name);
  return key === event.code && Object.entries(MODIFIERS).every(agrees);
}

/** A key that does something counts as a click. */
function onKeyDown(event) {
  game.keyboard.downKeys.add(event.code);
  if (hasFocus(event.target) || event.key in MODIFIERS) return;
  standIn.clicks++;
  onKey(event);
  for (const [id, { restricted, reservedModifiers, onDown }] of keybindings.actions) {
    const bound = keybindings.bindings.get(id).some((binding) => matches(event, binding, reservedModifiers));
    if (bound && (game.user.isGM || !restricted) && onDown()) return event.preventDefault();
  }
}
