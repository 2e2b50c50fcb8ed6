"""Bytes as text, however a person's tools have saved or sent them."""

import codecs

_MARKS = (
    *((mark, "utf-32") for mark in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)),
    *((mark, "utf-16") for mark in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
WINDOWS = "cp1252"


def encoding_of(raw: bytes) -> str:
    """By its byte-order mark; else UTF-16 or UTF-8 where it is that; else Windows' Western encoding, as a guess."""
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    if len(raw) % 2 == 0 and raw.count(0) * 4 > len(raw):
        return "utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be"
    try:
        raw.decode("utf-8")
    except UnicodeDecodeError:
        return WINDOWS
    return "utf-8"
