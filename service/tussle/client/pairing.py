"""The referee's key on this computer, and the link that pairs Foundry or a browser with the service.

The database holds only digests. This one key is also kept in a file that only its owner can read, so that the command
line and `tussle serve --open` work with no set-up.
"""

import json
import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from tussle.settings import DEFAULT_HOST, DEFAULT_PORT

FILE_NAME = "pairing.json"


class Pairing(NamedTuple):
    url: str = f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"
    key: str | None = None

    @property
    def link(self) -> str:
        """Browsers never send what follows the #, so the key stays out of every log."""
        return f"{self.url}/#key={quote(self.key or '', safe='')}"


def read_pairing(data_dir: Path) -> Pairing:
    """The address and key that `tussle serve` last saved in this folder, or the default address and no key."""
    try:
        stored = json.loads((data_dir / FILE_NAME).read_text(encoding="utf-8"))
        return Pairing(stored["url"], stored["key"])
    except (OSError, ValueError, LookupError, TypeError):
        return Pairing()


def write_pairing(data_dir: Path, pairing: Pairing) -> None:
    if pairing == read_pairing(data_dir):
        return
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = data_dir / f"{FILE_NAME}.{os.getpid()}"
    draft.touch(mode=0o600)
    with draft.open("w", encoding="utf-8") as file:
        json.dump(pairing._asdict(), file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(data_dir / FILE_NAME)
