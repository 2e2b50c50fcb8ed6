game.modules.get("tussle").api.seizeAfterHit();
