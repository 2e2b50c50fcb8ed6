game.modules.get("tussle").api.maneuver("shove");
