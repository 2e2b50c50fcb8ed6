/** A chart of the picked pair's wrestling odds, round by round. */
import { hint, panel, toggle } from "../controls.js";
import { h } from "../dom.js";
import { percent } from "../format.js";
import { oddsOf } from "../odds.js";
import { nameOf, pair, prefer, state } from "../state.js";

/** @typedef {Tussle.DuelOdds & Partial<Tussle.PileOdds>} Forecast */

const ENDINGS = /** @type {const} */ (["pins", "both", "pinned", "ended", "undecided"]);

const NO_ODDS_FOR_A_SEIZURE = "a seizure has no round-by-round odds. Show chances gives the odds of each action.";

/** @type {{about: string, forecast: Forecast} | null} Shown while the next one loads, so the page does not jump. */
let last = null;

/** @param {Tussle.Encounter} fight */
export function chart(fight) {
  const show = toggle("Show chart", state.showChart, (isOn) => prefer("showChart", isOn));
  return panel("chart", "Odds, round by round", show, state.showChart && content(fight));
}

/** @param {Tussle.Encounter} fight */
function content(fight) {
  const { actor, target } = pair();
  if (!actor || !target) return hint("Pick two combatants to see how their wrestling would go.");
  if (fight.paused) return hint("The odds are back when the round is finished.");
  const seized = [actor, target].find((who) => fight.tokens[who].statuses.includes("seized"));
  if (seized) return hint(`${nameOf(seized)} is seized, and ${NO_ODDS_FOR_A_SEIZURE}`);
  const about = JSON.stringify([fight.encounter, actor, target]);
  const { reply, refusal } = ask(fight, actor, target);
  if (refusal) return hint(refusal);
  if (reply) last = { about, forecast: reply };
  if (last?.about !== about) return hint("Working out the odds…");
  return h(
    "div.forecast",
    { "aria-busy": !reply },
    columns(fight, last.forecast),
    basis(fight, last.forecast, actor, target),
  );
}

/**
 * Asks for exact odds if the two are alone in the clinch, and otherwise for an estimate.
 * @param {Tussle.Encounter} fight
 * @param {string} actor
 * @param {string} target
 */
function ask(fight, actor, target) {
  const foes = (/** @type {string} */ who) => fight.wrestlers[who]?.foes ?? [];
  const isDuel = [...foes(actor), ...foes(target)].every((who) => who === actor || who === target);
  if (isDuel) return oddsOf("odds/duel", { actor, target });
  return oddsOf("odds/pile", { target, joining: foes(target).includes(actor) ? [] : [actor] }, true);
}

/**
 * @param {Tussle.Encounter} fight
 * @param {Forecast} forecast
 * @param {string} actor
 * @param {string} target
 */
function basis(fight, { method, margin = 0, grab, rounds, labels }, actor, target) {
  const exactness = method === "exact" ? "Exact" : `An estimate, ±${percent(margin)}`;
  const chance = typeof grab === "number" ? ` (${percent(grab)})` : "";
  const hasGrip = fight.wrestlers[target]?.foes.includes(actor);
  const supposing = hasGrip ? "" : `, and supposing that ${nameOf(actor)}’s grab lands${chance}`;
  const both =
    endingsOf(rounds).includes("both") && ` “${labels.both}” means that ${labels.pins} while ${labels.pinned}.`;
  const seizer = fight.combatants?.find(({ id, seizing_attack }) => seizing_attack && [actor, target].includes(id));
  const leftOut = seizer && ` This is plain wrestling: it leaves out ${nameOf(seizer.id)}’s seizing attack.`;
  return hint(`${exactness}, if nobody changes intent${supposing}.`, both, leftOut);
}

/**
 * An ending that cannot stand at the end of the chart is left out, unless an earlier column is tall enough to show it.
 * @param {Tussle.Standing[]} rounds
 */
function endingsOf(rounds) {
  return ENDINGS.filter(
    (ending) => rounds[rounds.length - 1][ending] > 0 || rounds.some((round) => round[ending] >= 0.005),
  );
}

/**
 * @param {Tussle.Encounter} fight
 * @param {Forecast} forecast
 */
function columns(fight, { rounds, labels, summary }) {
  const endings = endingsOf(rounds);
  const final = rounds[rounds.length - 1];
  const legend = endings.toReversed().map((ending) => {
    const swatch = h("i", { "data-ending": ending });
    return h(
      "li.inline",
      { key: ending },
      swatch,
      h("span", {}, labels[ending]),
      h("b", {}, final[ending] ? percent(final[ending]) : "only earlier"),
    );
  });
  const bars = rounds.map((round, place) => column(fight.round + place, round, endings, labels));
  return [
    h("div.columns", { role: "img", "aria-label": summary }, bars),
    h("div.legend", {}, h("p", {}, `By the end of round ${fight.round + rounds.length - 1}`), h("ul", {}, legend)),
  ];
}

/**
 * @param {number} number
 * @param {Tussle.Standing} round
 * @param {(typeof ENDINGS)[number][]} endings
 * @param {Record<string, string>} labels
 */
function column(number, round, endings, labels) {
  const lines = endings.map((ending) => `${labels[ending]}: ${percent(round[ending])}`);
  const parts = endings.map((ending) => {
    const share = round[ending];
    const figure = ending !== "undecided" && share >= 0.14 && String(Math.round(100 * share));
    return h("i", { key: ending, "data-ending": ending, style: { height: `${100 * share}%` } }, figure);
  });
  const title = [`By the end of round ${number}`, ...lines].join("\n");
  return h("div", { title }, h("div.stack", {}, parts), h("span", {}, number));
}
