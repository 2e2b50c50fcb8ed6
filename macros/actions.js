game.modules.get("tussle").api.actions();
