"""An encounter's id, as a referee can really get hold of it."""

import re

_SCENE_UUID = re.compile(r"(?:@UUID\[)?Scene\.([A-Za-z0-9]{16})(?:[.\]].*)?")


def pasted_id(pasted: str) -> str:
    """In Foundry an encounter is a scene. Its copy button gives `Scene.ID`, and a token's gives `Scene.ID.Token.ID`."""
    found = _SCENE_UUID.fullmatch(pasted.strip())
    return found[1] if found else pasted
