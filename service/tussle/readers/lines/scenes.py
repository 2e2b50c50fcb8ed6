"""Reading a Foundry scene's id from what a referee can copy. The id of that scene's encounter is `WORLD.SCENE`."""

import re

_SCENE = re.compile(r"(?:@UUID\[)?Scene\.([A-Za-z0-9]{16})(?:[.\]].*)?|([A-Za-z0-9]{16})")


def scene_ending(pasted: str) -> str | None:
    """Return the `.SCENE` part of the encounter's id, given the scene's id or UUID, or the UUID of a token in it."""
    found = _SCENE.fullmatch(pasted.strip())
    return found and f".{found[1] or found[2]}"
