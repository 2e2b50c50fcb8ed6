/** What the service sends and takes, as far as the module reads it. The whole API is at the service's /docs. */
declare namespace Tussle {
  type Visibility = "public" | "whisper" | "referee";
  type Values = Record<string, unknown>;

  interface Action {
    type: string;
    actor?: string;
    target?: string;
    [field: string]: unknown;
  }

  interface TokenState {
    name: string;
    public_name: string;
    secret: boolean;
    statuses: string[];
    binding: number;
    strength: number;
    meter: string;
    damage: number;
    pushed: number;
    pushed_by: string | null;
    stand_in: boolean;
    assumed: Values;
    by: Record<string, string[]>;
    notes: Record<string, string>;
    stuck: string | null;
    rounds_to_live: number | null;
  }

  interface Dice {
    sides: number[];
    faces: number[];
    total?: number;
  }

  interface Card {
    id: string;
    audience: "public" | "referee";
    html: string;
    dice: Dice[];
  }

  interface Reply {
    id: string;
    encounter: string;
    revision: number;
    action: Action;
    visibility: Visibility;
    events: { type: string }[];
    tokens: Record<string, TokenState>;
    cards: Card[];
    undoes_id?: string;
    undone?: boolean;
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

  interface Link {
    from: string;
    to: string;
    kind: string;
  }

  interface Encounter {
    revision: number;
    round: number;
    paused: boolean;
    can_undo: boolean;
    tokens: Record<string, TokenState>;
    clinches: string[][];
    links: Link[];
    wrestlers: Record<string, Wrestler>;
    options: Values;
    combatants: Values[];
  }

  interface Needed {
    by: string;
    for: string;
    dice: string;
    sides: number[];
  }

  interface SuppliedDice {
    by: string;
    for: string;
    faces: number[];
  }

  interface Problem {
    code: string;
    detail: string;
    public_detail?: string;
    needed?: Needed;
    dice?: SuppliedDice[];
  }

  interface Mapping {
    paths: Record<string, string>;
    monster_paths?: Record<string, string>;
    monster_types?: string[];
    [key: string]: unknown;
  }

  interface GameSystem {
    label: string;
    known: boolean;
    live_paths: string[];
    settings: string[];
    hit_points: { path: string } | null;
    damage: { method?: string; arguments?: unknown[]; path?: string; floor?: number | null } | null;
    mapping: Mapping | null;
    own_mapping: boolean;
  }

  interface Option {
    name: string;
    label: string;
    help: string;
    type: "boolean" | "choice" | "integer";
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
    last_error: string | null;
    paused: boolean;
  }
}
