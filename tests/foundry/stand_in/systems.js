/** What game systems do that the module must live with. */
import { Actor } from "./actors.js";
import { Hooks } from "./core.js";

const status = (id) => ({ id, name: id, img: `data:,${id}` });

/** A character's armour class exists only on the live actor. */
class OseActor extends Actor {
  prepare() {
    super.prepare();
    if (this.type !== "character") return;
    const armor = this.items.find((item) => item.type === "armor")?.system.aac.value ?? 10;
    const ascending = armor + (this.flags.world?.shieldSpell ?? 0);
    Object.assign(this.system, { aac: { value: ascending }, ac: { value: 19 - ascending } });
  }

  applyDamage(amount = 0, multiplier = 1) {
    standIn.damageCalls.push([this.name, amount]);
    const { value, max } = this.system.hp;
    return this.update({ "system.hp.value": Math.min(Math.max(value - Math.floor(amount * multiplier), 0), max) });
  }
}

/** Spends temporary hit points first. */
class Dnd5eActor extends Actor {
  applyDamage(amount) {
    const { value, temp } = this.system.attributes.hp;
    const absorbed = Math.min(temp, Math.max(amount, 0));
    return this.update({
      "system.attributes.hp": { temp: temp - absorbed, value: Math.max(value - amount + absorbed, 0) },
    });
  }
}

/** Returns before its update is made. */
class ShadowdarkActor extends Actor {
  async applyDamage(amount) {
    const path = "system.attributes.hp.value";
    this.update({ [path]: Math.max(this.system.attributes.hp.value - amount, 0) });
  }
}

export const SYSTEMS = {
  ose: {
    actor: OseActor,
    init: () => game.settings.register("ose", "ascendingAC", { scope: "world", type: Boolean, default: false }),
  },
  dnd5e: {
    actor: Dnd5eActor,
    init() {
      Hooks.once("i18nInit", () => {
        const fixed = (id) => ({ ...status(id), _id: `dnd5e${id}`.padEnd(16, "0") });
        const unconscious = { ...fixed("unconscious"), statuses: ["prone"] };
        CONFIG.statusEffects = statusList([fixed("dead"), fixed("grappled"), fixed("prone"), unconscious]);
      });
    },
  },
  shadowdark: { actor: ShadowdarkActor },
  bare: {
    actor: Actor,
    init() {
      CONFIG.statusEffects = { sleep: status("sleep") };
    },
  },
};

/** An array in v13. In v14, an array that also answers to ids. */
export function statusList(statuses = ["dead", "unconscious", "sleep", "prone", "restrain"].map(status)) {
  if (game.release.generation < 14) return statuses;
  return new Proxy(statuses, { get: (list, key) => list[key] ?? list.find(({ id }) => id === key) });
}
