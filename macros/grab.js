game.modules.get("tussle").api.grab();
