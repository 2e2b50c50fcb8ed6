game.modules.get("tussle").api.trap();
