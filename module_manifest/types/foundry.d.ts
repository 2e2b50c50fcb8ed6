/** The module's settings, flags and hooks, declared to fvtt-types. */
import type { api } from "../scripts/api.js";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: true;
  }

  interface ModuleConfig {
    tussle: { api: typeof api };
  }

  interface RequiredModules {
    tussle: true;
  }

  interface SettingConfig {
    "tussle.pairing": string;
    "tussle.host": string;
    "tussle.cursor": number;
    "tussle.builtInCursor": number;
    "tussle.epoch": string;
    "tussle.builtInEpoch": string;
    "tussle.worldId": string;
    "tussle.rounds": string;
    "tussle.damage": string;
    "tussle.names": string;
    "tussle.movement": string;
    "tussle.physicalDice": string;
    "tussle.icons": boolean;
    "tussle.iconRemoval": boolean;
    "tussle.letGo": boolean;
    "tussle.push": boolean;
    "tussle.drag": boolean;
    "tussle.selfTestUnfinished": string;
    "tussle.endFight": boolean;
    "tussle.ruleSetsOffered": boolean;
  }

  interface FlagConfig {
    ActiveEffect: { tussle: { encounter: string; status: string } };
    Actor: {
      tussle: { wounds: Tussle.Wound[]; corrections: Record<string, unknown[]>; removers: Record<string, string> };
    };
    ChatMessage: { tussle: { card: Tussle.CardFlag; notice: string; ruleSets: { chosen: string }; selfTest: boolean } };
    JournalEntry: { tussle: { format: number } };
    JournalEntryPage: { tussle: { page: Tussle.StoredPage } };
    Macro: { tussle: { macro: string } };
    Scene: {
      tussle: {
        fight: Tussle.Fight;
        owed: Record<string, Tussle.OfflineAction>;
        rounds: Tussle.RoundRecord;
        selfTestBy: string;
        wrestled: string[];
      };
    };
    Token: { tussle: { pushes: Tussle.Push[] } };
    User: { tussle: { hotbar: boolean } };
  }

  namespace Hooks {
    interface HookConfig {
      preMoveToken: (
        token: TokenDocument.Implementation,
        movement: TokenDocument.MovementOperation,
        operation: object,
      ) => boolean | undefined;
      moveToken: (
        token: TokenDocument.Implementation,
        movement: TokenDocument.MovementOperation,
        operation: object,
        user: User.Implementation,
      ) => void;
      "tussle.ready": (tussle: typeof api) => void;
      "tussle.preAction": (action: Tussle.Action, scene: Scene.Implementation) => boolean | undefined;
      "tussle.result": (reply: Tussle.Reply, scene: Scene.Implementation) => void;
      "tussle.fightChanged": (fight: Tussle.Fight | null, scene: Scene.Implementation) => void;
    }
  }
}
