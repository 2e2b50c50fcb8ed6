game.modules.get("tussle").api.useAbility("spell");
