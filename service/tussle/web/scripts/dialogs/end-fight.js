/** Ends a fight, after asking who stays held and who stays for the next one. */
import { send } from "../acting.js";
import { checkbox, group } from "../controls.js";
import { h } from "../dom.js";
import { nameOf } from "../state.js";
import { openDialog } from "./dialog.js";
import { isCharacter } from "./encounters.js";

/** @param {Tussle.Encounter} fight */
export function endFight({ tokens, combatants = [] }) {
  const held = Object.keys(tokens).filter((who) => tokens[who].statuses.includes("held"));
  const entries = combatants.filter(({ id }) => !tokens[id].stand_in);
  const captives = held.map((who) => checkbox(nameOf(who), { name: "keep", value: who }));
  const stayers = entries.map((each) =>
    checkbox(nameOf(each.id), { name: "stay", value: each.id, checked: isCharacter(each) }),
  );
  return openDialog({
    title: "End the fight?",
    body: () => [
      h(
        "p",
        {},
        "Holds and Binding end, and the round goes back to 1. Anyone with a lasting condition stays, and keeps it.",
      ),
      captives.length > 0 && group("Still held, as captives", captives),
      stayers.length > 0 && group("Staying for the next fight", stayers),
    ],
    submit: "End fight",
    onSubmit: async (data) => {
      await send({ type: "end_fight", keep: data.getAll("keep") });
      const staying = entries.filter(({ id }) => data.getAll("stay").includes(id));
      if (staying.length) await send({ type: "setup" }, { combatants: staying });
    },
  });
}
