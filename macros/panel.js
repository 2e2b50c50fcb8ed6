game.modules.get("tussle").api.panel();
