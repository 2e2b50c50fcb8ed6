game.modules.get("tussle").api.maneuver("pin");
