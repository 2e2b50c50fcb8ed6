/** What the service sends, as far as the page reads it. The whole API is at the service's /docs. */

type Values = Record<string, unknown>;

interface Action {
  type: string;
  actor?: string;
  target?: string;
  [field: string]: unknown;
}

interface Me {
  role: "referee" | "player" | "viewer";
  combatants: string[];
  version: string;
}

interface Summary {
  id: string;
  round: number;
  combatants: number;
  updated: string;
}

/** Players are not told a secret combatant's `binding` and `strength`. */
interface Token {
  name: string;
  public_name: string;
  statuses: string[];
  meter: string;
  binding?: number;
  strength?: number;
  stand_in: boolean;
  assumed?: Values;
  notes: Record<string, string>;
}

interface Weapon {
  name?: string;
  kind?: string;
  damage?: string;
}

interface Combatant {
  id: string;
  weapon?: Weapon;
  [field: string]: unknown;
}

interface Link {
  from: string;
  to: string;
  kind: string;
}

interface Wrestler {
  foe: string;
  foes: string[];
  intent: string;
  intents: string[];
  distance: number;
  on_pin: string;
  can_cling: boolean;
  hit: boolean | null;
}

interface Fight {
  encounter: string;
  revision: number;
  round: number;
  paused: boolean;
  can_undo?: boolean;
  tokens: Record<string, Token>;
  clinches: string[][];
  links: Link[];
  wrestlers: Record<string, Wrestler>;
  options: Values;
  combatants?: Combatant[];
}

interface Card {
  id: string;
  audience: "public" | "referee";
  html: string;
  text: string;
}

interface Entry {
  id: string;
  encounter: string;
  revision: number;
  action?: Action;
  cards: Card[];
  undone: boolean;
  undoes_id?: string;
}

interface Offer {
  label: string;
  action: Action;
}

interface Pair {
  actor: string | null;
  target: string | null;
}

interface Supplied {
  by: string;
  for: string;
  faces: number[];
}

interface Needed {
  by: string;
  for: string;
  dice: string;
  sides: number[];
}

interface ProblemDocument {
  code: string;
  detail: string;
  errors?: { pointer: string; detail: string }[];
  needed?: Needed;
  dice?: Supplied[];
}

interface Forecast {
  summary: string;
  method: "exact" | "estimate";
  margin?: number;
  grab?: number | null;
  labels: Record<string, string>;
  rounds: Record<string, number>[];
}

interface RuleOption {
  name: string;
  label: string;
  help: string;
  type: "boolean" | "choice" | "integer";
  default: unknown;
  choices?: string[];
  min?: number;
  max?: number;
}

interface Webhook {
  id: string;
  name: string | null;
  host: string;
  format: string;
  audience: string;
  events: string[];
  paused: boolean;
  waiting: number;
  failed: number;
  last_error: string | null;
}

/** A description of an element, which `dom.js` makes real. */
interface View {
  tag: string;
  props: Values;
  children: Child[];
}

type Child = View | string | number | false | null | undefined | Child[];
