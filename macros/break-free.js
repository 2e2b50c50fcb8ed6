game.modules.get("tussle").api.breakFree();
