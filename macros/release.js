game.modules.get("tussle").api.release();
