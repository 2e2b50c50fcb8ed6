/** What the checks play on: the scratch scene and its tokens, and actions with loaded dice. */
import { readByIds } from "../referee/acting.js";
import { enqueue } from "../referee/job-queue.js";
import { fetchEncounter, postAction } from "../service/encounters.js";
import { TussleWindow } from "../ui/window.js";
import { maximumPath, numberAt } from "../world/hit-points.js";
import { idOf, ownChange } from "../world/ids.js";
import { displace, isSamePoint, positionOf } from "../world/positions.js";
import { ensure, waitFor } from "./findings.js";
import { CAST, COMBAT_ID, deleteScratchFight, SQUARE } from "./scratch.js";

export const HIT_POINTS = 20;

/** @typedef {[token: TokenDocument, purpose: string, face: number]} Die */
/** @typedef {TokenDocument & {actor: Actor}} ScratchToken */

export const WINDOW_ID = "tussle-self-test";

/** The module's windows, without the self-test's own. */
export function openWindows() {
  const windows = [...foundry.applications.instances.values()];
  return windows.filter((app) => app instanceof TussleWindow && app.rendered && app.id !== WINDOW_ID);
}

export class Stage {
  #earlierWindows = openWindows();

  /**
   * @param {Scene} scene
   * @param {Tussle.GameSystem} system
   * @param {Tussle.Values} rulings The rules' default options, which come before the campaign's own.
   * @param {AbortSignal} signal
   */
  constructor(scene, system, rulings, signal) {
    this.scene = scene;
    this.system = system;
    this.rulings = rulings;
    this.signal = signal;
    this.hero = this.#token(CAST.hero.id);
    this.brute = this.#token(CAST.brute.id);
    this.bystander = this.#token(CAST.bystander.id);
  }

  /** @param {string} id */
  #token(id) {
    const token = this.scene.tokens.get(id);
    ensure(token?.actor, "no_scratch");
    return /** @type {ScratchToken} */ (token);
  }

  /** Puts everything back as it was made, so that no check depends on another. */
  async reset() {
    await this.closeWindows();
    if (await this.encounter()) await this.run(deleteScratchFight);
    await game.combats.get(COMBAT_ID)?.delete();
    for (const wall of this.scene.walls.contents) await wall.delete();
    for (const { id, column, row } of Object.values(CAST)) {
      const token = this.#token(id);
      const effects = token.actor.effects.map((effect) => effect.id ?? "");
      if (effects.length) await token.actor.deleteEmbeddedDocuments("ActiveEffect", effects, ownChange());
      await this.setHitPoints(token, HIT_POINTS);
      await this.place(token, column, row);
    }
  }

  /**
   * @param {ScratchToken} token
   * @param {number} points
   */
  async setHitPoints({ actor }, points) {
    const path = this.system.hit_points?.path;
    if (path) await actor.update({ [maximumPath(path)]: HIT_POINTS, [path]: points });
  }

  /** @param {ScratchToken} token */
  hitPoints({ actor }) {
    return numberAt(actor, this.system.hit_points?.path);
  }

  /**
   * @param {TokenDocument} token
   * @param {number} column
   * @param {number} row
   */
  async place(token, column, row) {
    const corner = { x: column * SQUARE, y: row * SQUARE };
    if (!isSamePoint(positionOf(token), corner)) await displace(token, corner);
  }

  /** @param {TokenDocument} token */
  square(token) {
    const { x, y } = positionOf(token);
    return [x / SQUARE, y / SQUARE];
  }

  /** Looks at the scratch scene, since Foundry draws and stops only the tokens in view. */
  async view() {
    if (canvas.scene !== this.scene) await this.scene.view();
    ensure(await this.waitFor(() => this.hero.object), "no_canvas");
  }

  encounter() {
    return fetchEncounter(this.scene);
  }

  /**
   * Runs a job in the module's queue, and waits until its results are shown.
   * @template T
   * @param {() => T | Promise<T>} job
   */
  run(job) {
    return enqueue(() => {
      this.signal.throwIfAborted();
      return job();
    });
  }

  /**
   * @template T
   * @param {() => T | Promise<T>} look
   */
  waitFor(look) {
    return waitFor(look, this.signal);
  }

  /**
   * Takes an action, blind unless a check is about who sees it.
   * @param {Tussle.Action} action
   * @param {Die[]} [loaded]
   * @param {Tussle.Visibility} [visibility]
   */
  act(action, loaded = [], visibility = "referee") {
    const dice = loaded.map(([token, purpose, face]) => ({ by: idOf(token), for: purpose, faces: [face] }));
    return this.run(async () => {
      const combatants = await readByIds(this.scene, [action.actor, action.target]);
      return postAction(this.scene, { action, dice, visibility, combatants, rulings: this.rulings });
    });
  }

  /** @param {Tussle.Visibility} [visibility] */
  grab(visibility) {
    const action = { type: "grab", actor: idOf(this.hero), target: idOf(this.brute) };
    return this.act(action, [[this.hero, "attack", 20]], visibility);
  }

  /**
   * Ends a round in which the hero hits and the brute misses.
   * @param {string} purpose What the hit rolls for. That die shows 2.
   */
  winRound(purpose) {
    return this.act({ type: "end_round" }, [
      [this.hero, "attack", 20],
      [this.hero, purpose, 2],
      [this.brute, "attack", 1],
    ]);
  }

  async hold() {
    await this.grab();
    return this.winRound("binding");
  }

  async pin() {
    await this.hold();
    await this.act({ type: "adjust", target: idOf(this.brute), binding: 30 });
  }

  /** It is not made the active combat, which would take the place of the table's own. */
  async createCombat() {
    const sceneId = this.scene.id;
    const combatants = [this.hero, this.brute].map(({ id, actorId }) => ({ tokenId: id, actorId, sceneId }));
    const data = { _id: COMBAT_ID, scene: sceneId, active: false };
    const combat = await getDocumentClass("Combat").create(data, { keepId: true });
    ensure(combat, "no_scratch");
    await combat.createEmbeddedDocuments("Combatant", combatants);
    return combat;
  }

  /** The module's windows that the checks have opened. */
  newWindows() {
    return openWindows().filter((app) => !this.#earlierWindows.includes(app));
  }

  async closeWindows() {
    for (const app of this.newWindows()) await app.close({ animate: false });
  }
}
