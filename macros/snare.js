game.modules.get("tussle").api.snare();
