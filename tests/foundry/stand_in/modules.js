/** Other modules, which a world turns on by listing their ids in `modules`. */
import { Hooks } from "./core.js";
import { bindNoted } from "./keyboard.js";

export const MODULES = {
  /** Binds G. In the referee's browser, it moves a token's riders as far as the token has moved. */
  Rideable() {
    bindNoted("Rideable", "grapple", "KeyG");
    Hooks.on("moveToken", (token, { origin, destination }) => {
      if (!game.users.activeGM?.isSelf) return;
      for (const id of token.flags.Rideable?.RidersFlag ?? []) {
        const rider = token.parent.tokens.get(id);
        rider.update({ x: rider.x + destination.x - origin.x, y: rider.y + destination.y - origin.y });
      }
    });
  },
};
