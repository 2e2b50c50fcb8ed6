game.modules.get("tussle").api.tieUp();
