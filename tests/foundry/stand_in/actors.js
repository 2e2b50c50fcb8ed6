/** Actors and their effects. */
import { merge } from "./core.js";
import { Document } from "./document.js";

function statusById(id) {
  const status = Object.values(CONFIG.statusEffects).find((status) => status.id === id);
  if (!status) throw new Error(`Invalid status ID "${id}"`);
  return status;
}

export const alwaysShown = () => (game.release.generation < 14 ? {} : { showIcon: 2 });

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

  /** Built anew from what is stored. */
  clone() {
    return new this.constructor(this.toObject(), this.parent);
  }

  /** A change of effects rebuilds the actor, which forgets whatever was only in memory. */
  onEmbeddedChange() {
    this.prepare();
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

  async toggleStatusEffect(id, { active, overlay = false } = {}) {
    const { _id } = statusById(id);
    const existing = this.effects.filter((e) => (_id ? e.id === _id : e.statuses.size === 1 && e.statuses.has(id)));
    if (existing.length && !active)
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        existing.map((e) => e.id),
      );
    if (existing.length || active === false) return;
    const flags = overlay ? { core: { overlay } } : {};
    const effect = { ...(await ActiveEffect.fromStatusEffect(id)).toObject(), ...alwaysShown(), flags };
    await this.createEmbeddedDocuments("ActiveEffect", [effect], { keepId: true });
  }
}
