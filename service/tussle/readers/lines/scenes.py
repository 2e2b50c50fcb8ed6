"""A Foundry scene's id, as a referee can really get hold of it. The module calls its encounter `WORLD.SCENE`."""

import re

_SCENE = re.compile(r"(?:@UUID\[)?Scene\.([A-Za-z0-9]{16})(?:[.\]].*)?|([A-Za-z0-9]{16})")


def scene_ending(pasted: str) -> str | None:
    """How the id of that scene's encounter ends, given the scene's id or UUID, or the UUID of a token in it."""
    found = _SCENE.fullmatch(pasted.strip())
    return found and f".{found[1] or found[2]}"
