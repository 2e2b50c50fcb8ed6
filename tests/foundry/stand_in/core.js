/** Hooks, collections and the object helpers, with the habits of Foundry's that can trip a module. */

export const isPlain = (value) => value?.constructor === Object;

export function getProperty(object, path) {
  return path.split(".").reduce((holder, key) => holder?.[key], object);
}

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  const holder = keys.reduce((parent, key) => {
    parent[key] ??= {};
    return parent[key];
  }, object);
  holder[last] = value;
}

/** Dotted keys become nested objects at any depth, even inside arrays. */
export function expand(value) {
  if (Array.isArray(value)) return value.map(expand);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [key, inner] of Object.entries(value)) setProperty(expanded, key, expand(inner));
  return expanded;
}

export function flatten(object, prefix = "") {
  const entries = Object.entries(object).flatMap(([key, value]) =>
    isPlain(value) ? Object.entries(flatten(value, `${prefix}${key}.`)) : [[prefix + key, value]],
  );
  return Object.fromEntries(entries);
}

/** Objects merge, arrays are replaced, and a key that starts with "-=" deletes. */
export function merge(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) delete target[key.slice(2)];
    else if (isPlain(value)) target[key] = merge(isPlain(target[key]) ? target[key] : {}, value);
    else target[key] = structuredClone(value);
  }
  return target;
}

/** The part of the changes that changes something. */
export function diff(source, changes) {
  const entries = Object.entries(changes).flatMap(([key, value]) => {
    if (!isPlain(value) || !isPlain(source[key])) {
      return JSON.stringify(value) === JSON.stringify(source[key]) ? [] : [[key, value]];
    }
    const inner = diff(source[key], value);
    return Object.keys(inner).length ? [[key, inner]] : [];
  });
  return Object.fromEntries(entries);
}

export function randomID(length = 16) {
  const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  return [...crypto.getRandomValues(new Uint8Array(length))].map((byte) => letters[byte % letters.length]).join("");
}

/** Positive if c lies to the left of the line from a to b. */
export function orient2dFast(a, b, c) {
  return (a.y - c.y) * (b.x - c.x) - (a.x - c.x) * (b.y - c.y);
}

export function lineSegmentIntersects(a, b, c, d) {
  const [abc, abd] = [orient2dFast(a, b, c), orient2dFast(a, b, d)];
  return Boolean(abc || abd) && abc * abd <= 0 && orient2dFast(c, d, a) * orient2dFast(c, d, b) <= 0;
}

export function escapeHTML(text) {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function saveDataToFile(data, type, download) {
  Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([data], { type })),
    download,
  }).click();
}

/** A Map that iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  find(test) {
    return this.contents.find(test);
  }

  filter(test) {
    return this.contents.filter(test);
  }

  map(change) {
    return this.contents.map(change);
  }

  some(test) {
    return this.contents.some(test);
  }
}

const DOCUMENT_HOOK =
  /^(pre(Create|Update|Delete)|create|update|delete)(Actor|ActiveEffect|Token|Wall|Scene|Combat|Combatant|ChatMessage|Macro|User)$/;
const OTHER_HOOK =
  /^(init|i18nInit|setup|ready|canvasReady|controlToken|preMoveToken|moveToken|renderChatMessageHTML|renderTokenHUD|tussle\..+)$/;
const listeners = new Map();
let lastHookId = 0;
const listening = (hook) => [...listeners.values()].filter((listener) => listener.hook === hook);

export const Hooks = {
  on(hook, callback) {
    if (!DOCUMENT_HOOK.test(hook) && !OTHER_HOOK.test(hook)) throw new Error(`The stand-in never calls ${hook}`);
    listeners.set(++lastHookId, { hook, callback });
    return lastHookId;
  },
  once(hook, callback) {
    const id = Hooks.on(hook, (...given) => {
      Hooks.off(hook, id);
      return callback(...given);
    });
  },
  off: (_hook, id) => listeners.delete(id),
  call: (hook, ...given) => listening(hook).every(({ callback }) => callback(...given) !== false),
  callAll(hook, ...given) {
    for (const { callback } of listening(hook)) callback(...given);
  },
};
