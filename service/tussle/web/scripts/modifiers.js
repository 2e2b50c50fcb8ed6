/** Optional fields that an offer leaves out, such as a modifier or a limb. Each waits for an action that has it. */
import { state, update } from "./state.js";
import { recall, remember } from "./storage.js";

/** The role is in the name because a referee may open a player's link in the same browser. */
function storedAs() {
  return `modifiers.${state.me?.role}.${state.fight?.encounter}`;
}

/** @returns {Tussle.Values} */
export function modifiers() {
  return recall(storedAs(), {});
}

/** @param {Tussle.Values} changes A value of `null` clears that modifier. */
export function setModifiers(changes) {
  const kept = Object.entries({ ...modifiers(), ...changes }).filter(([, value]) => value !== null);
  remember(storedAs(), kept.length ? Object.fromEntries(kept) : null);
  update();
}

/** @param {Tussle.Values} cleared */
export function clearModifiers(cleared = modifiers()) {
  setModifiers(Object.fromEntries(Object.keys(cleared).map((name) => [name, null])));
}

/**
 * The waiting modifiers that this action takes. The referee's own actions take none.
 * @param {Tussle.Action} action
 * @returns {Tussle.Values}
 */
function modifiersFor(action) {
  if (Array.isArray(action.actions)) return Object.assign({}, ...action.actions.map(modifiersFor));
  const kind = state.catalogue.actions.find(({ type, referee_only }) => type === action.type && !referee_only);
  return Object.fromEntries(Object.entries(modifiers()).filter(([name]) => kind?.fields.includes(name)));
}

/**
 * A button that names a limb or an item keeps it. In a group, every member takes the modifiers.
 * @param {Tussle.Action} action
 * @returns {Tussle.Action}
 */
export function withModifiers(action) {
  if (Array.isArray(action.actions)) return { ...action, actions: action.actions.map(withModifiers) };
  return { ...modifiersFor(action), ...action };
}

/**
 * Clears the modifiers that this action takes, so that no later press takes them too.
 * @param {Tussle.Action} action
 * @returns {() => void} Puts them back, except where another has been typed since.
 */
export function spendModifiers(action) {
  const [name, used] = [storedAs(), modifiersFor(action)];
  if (!Object.keys(used).length) return () => {};
  clearModifiers(used);
  return () => {
    remember(name, { ...used, ...recall(name, {}) });
    update();
  };
}
