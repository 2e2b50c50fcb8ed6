/** Tokens and their movement. An unlinked token's actor is its base actor with the token's own changes on top. */
import { placeableOf } from "./board.js";
import { Hooks, lineSegmentIntersects, merge, orient2dFast } from "./core.js";
import { classes, Document } from "./document.js";

const POSITION = ["x", "y", "elevation", "level"];

const positionIn = (source) =>
  Object.fromEntries(POSITION.flatMap((key) => (source[key] === undefined ? [] : [[key, source[key]]])));

export class TokenDocument extends Document {
  static documentName = "Token";
  static fields = {
    ...{ name: "", actorId: null, actorLink: false, delta: {}, x: 0, y: 0, elevation: 0, width: 1, height: 1 },
    ...{ disposition: -1, displayName: 0, hidden: false },
  };

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }

  get object() {
    return placeableOf(this);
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

  /** Changing the position is a walk, which may stop short. The rest of the update is made all the same. */
  update(data, options = {}) {
    const moves = POSITION.some((key) => key in data);
    return moves ? this.#travel([positionIn(data)], data, options) : super.update(data, options);
  }

  async move(waypoints, options = {}) {
    return Boolean(await this.#travel([waypoints].flat(), {}, options));
  }

  async #travel(planned, data, options) {
    const { method = "api", constrainOptions = {} } = options;
    const origin = positionIn(this._source);
    const waypoints = this.#constrained(origin, planned, constrainOptions);
    const destination = positionIn(waypoints.at(-1) ?? origin);
    const movement = {
      origin,
      destination,
      passed: { waypoints },
      pending: { waypoints: [] },
      method,
      constrainOptions,
    };
    if (this.isOwner && waypoints.length && !Hooks.call("preMoveToken", this, movement, options)) return undefined;
    return super.update({ ...data, ...destination }, { ...options, movement });
  }

  /** The waypoints that are reached. Only a token on the viewed scene is stopped by anything. */
  #constrained(origin, planned, options) {
    const reached = [];
    for (const { action = "walk", ...given } of planned) {
      if (!(action in CONFIG.Token.movement.actions)) throw new Error(`"${action}" is not a movement action`);
      const from = positionIn(reached.at(-1) ?? origin);
      const to = { ...from, ...positionIn(given) };
      const end = this.object ? this.#lastFreeStep(from, to, action, options) : to;
      if (end !== from) reached.push({ ...end, action, intermediate: false });
      if (end !== to) break;
    }
    return reached;
  }

  #lastFreeStep(from, to, action, options) {
    const steps = Math.ceil(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / this.parent.grid.size);
    const minding = CONFIG.Token.movement.actions[action].walls && !options.ignoreWalls;
    let last = from;
    for (let step = 1; step <= steps; step++) {
      const along = (axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
      const next = { ...to, x: along("x"), y: along("y") };
      if ((minding && this.meetsWall(last, next)) || this.isOccupied(next, options)) return last;
      last = next;
    }
    return to;
  }

  /** A one-way wall stops only what comes from its own side, and a wall with no levels is on all of them. */
  meetsWall(from, to) {
    const { width, height } = this.getSize();
    const [start, end] = [from, to].map(({ x, y }) => ({ x: x + width / 2, y: y + height / 2 }));
    return this.parent.walls.some(({ c, move, door, ds, dir, levels }) => {
      const [a, b] = [0, 2].map((at) => ({ x: c[at], y: c[at + 1] }));
      const side = orient2dFast(a, b, start) > 0 ? CONST.WALL_DIRECTIONS.LEFT : CONST.WALL_DIRECTIONS.RIGHT;
      const solid = move && !(door && ds === CONST.WALL_DOOR_STATES.OPEN) && (!dir || dir === side);
      return solid && (!levels?.size || levels.has(from.level)) && lineSegmentIntersects(start, end, a, b);
    });
  }

  /** Whether another token bars that position. Only some game systems let one. */
  isOccupied() {
    return false;
  }

  announce(verb, changes, options, userId) {
    super.announce(verb, changes, options, userId);
    if (!options.movement?.passed.waypoints.length) return;
    Hooks.callAll("moveToken", this, options.movement, options, game.users.get(userId));
  }
}
