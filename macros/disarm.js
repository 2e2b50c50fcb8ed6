game.modules.get("tussle").api.maneuver("disarm");
