game.modules.get("tussle").api.endFight();
