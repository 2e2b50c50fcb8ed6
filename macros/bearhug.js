game.modules.get("tussle").api.maneuver("bearhug");
