/** The checks of throws, of stopping the held, and of dragging. The hero stands just west of the brute. */
import { idOf } from "../../world/ids.js";
import { ensure, ensureEqual, skipUnless } from "../findings.js";
import { CAST, SQUARE } from "../scratch.js";

/** @typedef {import("../stage.js").Stage} Stage */

const { column: COLUMN, row: ROW } = CAST.brute;

/** @param {Stage} stage */
async function prepareThrow(stage) {
  skipUnless(game.settings.get("tussle", "push"), "push");
  await stage.pin();
  await stage.act({ type: "declare", actor: idOf(stage.hero), intent: "throw", distance: 10 });
}

/**
 * @param {Stage} stage
 * @param {number} column Where the brute should land.
 */
async function throwAndUndo(stage, column) {
  await stage.winRound("damage");
  ensureEqual(stage.square(stage.brute), [column, ROW], "wrong_landing");
  await stage.act({ type: "undo" });
  ensureEqual(stage.square(stage.brute), [COLUMN, ROW], "throw_not_undone");
}

/** @param {Stage} stage */
export async function throwInTheOpen(stage) {
  await prepareThrow(stage);
  await throwAndUndo(stage, COLUMN + 2);
}

/**
 * The bystander walks at the same wall, which shows which way Foundry itself lets a one-way wall be crossed.
 * @param {Stage} stage
 */
export async function throwAtWall(stage) {
  await prepareThrow(stage);
  await stage.view();
  const x = (COLUMN + 2) * SQUARE;
  await stage.scene.createEmbeddedDocuments("Wall", [{ c: [x, 0, x, 7 * SQUARE] }]);
  await throwAndUndo(stage, COLUMN + 1);
  await stage.scene.walls.contents[0].update({ dir: CONST.WALL_DIRECTIONS.LEFT });
  await stage.bystander.move({ x });
  const [reached] = stage.square(stage.bystander);
  await throwAndUndo(stage, reached === COLUMN + 2 ? reached : COLUMN + 1);
}

/** @param {Stage} stage */
export async function throwAtCreature(stage) {
  await prepareThrow(stage);
  await stage.view();
  await stage.place(stage.bystander, COLUMN + 1, ROW);
  await throwAndUndo(stage, COLUMN + 2);
}

/** @param {Stage} stage */
export async function held(stage) {
  skipUnless(game.settings.get("tussle", "movement") === "everyone", "movement");
  await stage.view();
  await stage.hold();
  await stage.brute.move({ y: (ROW + 1) * SQUARE }, { method: "dragging" });
  ensureEqual(stage.square(stage.brute), [COLUMN, ROW], "held_moved");
  const question = await stage.waitFor(() => stage.newWindows()[0]);
  question?.element.querySelector(".form-footer")?.querySelector("button")?.click();
  ensure(await stage.waitFor(() => stage.square(stage.brute)[1] === ROW + 1), "not_moved_anyway");
}

/** @param {Stage} stage */
export async function dragging(stage) {
  skipUnless(game.settings.get("tussle", "drag"), "drag");
  await stage.view();
  await stage.pin();
  await stage.hero.move({ y: (ROW + 2) * SQUARE }, { method: "dragging" });
  await stage.waitFor(() => stage.square(stage.brute)[1] !== ROW);
  ensureEqual(stage.square(stage.brute), [COLUMN, ROW + 2], "not_dragged");
}
