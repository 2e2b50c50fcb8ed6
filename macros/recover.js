game.modules.get("tussle").api.recover();
