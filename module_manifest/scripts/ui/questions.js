/** The short questions: are you sure, what did the dice show, who stays held. */
import { STATUSES } from "../catalogue.js";
import { labelIn } from "../lookup.js";
import { t, translateName } from "../text.js";
import { button, field, footer, h, input, note, number } from "./elements.js";
import { ask, submit } from "./window.js";

/**
 * @param {string} title
 * @param {string | string[]} paragraphs
 * @param {string} yes
 */
export async function confirm(title, paragraphs, yes) {
  const answer = await ask(title, (/** @type {(yes: boolean) => void} */ answer) => [
    ...[paragraphs].flat().map((text) => h("p", {}, text)),
    footer(
      button(yes, () => answer(true)),
      button(t("Button.cancel"), () => answer(false)),
    ),
  ]);
  return answer === true;
}

/**
 * @param {string} name
 * @param {number} amount
 */
export function confirmKill(name, amount) {
  return confirm(t("Kill.title"), t("Kill.damage", { name, amount }), t("Kill.apply"));
}

/**
 * @param {string} name
 * @returns {Promise<"dies" | "aided" | null>}
 */
export function askFate(name) {
  return ask(labelIn(STATUSES, "suffocating"), (/** @type {(fate: "dies" | "aided") => void} */ answer) => [
    h("p", {}, t("Kill.suffocation", { name })),
    footer(
      button(t("Kill.aid"), () => answer("aided")),
      button(t("Kill.let_die"), () => answer("dies")),
    ),
  ]);
}

/**
 * @param {string} name
 * @param {Tussle.NeededRoll} needed
 * @returns {Promise<{faces: number[] | null} | null>} No faces leaves the rest of the action's dice to the service.
 */
export function askDice(name, { sides, dice, for: purpose }) {
  const die = (/** @type {number} */ size, /** @type {number} */ index) =>
    field(`d${size}`, number(`die${index}`, null, { min: "1", max: String(size), required: true }));
  return ask(
    t("Dice.title"),
    (/** @type {(typed: {faces: number[] | null}) => void} */ answer) => [
      h("p", {}, t("Dice.ask", { name, dice, purpose: translateName("Purpose", purpose) })),
      ...sides.map(die),
      footer(
        submit(t("Dice.use")),
        button(t("Dice.roll"), () => answer({ faces: null })),
      ),
    ],
    (values) => ({ faces: Object.values(values).map(Number) }),
  );
}

/**
 * @param {Tussle.Fight | null} fight
 * @returns {Promise<string[] | null>} The captives to keep held.
 */
export function askEndFight(fight) {
  const captives = fight?.fighters.filter((fighter) => fighter.statuses.includes("held")) ?? [];
  return ask(
    t("Macro.end-fight"),
    (/** @type {(keep: string[] | null) => void} */ answer) => [
      h("p", {}, t("EndFight.ask")),
      ...captives.map(({ id, name }) => field(t("EndFight.keep", { name }), input(id, false))),
      note(t("EndFight.hint")),
      footer(
        submit(t("Macro.end-fight")),
        button(t("EndFight.no"), () => answer(null)),
      ),
    ],
    (values) => Object.keys(values).filter((id) => values[id]),
  );
}
