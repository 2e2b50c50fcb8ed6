"""Finding the service and its key."""

import os
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from tussle.client.errors import TussleError
from tussle.client.pairing import Pairing, read_pairing
from tussle.settings import default_data_dir


def find_service(url: str | None, key: str | None, data_dir: str | Path | None) -> Pairing:
    """Use the arguments first, then TUSSLE_URL and TUSSLE_KEY, then this computer's pairing file.

    The pairing file's key is used only with the address in that file.
    """
    url, key = _unquoted(url), _unquoted(key)
    if key and "#key=" in key:
        url, key = url or key, _read_link(key).key
    local = read_pairing(Path(data_dir or os.environ.get("TUSSLE_DATA_DIR") or default_data_dir()).expanduser())
    found = _read_link(url or _unquoted(os.environ.get("TUSSLE_URL")) or local.url)
    from_environment = _unquoted(os.environ.get("TUSSLE_KEY"))
    stated = key or (found.key or from_environment if url else from_environment or found.key)
    is_local = found.url.replace("//localhost:", "//127.0.0.1:") == local.url
    key = stated or (local.key if is_local else None)
    if key and not (key.isascii() and key.isprintable()):
        raise TussleError("bad_key", "That key contains characters that are not allowed in a key. Copy it again.")
    return Pairing(found.url, key)


def _unquoted(pasted: str | None) -> str | None:
    return (pasted or "").strip().strip("\"'“”<>") or None


def _read_link(link: str) -> Pairing:
    try:
        parts = urlsplit(link if "://" in link else f"http://{link}")
        is_web_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web_address = False
    if not is_web_address:
        raise TussleError("bad_url", "That is not a web address. Give the service's URL or its pairing link.")
    key = parse_qs(parts.fragment).get("key", [""])[0]
    return Pairing(f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}", key or None)
