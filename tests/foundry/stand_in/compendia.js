/**
 * World compendia of journal entries. As in Foundry, a browser caches what it has fetched, a new top-level document
 * overwrites one with the same id, and a new embedded document with a taken id is refused.
 * Every browser is sent every write, which is the worst that Foundry might do with `broadcast: false`.
 */
import { Collection, merge, randomID } from "./core.js";
import { Document } from "./document.js";
import { busy, commit } from "./wire.js";

/** What the server holds: `{metadata, config, entries: {id: {...source, pages: {id: source}}}}` by pack id. */
let stored = {};
let refusing = false;

export const packs = new Collection();

export function loadPacks(data = {}) {
  stored = structuredClone(data);
  for (const id of Object.keys(stored)) packs.set(id, new CompendiumCollection(id));
}

export function dumpPacks() {
  return structuredClone(stored);
}

async function send(pack, verb, data) {
  if (!game.user.isGM) throw new Error(`${game.user.name} lacks permission to change ${pack}`);
  return commit({ pack, verb, data: JSON.parse(JSON.stringify(data ?? null)) });
}

export class CompendiumCollection {
  #cache = new Map();

  constructor(id) {
    this.collection = id;
  }

  static async createCompendium({ name, label, type }) {
    if (type !== "JournalEntry" || !label || !/^[\w-]+$/.test(name))
      throw new Error("Not a compendium of the stand-in");
    await send(`world.${name}`, "createPack", { name, label, type });
    return packs.get(`world.${name}`);
  }

  get locked() {
    return stored[this.collection].config.locked ?? false;
  }

  get ownership() {
    return stored[this.collection].config.ownership ?? { PLAYER: "OBSERVER", ASSISTANT: "OWNER" };
  }

  configure(config) {
    return send(this.collection, "configure", config);
  }

  deleteCompendium() {
    return send(this.collection, "deletePack");
  }

  /** Forgets a cached document. */
  delete(id) {
    return this.#cache.delete(id);
  }

  async getDocument(id) {
    if (this.#cache.has(id)) return this.#cache.get(id);
    await busy(scheduler.postTask(() => {}));
    if (refusing) throw new Error("The server does not answer");
    const source = stored[this.collection]?.entries[id];
    if (source) this.#cache.set(id, new JournalEntry(source, this));
    return this.#cache.get(id) ?? null;
  }
}

class JournalEntryPage extends Document {
  static documentName = "JournalEntryPage";
  static fields = { name: "", type: "text" };
}

export class JournalEntry extends Document {
  static documentName = "JournalEntry";
  static fields = { name: "" };

  constructor({ pages, ...source }, compendium) {
    super(source);
    this.compendium = compendium;
    this.pages = new Collection(Object.values(pages).map((page) => [page._id, new JournalEntryPage(page, this)]));
  }

  static async create(data, { pack, keepId }) {
    const source = named(data, keepId);
    await send(unlocked(pack), "createEntry", source);
    packs.get(pack).delete(source._id);
    return packs.get(pack).getDocument(source._id);
  }

  async createEmbeddedDocuments(_type, list, { keepId } = {}) {
    const pages = list.map((data) => named(data, keepId));
    await send(unlocked(this.compendium.collection), "createPages", { entry: this.id, pages });
    for (const page of pages) this.pages.set(page._id, new JournalEntryPage(page, this));
    return pages.map((page) => this.pages.get(page._id));
  }

  async deleteEmbeddedDocuments(_type, ids) {
    await send(unlocked(this.compendium.collection), "deletePages", { entry: this.id, ids });
    for (const id of ids) this.pages.delete(id);
  }
}

function named(data, keepId) {
  const _id = (keepId && data._id) || randomID();
  if (!data.name || !/^[a-zA-Z0-9]{16}$/.test(_id)) throw new Error(`"${_id}" needs a name and a valid id`);
  return { ...data, _id };
}

function unlocked(pack) {
  if (!packs.has(pack) || packs.get(pack).locked) throw new Error(`The compendium ${pack} is locked or missing`);
  return pack;
}

const CHANGES = {
  createPack(id, metadata) {
    if (stored[id]) throw new Error(`The compendium ${id} already exists`);
    stored[id] = { metadata, config: {}, entries: {} };
    packs.set(id, new CompendiumCollection(id));
  },
  deletePack(id) {
    delete stored[id];
    packs.delete(id);
  },
  configure: (id, config) => merge(stored[id].config, config),
  createEntry(id, source) {
    stored[id].entries[source._id] = { ...source, pages: {} };
  },
  createPages(id, { entry, pages }) {
    const known = stored[id].entries[entry].pages;
    const taken = pages.find((page) => page._id in known);
    if (taken) throw new Error(`The _id [${taken._id}] already exists within the parent collection`);
    for (const page of pages) known[page._id] = page;
  },
  deletePages(id, { entry, ids }) {
    const known = stored[id].entries[entry].pages;
    if (!ids.every((page) => page in known)) throw new Error(`JournalEntryPage ${ids} does not exist`);
    for (const page of ids) delete known[page];
  },
};

/** Applies a change that the server has put in order. Returns the error where the server would refuse it. */
export function applyPackChange({ pack, verb, data }) {
  if (verb === "outage") refusing = data;
  else if (refusing) return new Error("The server does not answer");
  try {
    return CHANGES[verb]?.(pack, data);
  } catch (error) {
    return error;
  }
}
