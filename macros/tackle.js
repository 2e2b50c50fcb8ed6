game.modules.get("tussle").api.maneuver("tackle");
