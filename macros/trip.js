game.modules.get("tussle").api.maneuver("trip");
