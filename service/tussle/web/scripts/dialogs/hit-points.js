/** Sets a combatant's hit points, or changes them by damage and healing that came from outside Tussle. */
import { send, unlessPaused } from "../acting.js";
import { field, hint, input } from "../controls.js";
import { h } from "../dom.js";
import { damageTo } from "../old-tally.js";
import { nameOf, state } from "../state.js";
import { openDialog } from "./dialog.js";

/**
 * @param {string} who
 * @param {number} [damage] From a card, for a combatant whose hit points are not kept yet.
 */
export function changeHitPoints(who, damage = 0) {
  const before = state.fight?.tokens[who]?.hit_points ?? null;
  const taken = before === null ? damage + damageTo(state.fight?.encounter ?? "", who) : 0;
  const total = input("hit_points", before, { type: "number", required: true, autofocus: before === null });
  const amount = (/** @type {string} */ name, /** @type {Tussle.Values} */ props) =>
    input(name, name === "damage" && taken ? taken : "", { type: "number", min: 0, placeholder: "0", ...props });
  const fields = [
    field(before === null ? "Hit points before the damage" : "Hit points now", total),
    field("Damage", amount("damage", { autofocus: before !== null })),
    before !== null && field("Healing", amount("healing", {})),
  ];
  return unlessPaused(() =>
    openDialog({
      title: `${nameOf(who)}’s hit points`,
      body: () => [
        h("div.fields", {}, fields),
        hint(`Damage that Tussle rolls comes off them by itself. At 0, ${nameOf(who)} is out of the fight.`),
      ],
      submit: "Save",
      onSubmit: (data) => {
        const [typed, lost, healed] = ["hit_points", "damage", "healing"].map((name) => Number(data.get(name)));
        // A player may have landed a blow while the dialog was open.
        const start = typed === before ? (state.fight?.tokens[who]?.hit_points ?? typed) : typed;
        return send({ type: "setup" }, { combatants: [{ id: who, hit_points: start - lost + healed }] });
      },
    }),
  );
}
