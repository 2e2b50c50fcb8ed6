game.modules.get("tussle").api.endRound();
