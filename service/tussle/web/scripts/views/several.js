/** The buttons under the two menus, which pick a mob or several targets. */
import { button, checkbox, group, hint } from "../controls.js";
import { openDialog } from "../dialogs/dialog.js";
import { h } from "../dom.js";
import { listed } from "../format.js";
import { Problem } from "../http.js";
import { candidates, MOST_IN_A_GROUP, pickedFor, withoutNumber } from "../several.js";
import { nameOf, pair } from "../state.js";
import { pickPair, pickSeveral } from "../sync.js";

const WORDS = { actor: "Several actors", target: "Several targets" };

/** @param {Tussle.Encounter} fight */
export function severalPickers(fight) {
  const parts = /** @type {Part[]} */ (["actor", "target"]).map((part) => h("div.wrapping", {}, tools(fight, part)));
  return Object.keys(fight.tokens).length > 2 && h("div.several", {}, parts);
}

/**
 * @param {Tussle.Encounter} fight
 * @param {Part} part
 */
function tools(fight, part) {
  const picked = pickedFor(part);
  const [first] = picked;
  if (!pair().actor || candidates(fight, part).length < 2) return null;
  const choose = button(`${WORDS[part]}…`, () => chooseSeveral(fight, part), { key: "choose", class: "quiet" });
  if (picked.length > 1) {
    const chip = h("span.chip", { title: listed(picked.map(nameOf)) }, `${picked.length} ${part}s`);
    return [chip, choose, button(`Only ${nameOf(first)}`, () => pickSeveral([]), { key: "all", class: "quiet" })];
  }
  const name = first && withoutNumber(fight.tokens[first].name);
  const isNamesake = (/** @type {string} */ who) => who !== first && withoutNumber(fight.tokens[who].name) === name;
  const mob = [first, ...candidates(fight, part).filter(isNamesake)].slice(0, MOST_IN_A_GROUP);
  return [mob.length > 1 && button(`Every ${name} (${mob.length})`, () => pickSeveral(mob), { key: "all" }), choose];
}

/**
 * @param {Tussle.Encounter} fight
 * @param {Part} part
 */
function chooseSeveral(fight, part) {
  const picked = pickedFor(part);
  const box = (/** @type {string} */ who) =>
    checkbox(nameOf(who), { key: who, name: "who", value: who, checked: picked.includes(who) });
  return openDialog({
    title: WORDS[part],
    body: () => [
      hint("One press then acts for them all, with one card and one Undo."),
      group(part === "actor" ? "Who acts?" : "On whom?", candidates(fight, part).map(box)),
    ],
    submit: "Pick them",
    onSubmit: (data) => {
      const chosen = data.getAll("who").map(String);
      if (chosen.length > 0 && chosen.length <= MOST_IN_A_GROUP)
        return pickPair({ ...pair(), [part]: chosen[0] }, chosen);
      throw new Problem({ code: "invalid_request", detail: `Tick from 1 to ${MOST_IN_A_GROUP} of them.` });
    },
  });
}
