/** The part of the self-test that runs in a player's browser, at a referee's request. */
import { Refusal } from "../refusal.js";
import { relay } from "../relay.js";
import { ensure } from "./findings.js";
import { SCENE_ID } from "./scratch.js";

const CHANNEL = "module.tussle";

/**
 * Either an action to relay on the scratch scene, or the id of a message to look at.
 * @typedef {{action?: Tussle.Action, message?: string}} Question
 * @typedef {{id: string, to?: string, question?: Question, answer?: string}} Message
 */

/** Maps each question's id and the player who was asked to their answer. @type {Map<string, string>} */
const answers = new Map();

export function listenForSelfTest() {
  game.socket.on(CHANNEL, async (/** @type {{selfTest?: Message}} */ { selfTest }, /** @type {string} */ sender) => {
    if (!selfTest) return;
    const { id, to, question, answer } = selfTest;
    if (answer && answers.has(`${id}:${sender}`)) answers.set(`${id}:${sender}`, answer);
    if (!question || to !== game.user.id || !game.users.get(sender)?.isGM) return;
    game.socket.emit(CHANNEL, { selfTest: { id, answer: await answerTo(question) } });
  });
}

/** @param {Question} question */
async function answerTo({ action, message = "" }) {
  if (!action) return game.messages.get(message)?.isContentVisible ? "seen" : "unseen";
  return relay({ kind: "act", scene: SCENE_ID, action, visibility: "whisper" }).then(
    () => "taken",
    (error) => (error instanceof Refusal ? error.problem.code : "unexpected"),
  );
}

export function connectedPlayer() {
  return game.users.find((user) => user.active && !user.isGM);
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {User} player
 * @param {Question} question
 */
export async function askPlayer(stage, player, question) {
  const id = foundry.utils.randomID();
  const key = `${id}:${player.id}`;
  answers.set(key, "");
  game.socket.emit(CHANNEL, { selfTest: { id, to: player.id, question } });
  const answer = await stage.waitFor(() => answers.get(key)).finally(() => answers.delete(key));
  ensure(answer, "player_silent");
  return answer;
}
