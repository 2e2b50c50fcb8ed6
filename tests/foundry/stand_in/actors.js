/** Actors, their effects, and tokens. An unlinked token's actor is its base actor with the token's own changes on top. */
import { Hooks, merge } from "./core.js";
import { classes, Document } from "./document.js";

function statusById(id) {
  const status = Object.values(CONFIG.statusEffects).find((status) => status.id === id);
  if (!status) throw new Error(`Invalid status ID "${id}"`);
  return status;
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";
  static fields = { name: "", img: "", description: "", statuses: [], disabled: false };

  prepare() {
    super.prepare();
    this.statuses = new Set(this.statuses);
  }

  get active() {
    return !this.disabled;
  }

  /** Whether the token draws it. */
  get drawn() {
    return this.active && (game.release.generation < 14 || this.showIcon === 2);
  }

  static async fromStatusEffect(id) {
    const { name, img, _id = null, statuses = [] } = statusById(id);
    return new ActiveEffect({ _id, name: game.i18n.localize(name), img, statuses: [id, ...statuses] });
  }

  permits(verb, ...given) {
    for (const id of this.statuses) statusById(id);
    return super.permits(verb, ...given);
  }
}

export class Actor extends Document {
  static documentName = "Actor";
  static fields = { name: "", type: "", system: {}, items: [], ownership: {}, prototypeToken: {} };
  static embedded = { effects: "ActiveEffect" };

  get token() {
    return this.parent;
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  testUserPermission(user, level) {
    return this.token ? this.token.baseActor.testUserPermission(user, level) : super.testUserPermission(user, level);
  }

  *allApplicableEffects() {
    yield* this.effects;
  }

  applyUpdate(changes) {
    if (this.token) merge(this.token._source.delta, changes);
    super.applyUpdate(changes);
    if (this.token) return;
    for (const token of game.scenes.contents.flatMap((scene) => scene.tokens.contents)) {
      if (token.actorId === this.id) token.refreshActor();
    }
  }

  async toggleStatusEffect(id, { active } = {}) {
    const { _id } = statusById(id);
    const existing = this.effects.filter((e) => (_id ? e.id === _id : e.statuses.size === 1 && e.statuses.has(id)));
    if (existing.length && !active)
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        existing.map((e) => e.id),
      );
    if (existing.length || active === false) return;
    const shown = game.release.generation < 14 ? {} : { showIcon: 2 };
    const effect = { ...(await ActiveEffect.fromStatusEffect(id)).toObject(), ...shown };
    await this.createEmbeddedDocuments("ActiveEffect", [effect], { keepId: true });
  }
}

export class TokenDocument extends Document {
  static documentName = "Token";
  static fields = {
    ...{ name: "", actorId: null, actorLink: false, delta: {}, x: 0, y: 0, elevation: 0, width: 1, height: 1 },
    ...{ disposition: -1, displayName: 0, hidden: false },
  };

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }

  get actor() {
    if (this.actorLink || !this.baseActor) return this.baseActor;
    this.synthetic ??= new classes.Actor(merge(this.baseActor.toObject(), this._source.delta), this);
    return this.synthetic;
  }

  refreshActor() {
    if (!this.synthetic) return;
    this.synthetic._source = merge(structuredClone(this.baseActor._source), {
      ...this._source.delta,
      "-=effects": null,
    });
    this.synthetic.prepare();
  }

  toObject() {
    const effects = this.synthetic ? { delta: { effects: this.synthetic.toObject().effects } } : {};
    return merge(super.toObject(), effects);
  }

  testUserPermission(user, level) {
    return user.isGM || Boolean(this.actor?.testUserPermission(user, level));
  }

  getSize() {
    return { width: this.width * this.parent.grid.size, height: this.height * this.parent.grid.size };
  }

  getSnappedPosition({ x, y }) {
    const { size, isSquare } = this.parent.grid;
    return isSquare ? { x: Math.round(x / size) * size, y: Math.round(y / size) * size } : { x, y };
  }

  async move(waypoints, options = {}) {
    const { x, y } = [waypoints].flat().at(-1);
    return Boolean(await this.update({ x, y }, options));
  }

  permits(verb, changes, options) {
    if (verb !== "Update") return super.permits(verb, ...[changes, options].filter(Boolean));
    const origin = { x: this.x, y: this.y, elevation: this.elevation };
    const destination = { ...origin, x: changes.x ?? this.x, y: changes.y ?? this.y };
    const passed = { waypoints: [{ ...destination, action: "walk", intermediate: false }] };
    const movement = { origin, destination, passed, pending: { waypoints: [] }, method: options.method ?? "api" };
    const moves = "x" in changes || "y" in changes;
    return super.permits(verb, changes, options) && (!moves || Hooks.call("preMoveToken", this, movement, options));
  }
}
