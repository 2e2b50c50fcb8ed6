game.modules.get("tussle").api.maneuver("choke");
