game.modules.get("tussle").api.seize();
