"""How JSON and times are written into columns, and read back."""

import json
import zlib
from datetime import UTC, datetime
from typing import Any

from tussle.problems import Problem

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

_SHORT_REPLY = 2**14
_DAMAGED = (
    "A stored record cannot be read, so the database is damaged. Put a backup in its place with `tussle restore`."
)


def from_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise Problem("storage_damaged", _DAMAGED) from None


def pack(text: str) -> bytes:
    """A short reply is packed quickly. A long one repeats itself, and zlib's defaults make it two fifths smaller."""
    is_short = len(text) <= _SHORT_REPLY
    compressor = zlib.compressobj(level=1, wbits=14, memLevel=6) if is_short else zlib.compressobj()
    return compressor.compress(text.encode("utf-8")) + compressor.flush()


def unpack(packed: bytes) -> Any:
    return from_json(inflate(packed))


def inflate(packed: bytes) -> bytes:
    try:
        return zlib.decompress(packed)
    except zlib.error:
        raise Problem("storage_damaged", _DAMAGED) from None


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
