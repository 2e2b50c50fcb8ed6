/** The rest of a world's documents, and rolls. */
import { view } from "./board.js";
import { Hooks } from "./core.js";
import { Document } from "./document.js";
import { cleanHTML } from "./sanitiser.js";
import { renderMessage } from "./sidebar.js";

export class Scene extends Document {
  static documentName = "Scene";
  static fields = {
    ...{ name: "", width: 960, height: 720, padding: 0, navigation: true, active: false, tokenVision: true },
    grid: { type: 1, size: 60, distance: 5, units: "ft" },
  };
  static embedded = { tokens: "Token", walls: "Wall" };

  prepare() {
    super.prepare();
    this.grid.isSquare = this.grid.type === CONST.GRID_TYPES.SQUARE;
    this.dimensions = { width: this.width, height: this.height };
  }

  async view() {
    view(this);
  }
}

export class Wall extends Document {
  static documentName = "Wall";
  static fields = { c: [], move: 20, door: 0, ds: 0, dir: 0 };

  prepare() {
    super.prepare();
    if (this.levels) this.levels = new Set(this.levels);
  }
}

export class Combat extends Document {
  static documentName = "Combat";
  static fields = { round: 0, turn: null, active: true, scene: null };
  static embedded = { combatants: "Combatant" };

  prepare() {
    super.prepare();
    this.scene = game.scenes.get(this.scene) ?? null;
  }

  /** A player may end their turn, and so the round. */
  permits(verb, ...given) {
    const endsTurn = verb === "Update" && Object.keys(given[0]).every((field) => ["round", "turn"].includes(field));
    return endsTurn ? Hooks.call("preUpdateCombat", this, ...given, game.user.id) : super.permits(verb, ...given);
  }

  startCombat() {
    return this.update({ round: 1, turn: 0 });
  }

  get started() {
    return this.round > 0;
  }

  nextTurn() {
    return this.turn + 1 < this.combatants.size ? this.update({ turn: this.turn + 1 }) : this.nextRound();
  }

  nextRound() {
    return this.update({ round: this.round + 1, turn: 0 }, { worldTime: { delta: 10 } });
  }

  announce(verb, changes, options, userId) {
    game.time.worldTime += options.worldTime?.delta ?? 0;
    super.announce(verb, changes, options, userId);
  }

  previousRound() {
    return this.update({ round: this.round - 1, turn: 0 }, { worldTime: { delta: -10 } });
  }
}

export class Combatant extends Document {
  static documentName = "Combatant";
  static fields = { sceneId: null, tokenId: null, actorId: null, defeated: false, initiative: null };

  get actor() {
    return this.token?.actor ?? null;
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
}

export class User extends Document {
  static documentName = "User";
  static fields = { name: "", isGM: false, active: false, characterId: null, hotbar: {} };

  get isSelf() {
    return this === game.user;
  }

  get character() {
    return game.actors.get(this.characterId) ?? null;
  }

  testUserPermission(user) {
    return user.isGM || user === this;
  }
}

export class Folder extends Document {
  static documentName = "Folder";
  static fields = { name: "", type: "" };
}

export class Setting extends Document {
  static documentName = "Setting";
  static fields = { key: "", json: "" };
}

export class Macro extends Document {
  static documentName = "Macro";
  static fields = { name: "", type: "chat", command: "", img: "", folder: null, ownership: {} };

  execute() {
    if (this.type !== "script" || !this.testUserPermission(game.user, "LIMITED")) throw new Error("Cannot execute");
    const AsyncFunction = (async () => {}).constructor;
    return new AsyncFunction(`{${this.command}\n}`)();
  }
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static fields = { content: "", author: null, speaker: {}, rolls: [], whisper: [], blind: false, sound: null };

  static create(data, options) {
    return super.create({ author: game.user.id, ...data, content: cleanHTML(data.content) }, options);
  }

  prepare() {
    super.prepare();
    this.rolls = this.rolls.map((roll) => Roll.fromJSON(JSON.stringify(roll)));
  }

  testUserPermission(user) {
    return user.isGM || user.id === this.author;
  }

  async renderHTML() {
    return renderMessage(this);
  }

  /** Others do see that a whispered roll was made. */
  get visible() {
    return this.rolls.length > 0 || this.isContentVisible;
  }

  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.user.id) || (this.author === game.user.id && !this.blind);
  }
}

export class Roll {
  /** Takes only an evaluated roll whose terms give its total. */
  static fromJSON(json) {
    const roll = Object.assign(new Roll(), JSON.parse(json));
    let [total, sign] = [0, 1];
    for (const term of roll.terms) {
      if (!term.evaluated) throw new Error("A term is not evaluated");
      if (term.class === "OperatorTerm") sign = term.operator === "-" ? -1 : 1;
      else total += sign * (term.class === "Die" ? sumOf(term) : term.number);
    }
    if (roll.class !== "Roll" || !roll.evaluated || total !== roll.total) throw new Error(`Not a sound roll: ${json}`);
    return roll;
  }
}

function sumOf({ number, faces, results }) {
  const fits = ({ result, active }) => active && result >= 1 && result <= faces;
  if (results.length !== number || !results.every(fits)) throw new Error("A die's results do not fit it");
  return results.reduce((sum, { result }) => sum + result, 0);
}
