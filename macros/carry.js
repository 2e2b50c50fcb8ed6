game.modules.get("tussle").api.carry();
