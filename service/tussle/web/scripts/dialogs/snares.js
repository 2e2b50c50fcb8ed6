/** The campaign's own snares, and traps. */
import { send, unlessPaused } from "../acting.js";
import { button, checkbox, field, hint, input, select } from "../controls.js";
import { h } from "../dom.js";
import { choicesOf } from "../format.js";
import { call, randomId } from "../http.js";
import { nameOf, pair } from "../state.js";
import { refresh } from "../sync.js";
import { confirmed, openDialog } from "./dialog.js";

/** @typedef {{preset: string, name: string, binding: string, armor_class: number, built_in: boolean}} Snare */

/** @returns {Promise<{snares: Snare[]}>} */
export function listSnares() {
  return call("GET", "snares");
}

/** @param {Dialog} opener Its `loaded.snares` is brought up to date afterwards. */
export function ownSnaresButton(opener) {
  const show = async () => {
    await showOwnSnares();
    await opener.attempt(() => reload(opener));
  };
  return button("Your own snares…", show);
}

/** @param {Dialog} dialog */
async function reload(dialog) {
  Object.assign(dialog.loaded, await listSnares());
}

function showOwnSnares() {
  /** @type {(dialog: Dialog) => Snare[]} */
  const own = ({ loaded }) => loaded.snares.filter((/** @type {Snare} */ snare) => !snare.built_in);
  return openDialog({
    title: "Your own snares",
    load: listSnares,
    body: (dialog) => [
      hint("These are kept for the whole campaign. One with the name of another takes its place."),
      h(
        "div.fields",
        {},
        field("Snare’s name", input("label", "", { required: true, pattern: ".*\\S.*" })),
        field("Binding dice", input("binding", "", { required: true, placeholder: "such as 2d6" })),
        field("Ascending AC to escape", input("armor_class", 10, { type: "number", required: true })),
      ),
      checkbox("It needs a roll to hit", { name: "attack_roll", checked: true }),
      h(
        "ul.listing",
        {},
        own(dialog).map((snare) => row(snare, dialog)),
      ),
    ],
    submit: "Add snare",
    onSubmit: (data, { loaded }) => store(data, loaded.snares),
  });
}

/**
 * @param {Snare} snare
 * @param {Dialog} dialog
 */
function row({ preset, name, binding, armor_class }, dialog) {
  const remove = async () => {
    if (!(await confirmed(`Delete “${name}”?`, "Delete", "Anyone who is caught in one stays caught."))) return;
    await call("DELETE", `snares/${preset}`);
    await Promise.all([reload(dialog), refresh()]);
  };
  return h(
    "li.wrapping",
    { key: preset },
    h("span", {}, name, h("small", {}, `${binding} Binding, AC ${armor_class}`)),
    button("Delete", () => dialog.attempt(remove), { "aria-label": `Delete ${name}` }),
  );
}

/**
 * @param {FormData} data
 * @param {Snare[]} snares
 */
async function store(data, snares) {
  const label = String(data.get("label")).trim();
  await call("PUT", `snares/${presetFor(label, snares)}`, {
    label,
    binding: data.get("binding"),
    armor_class: Number(data.get("armor_class")),
    attack_roll: data.has("attack_roll"),
  });
  await refresh();
}

/**
 * The name under which a snare is stored. It is random if the label has no usable one.
 * @param {string} label
 * @param {Snare[]} snares
 */
function presetFor(label, snares) {
  const namesake = snares.find(({ name }) => name.toLowerCase() === label.toLowerCase());
  const plain = label.toLowerCase().replace(/[ -]+/g, "_");
  const isUsable = /^[a-z][a-z0-9_]{0,29}$/.test(plain) && !snares.some(({ preset }) => preset === plain);
  return namesake?.preset ?? (isUsable ? plain : `snare_${randomId(4)}`);
}

/** @param {Tussle.Encounter} fight */
export function springTrap({ tokens }) {
  const { actor, target } = pair();
  /** @type {(snare: Snare) => [string, string]} */
  const choice = ({ preset, name, binding }) => [preset, `${name} (${binding})`];
  return unlessPaused(() =>
    openDialog({
      title: "Spring a trap",
      load: listSnares,
      body: ({ loaded }) => [
        hint("A trap is a snare that nobody throws. It needs no roll to hit."),
        field("Victim", select("target", choicesOf(Object.keys(tokens), nameOf), target ?? actor)),
        field("Snare", select("preset", loaded.snares.map(choice))),
      ],
      extras: ownSnaresButton,
      submit: "Spring it",
      onSubmit: (data) => send({ type: "snare", target: String(data.get("target")), preset: data.get("preset") }),
    }),
  );
}
