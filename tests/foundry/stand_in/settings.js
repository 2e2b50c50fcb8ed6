/** Settings and translations, each refusing what was never registered. */
import { getProperty } from "./core.js";
import { Setting } from "./world.js";

const registered = new Map();
const stored = (key) => game.collections.get("Setting").find((setting) => setting.key === key);

function configOf(namespace, key) {
  const config = registered.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return config;
}

export const settings = {
  menus: new Map(),
  register(namespace, key, config) {
    for (const text of [config.name, config.hint, ...Object.values(config.choices ?? {})]) i18n.localize(text ?? "");
    registered.set(`${namespace}.${key}`, { ...config, key: `${namespace}.${key}` });
  },
  registerMenu(namespace, key, menu) {
    if (!(menu.type.prototype instanceof foundry.applications.api.ApplicationV2)) throw new Error("Not an application");
    for (const text of [menu.name, menu.hint]) i18n.localize(text);
    settings.menus.set(`${namespace}.${key}`, menu);
  },
  get(namespace, name) {
    const { scope, key, default: usual } = configOf(namespace, name);
    const json = scope === "client" ? localStorage.getItem(key) : stored(key)?.json;
    return json ? JSON.parse(json) : usual;
  },
  async set(namespace, name, value) {
    const { scope, key, choices } = configOf(namespace, name);
    if (choices && !(value in choices)) throw new Error(`${value} is not a choice of ${key}`);
    const json = JSON.stringify(value);
    if (scope === "client") return localStorage.setItem(key, json);
    await (stored(key)?.update({ json }) ?? Setting.create({ key, json }));
  },
  changed: (key) => registered.get(key)?.onChange?.(),
};

export const i18n = {
  lang: "en",
  translations: {},
  has: (key) => typeof getProperty(i18n.translations, key) === "string",
  localize(key) {
    if (i18n.has(key)) return getProperty(i18n.translations, key);
    if (key.startsWith("TUSSLE.")) throw new Error(`lang/en.json has no ${key}`);
    return key;
  },
};
