game.modules.get("tussle").api.free();
