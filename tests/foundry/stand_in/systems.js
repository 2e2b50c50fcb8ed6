/** What game systems do that the module must live with. Each model follows that system's published source. */
import { ActiveEffect, Actor, alwaysShown } from "./actors.js";
import { Hooks } from "./core.js";
import { classes } from "./document.js";
import { TokenDocument } from "./tokens.js";

const status = (id) => ({ id, name: id, img: `data:,${id}` });
const clamp = (value, most) => Math.min(Math.max(value, 0), most);
const addSwitch = (system, name) => game.settings.register(system, name, { scope: "world", default: false });
const announce = (actor, content) => classes.ChatMessage.create({ content, speaker: { actor: actor.id } });
const effectWith = (actor, id) => actor.effects.find((effect) => effect.statuses.has(id));
const combatantsOf = (actor) =>
  game.combats.contents.flatMap((combat) => combat.combatants.filter((entry) => entry.actor === actor));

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
    return this.update({ "system.hp.value": clamp(value - Math.floor(amount * multiplier), max) });
  }
}

/** Spends temporary hit points first. Only damage that has a type meets immunity, resistance and vulnerability. */
class Dnd5eActor extends Actor {
  calculateDamage(parts) {
    const scaled = ({ value, type, properties }) => {
      const applies = (trait) => {
        const { value: types = [], bypasses = [] } = this.system.traits?.[trait] ?? {};
        return types.includes(type) && !bypasses.some((property) => properties?.has(property));
      };
      return applies("di") ? 0 : Math.trunc(value / (applies("dr") ? 2 : 1)) * (applies("dv") ? 2 : 1);
    };
    return parts.map((part) => ({ ...part, value: scaled(part) }));
  }

  applyDamage(damage) {
    const parts = typeof damage === "number" ? [{ value: damage }] : this.calculateDamage(damage);
    const amount = parts.reduce((sum, { value }) => sum + value, 0);
    const { value, temp = 0 } = this.system.attributes.hp;
    const absorbed = clamp(amount, temp);
    return this.update({
      "system.attributes.hp": { temp: temp - absorbed, value: Math.max(value - amount + absorbed, 0) },
    });
  }
}

/** A foe's space stops a move. */
class Dnd5eToken extends TokenDocument {
  isOccupied({ x, y }, { ignoreTokens }) {
    const inTheWay = (other) => other.disposition !== this.disposition && other.x === x && other.y === y;
    return !ignoreTokens && this.parent.tokens.some(inTheWay);
  }
}

/** Rebuilds the list of statuses with fixed ids. Unconscious brings Prone, as a second effect that outlasts it. */
function initDnd5e() {
  const fixedId = (id) => `dnd5e${id}`.padEnd(16, "0");
  const fixed = (id) => ({ ...status(id), _id: fixedId(id) });
  const unconscious = { ...fixed("unconscious"), statuses: ["incapacitated"], riders: ["prone"] };
  Hooks.once("i18nInit", () => {
    CONFIG.statusEffects = statusList([...["dead", "grappled", "incapacitated", "prone"].map(fixed), unconscious]);
  });
  Hooks.on("createActiveEffect", async ({ parent, statuses }, _options, userId) => {
    if (userId !== game.user.id || !statuses.has("unconscious") || parent.effects.has(fixedId("prone"))) return;
    const rider = { ...(await ActiveEffect.fromStatusEffect("prone")).toObject(), ...alwaysShown() };
    parent.createEmbeddedDocuments("ActiveEffect", [rider], { keepId: true });
  });
}

/** Waits for none of its updates. In a combat, whoever drops to 0 gets the skull, and is dead or out cold. */
class ShadowdarkActor extends Actor {
  async applyDamage(amount) {
    const { value, max } = this.system.attributes.hp;
    const left = clamp(value - amount, max);
    this.update({ "system.attributes.hp.value": left });
    for (const entry of left ? [] : combatantsOf(this)) {
      entry.update({ defeated: true });
      const marks = this.type === "Player" ? ["prone", "unconscious"] : ["dead"];
      for (const id of marks) this.toggleStatusEffect(id, { active: true, overlay: true });
    }
  }
}

