"""Where the Foundry module and the macros are: inside the wheel, or in the checkout for an editable install."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).parent.parent


def bundled(folder: Literal["macros", "module_manifest"]) -> Path:
    packed = _PACKAGE / "_bundled" / folder
    return packed if packed.is_dir() else _PACKAGE.parent.parent / folder
