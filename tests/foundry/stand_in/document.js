/** Documents: permission checks, "pre" hooks on the sender alone, and then the same change in every browser. */
import { Collection, diff, expand, getProperty, Hooks, merge, randomID } from "./core.js";
import { commit } from "./wire.js";

export const classes = {};
export const OWNER = 3;

export class Document {
  /** The fields that may be written, with their defaults. */
  static fields = {};

  /** Embedded collections, by field. */
  static embedded = {};

  constructor(source, parent = null) {
    const { fields, embedded } = this.constructor;
    this.parent = parent;
    this._source = { _id: null, flags: {}, ...structuredClone(fields), ...structuredClone(source) };
    for (const [field, type] of Object.entries(embedded)) {
      this[field] = new Collection((source[field] ?? []).map((data) => [data._id, new classes[type](data, this)]));
      delete this._source[field];
    }
    this.prepare();
  }

  prepare() {
    Object.assign(this, structuredClone(this._source));
  }

  get id() {
    return this._id;
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get uuid() {
    return [this.parent?.uuid, this.documentName, this.id].filter(Boolean).join(".");
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  testUserPermission(user, level) {
    if (user.isGM) return true;
    if (this.parent) return this.parent.testUserPermission(user, level);
    return (this.ownership?.[user.id] ?? this.ownership?.default ?? 0) >= CONST.DOCUMENT_OWNERSHIP_LEVELS[level];
  }

  toObject() {
    const embedded = Object.keys(this.constructor.embedded).map((field) => [
      field,
      this[field].map((each) => each.toObject()),
    ]);
    return { ...structuredClone(this._source), ...Object.fromEntries(embedded) };
  }

  getFlag(scope, key) {
    if (!["core", "world", "tussle"].includes(scope)) throw new Error(`Flag scope "${scope}" is not valid`);
    return getProperty(this.flags, `${scope}.${key}`);
  }

  setFlag(scope, key, value) {
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  unsetFlag(scope, key) {
    return this.update({ flags: { [scope]: { [`-=${key}`]: null } } });
  }

  static async create(data, options) {
    return (await this.createDocuments([data], options))[0];
  }

  static async createDocuments(list, { parent = null, ...options } = {}) {
    const created = [];
    for (const data of list) {
      const source = { ...expand(plain(data)), _id: (options.keepId && data._id) || randomID() };
      const draft = new this(checked(this, source), parent);
      if (!/^[a-zA-Z0-9]{16}$/.test(draft.id)) throw new Error(`"${draft.id}" is not a document id`);
      if (draft.permits("Create", source, options))
        created.push(await draft.commit("create", merge(source, draft.amended ?? {}), options));
    }
    return created;
  }

  async update(data, options = {}) {
    const changes = checked(this.constructor, expand(plain(data)));
    await null;
    if (!this.permits("Update", changes, options)) return undefined;
    const changed = diff(this._source, changes);
    return Object.keys(changed).length ? this.commit("update", changed, options) : undefined;
  }

  /** Lets a "preCreate" hook change what will be created. */
  updateSource(changes) {
    this.amended = merge(this.amended ?? {}, expand(changes));
  }

  async delete(options = {}) {
    return this.permits("Delete", options) ? this.commit("delete", null, options) : undefined;
  }

  createEmbeddedDocuments(type, list, options) {
    return classes[type].createDocuments(list, { ...options, parent: this });
  }

  async deleteEmbeddedDocuments(type, ids, options) {
    const documents = ids.map((id) => collectionOf(type, this).get(id));
    if (documents.includes(undefined)) throw new Error(`${type} ${ids} does not exist`);
    for (const document of documents) await document.delete({ ...options });
  }

  permits(verb, ...given) {
    if (!this.isOwner) throw new Error(`${game.user.name} lacks permission to ${verb.toLowerCase()} ${this.uuid}`);
    return Hooks.call(`pre${verb}${this.documentName}`, this, ...given, game.user.id);
  }

  commit(verb, data, options) {
    return commit({ verb, type: this.documentName, id: this.id, parent: this.parent?.uuid, data, options });
  }

  applyUpdate(changes) {
    merge(this._source, changes);
    this.prepare();
  }

  onEmbeddedChange() {}

  /** Calls the hooks that follow a change, in every browser. */
  announce(verb, changes, options, userId) {
    Hooks.callAll(`${verb}${this.documentName}`, this, ...(verb === "update" ? [changes] : []), options, userId);
  }
}

function plain(data) {
  return JSON.parse(JSON.stringify(data));
}

function checked(type, data) {
  const known = ["_id", "flags", ...Object.keys(type.fields), ...Object.keys(type.embedded)];
  const unknown = Object.keys(data).filter((field) => !known.includes(field));
  if (unknown.length) throw new Error(`A ${type.documentName} has no field ${unknown}`);
  return data;
}

export function collectionOf(type, parent) {
  if (!parent) return game.collections.get(type);
  return parent[Object.keys(parent.constructor.embedded).find((field) => parent.constructor.embedded[field] === type)];
}

export function fromUuid(uuid) {
  const parts = uuid.split(".");
  let document = null;
  while (parts.length && document !== undefined) {
    const [type, id] = parts.splice(0, 2);
    document = document?.documentName === "Token" ? document.actor : collectionOf(type, document).get(id);
  }
  return document;
}

/** Applies a change that the server has put in order. Returns the error where the real server would refuse it. */
export function applyChange({ verb, type, id, parent: parentId, data, options }, userId, live) {
  const parent = parentId && fromUuid(parentId);
  if (parentId && !parent) return new Error(`${parentId} does not exist`);
  const collection = parent?.documentName === "Token" ? new Map([[id, parent.actor]]) : collectionOf(type, parent);
  if (collection.has(id) === (verb === "create")) return new Error(`${type} ${id} exists already, or does not exist`);
  const document = collection.get(id) ?? new classes[type](data, parent || null);
  if (verb === "create") collection.set(id, document);
  if (verb === "update") document.applyUpdate(data);
  if (verb === "delete") collection.delete(id);
  document.parent?.onEmbeddedChange();
  if (live) document.announce(verb, data, options, userId);
  return document;
}
