game.modules.get("tussle").api.intent();
