game.modules.get("tussle").api.attack();
