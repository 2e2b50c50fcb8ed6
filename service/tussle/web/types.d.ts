/** The page's own types. The service's are generated, in module_manifest/types/service.d.ts. */

interface Pair {
  actor: string | null;
  target: string | null;
}

/** A description of an element, which `dom.js` renders. */
interface View {
  tag: string;
  props: Tussle.Values;
  children: Child[];
}

type Child = View | string | number | false | null | undefined | Child[];
type Choices = [value: string, label: string][];
type Dialog = import("./scripts/dialogs/dialog.js").Dialog;

type Part = keyof Pair;

/** One button for several pairs. `action` is the first pair's, and `sent` is what the button sends. */
type JoinedOffer = Tussle.Offer & { kind: string; sent: Tussle.Action };

/** One kind of combatant that is in no encounter yet, and how many there are. */
interface Creature {
  // biome-ignore lint/suspicious/noExplicitAny: the fields are the service's, and are only shown and sent back.
  combatant: { name: string; [field: string]: any };
  count: number;
  hit_points?: number[];
}

interface PastedRow {
  creature: Creature;
  isWanted: boolean;
}

interface SavedEntry {
  id: string;
  name: string;
  party: boolean;
  creatures: Creature[];
}
