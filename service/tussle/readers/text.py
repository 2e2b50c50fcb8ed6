"""Text as people save and type it: its encoding, and the spellings that count as the same."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from tussle.rules.limits import NAME_LENGTH

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

WINDOWS_WESTERN = "cp1252"
PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("“”„‟«»″", '"') | dict.fromkeys("‘’‚‛`´′", "'") | dict.fromkeys("−–—‐‑", "-") | {"＋": "+"}
)
_FRACTION_AFTER_A_DIGIT = re.compile("(?<=[0-9])(?=[¼½¾⅓⅛])")
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")


def decode(raw: bytes) -> "CharsetMatch | None":
    """Read bytes as text, which `str` of the result gives without any byte-order mark. None means that it is not text.

    Other encodings are left out because they also fit short Western text. So does UTF-16 without a mark, which is
    therefore allowed only where there is a zero byte. Elsewhere the sample is one character. That, and the high
    threshold, keep a line such as "Þórr +2 -1" from looking wrongly decoded.
    """
    from charset_normalizer import from_bytes

    others, sample = (["utf_16_le", "utf_16_be"], 512) if 0 in raw else ([WINDOWS_WESTERN], 1)
    encodings = ["utf_8", "utf_16", "utf_32", *others]
    return from_bytes(raw, steps=1, chunk_size=sample, threshold=10, cp_isolation=encodings).best()


def plain_text(line: str) -> str:
    """Replace ligatures, fractions and typographic punctuation with what a keyboard has, and drop what is invisible."""
    spaced = _FRACTION_AFTER_A_DIGIT.sub(" ", line.translate(PLAIN_PUNCTUATION))
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", spaced)).replace("⁄", "/")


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


def fit_name(text: object) -> str:
    """Shorten a name to the limit, and replace control characters with spaces."""
    storable = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text[:NAME_LENGTH]) if isinstance(text, str) else ""
    return storable if storable.strip() else ""
