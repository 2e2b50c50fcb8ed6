game.modules.get("tussle").api.cutFree();
