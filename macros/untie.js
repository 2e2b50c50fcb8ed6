game.modules.get("tussle").api.untie();
