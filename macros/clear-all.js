game.modules.get("tussle").api.clearAll();
