"""Text as people save and type it: its encoding, and the spellings that count as the same."""

import unicodedata
from functools import lru_cache
from itertools import groupby

WINDOWS_WESTERN = "cp1252"
PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("“”„‟«»″", '"') | dict.fromkeys("‘’‚‛`´′", "'") | dict.fromkeys("−–—‐‑", "-") | {"＋": "+"}
)

# In order of preference. A roster or a line is too short for statistics to rank the encodings that fit it.
_ENCODINGS = {"utf_32": 0, "utf_16": 0, "utf_8": 1, WINDOWS_WESTERN: 2, "utf_16_le": 3, "utf_16_be": 3}


def encoding_of(raw: bytes) -> str:
    """Name the encoding in which to decode the bytes. It drops any byte-order mark."""
    from charset_normalizer import from_bytes

    matches = from_bytes(raw, cp_isolation=list(_ENCODINGS), threshold=2.5)
    encoding = min((match.encoding for match in matches), key=_ENCODINGS.__getitem__, default="utf_8")
    return "utf-8-sig" if encoding == "utf_8" else encoding


@lru_cache(maxsize=2048)
def parts_of(text: str) -> tuple[str, ...]:
    """Split text into runs of letters and of digits, without case or accents: "Bandit (2)" gives bandit and 2."""
    folded = unicodedata.normalize("NFKD", text.translate(PLAIN_PUNCTUATION)).casefold().replace("'", "")
    letters = "".join(each for each in folded if not "\u0300" <= each <= "\u036f")
    runs = groupby(unicodedata.normalize("NFC", letters), _category)
    return tuple("".join(run) for category, run in runs if category)


def _category(character: str) -> str | None:
    """Combining marks count as letters, since many scripts write vowels with them. The emoji selector does not."""
    category = unicodedata.category(character)[0]
    return None if character == "\ufe0f" else {"L": "letter", "M": "letter", "N": "digit"}.get(category)


def squash(text: str) -> str:
    """Keep only the letters and digits, without case or accents."""
    return "".join(parts_of(text))


def spelling(text: str) -> str:
    """Remove differences of case, spacing and style of quotation marks, but keep accents and punctuation."""
    return "".join(unicodedata.normalize("NFKC", text.translate(PLAIN_PUNCTUATION)).casefold().split())


def quoted(value: object) -> str:
    """Put a value in quotation marks for a message, and shorten it if it is long."""
    return f'"{str(value)[:60]}"'
