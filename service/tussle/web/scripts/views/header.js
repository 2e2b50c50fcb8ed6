/** The header: the encounter chooser and the settings menu. */

import { withNotice } from "../acting.js";
import { button, chooser, icon } from "../controls.js";
import { deleteEncounter, newEncounter } from "../dialogs/encounters.js";
import { showFoundry } from "../dialogs/foundry.js";
import { showOptions } from "../dialogs/options.js";
import { showSharing } from "../dialogs/share.js";
import { showWebhooks } from "../dialogs/webhooks.js";
import { h } from "../dom.js";
import { counted, dated, encounterName } from "../format.js";
import { host } from "../host.js";
import { signOut } from "../session.js";
import { isReferee, prefer, state, update } from "../state.js";
import { open } from "../sync.js";

/** @type {Choices} */
const THEMES = [
  ["auto", "Auto theme"],
  ["light", "Light"],
  ["dark", "Dark"],
];

export function header() {
  const theme = chooser("Theme", THEMES, state.theme, (value) => prefer("theme", value));
  return h(
    "header.top.wrapping",
    {},
    h("h1.inline", {}, icon("grappling"), h("span", {}, "Tussle")),
    h(
      "div.encounter-name.inline",
      {},
      isReferee() ? encounterChooser() : state.fight && h("strong", {}, encounterName(state.fight.encounter)),
    ),
    button("Menu", () => update({ isMenuOpen: !state.isMenuOpen }), {
      class: "fold",
      "aria-expanded": state.isMenuOpen,
    }),
    h(
      "nav",
      { "aria-label": "Settings", class: state.isMenuOpen && "unfolded" },
      isReferee() && settings(),
      theme,
      isReferee() && !host.site && button("Sign out", signOut),
    ),
  );
}

function encounterChooser() {
  if (!state.fight) return null;
  const choices = (state.encounters ?? []).map(encounterChoice);
  const shown = state.wanted ?? state.fight.encounter;
  return [chooser("Encounter", choices, shown, open), button("New", newEncounter, { "aria-label": "New encounter" })];
}

/**
 * Encounters from one Foundry world share a name, so their size and date tell them apart.
 * @param {Tussle.Summary} encounter
 * @returns {[string, string]}
 */
function encounterChoice({ id, combatants, updated }) {
  const name = encounterName(id);
  return [id, name === id ? id : `${name}: ${counted(combatants, "combatant")}, ${dated(updated)}`];
}

function settings() {
  return [
    state.fight && button("Delete encounter", () => withNotice(deleteEncounter())),
    button("Options", showOptions),
    host.site?.menu() ?? [
      button("Share", showSharing),
      button("Foundry", showFoundry),
      button("Webhooks", showWebhooks),
    ],
  ];
}