/** Its damage call tells everyone, in the creature's own name. */
class DccActor extends Actor {
  async applyDamage(amount, multiplier) {
    await announce(this, `${this.name} takes ${amount * multiplier} damage.`);
    return this.update({ "system.attributes.hp.value": this.system.attributes.hp.value - amount * multiplier });
  }
}

/** Adds statuses of its own once the game is ready, and by its settings reacts to a change of hit points. */
function initDcc() {
  addSwitch("dcc", "autoApplyDeadStatus");
  addSwitch("dcc", "enableDeathClock");
  Hooks.once("ready", async () => {
    await null;
    CONFIG.statusEffects.push(status("disarmed"), status("dying"));
  });
  Hooks.on("updateActor", (actor, changes) => {
    const points = changes.system?.attributes?.hp?.value;
    if (points === undefined || !game.users.activeGM?.isSelf) return;
    if (actor.type === "NPC" && points <= 0 && game.settings.get("dcc", "autoApplyDeadStatus")) markDead(actor, true);
    if (actor.type === "Player" && game.settings.get("dcc", "enableDeathClock")) runDeathClock(actor, points);
  });
}

async function markDead(actor, active) {
  await actor.toggleStatusEffect("dead", { active, overlay: true });
  for (const entry of combatantsOf(actor)) await entry.update({ defeated: active });
}

/** A character who is healed while dying loses a point of Stamina for good. One of level 0 dies at once. */
async function runDeathClock(actor, points) {
  const [dying, dead] = [effectWith(actor, "dying"), effectWith(actor, "dead")];
  if (points <= 0 && !dying && !dead) {
    if (!actor.system.details?.level?.value) await markDead(actor, true);
    else await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Dying", statuses: ["dying"] }]);
    await announce(actor, `${actor.name} is down.`);
  }
  if (points > 0 && dying) {
    await dying.delete();
    await actor.update({ "system.abilities.sta.value": actor.system.abilities.sta.value - 1 });
  }
  if (points > 0 && dead) await markDead(actor, false);
  if (points > 0 && (dying || dead)) await announce(actor, `${actor.name} is saved.`);
}

/** By a setting, damage past 0 gives a character injuries, in a second update that the call does not wait for. */
class WwnActor extends Actor {
  async applyDamage(amount = 0, multiplier = 1) {
    const { value, max } = this.system.hp;
    const left = value - Math.floor(amount * multiplier);
    if (left < 0 && this.type === "character" && game.settings.get("wwn", "replaceStrainWithWounds")) this.injure();
    return this.update({ "system.hp.value": clamp(left, max) });
  }

  async injure() {
    await null;
    const { injuries = 0, wounds = 0 } = this.system.hp;
    await this.update({ "system.hp": { injuries: injuries + 2, wounds: wounds + 1 } });
    await classes.ChatMessage.create({ content: `${this.name} is wounded.` });
  }
}

/** Rolls a monster's hit points when its token is placed, and stores nothing. Here every die shows 5. */
function initBasicFantasy() {
  Hooks.on("createToken", ({ actor }) => {
    if (actor.type !== "monster") return;
    const points = 5 * (actor.system.hitDice?.number ?? 1);
    actor.system.hitPoints = { value: points, max: points };
  });
}

export const SYSTEMS = {
  ose: { actor: OseActor, init: () => addSwitch("ose", "ascendingAC") },
  dnd5e: { actor: Dnd5eActor, token: Dnd5eToken, init: initDnd5e },
  shadowdark: { actor: ShadowdarkActor },
  dcc: { actor: DccActor, init: initDcc },
  wwn: { actor: WwnActor, init: () => addSwitch("wwn", "replaceStrainWithWounds") },
  basicfantasyrpg: { actor: Actor, init: initBasicFantasy },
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
