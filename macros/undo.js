game.modules.get("tussle").api.undo();
