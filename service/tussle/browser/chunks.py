"""The database file as a sequence of small chunks of text, for a storage that can only add and delete them.

A chunk holds the pages that one request changed, each compressed against what it held before. It may also hold whole
copies of the pages whose last whole copy is the oldest. A chunk is needed only until every page has a later whole copy,
so old chunks fall away and no request has to write the whole file.

Whatever this writes, every later release has to read.
"""

import base64
import math
import struct
import zlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tussle.problems import Problem

FORMAT = 1
PAGE = 1024

_FOLD_UP_TO = 12_000  # The size in bytes up to which whole copies are added to a chunk. Base64 adds a third.
_FOLD_ABOVE = 1_000_000  # With more bytes than this in the storage, every chunk gets whole copies.
_FOLD_HARDER_ABOVE, _FOLD_HARDER_UP_TO = 1_150_000, 14_500
_FOLD_WITHOUT_LIMIT_ABOVE = 1_400_000
_SPARE = 64_000  # Storage that is not worth reclaiming.

# The format, the checksum of the chunk before, the number of the oldest chunk still needed, and the file's length.
_HEADER = struct.Struct("<BIQI")
_RECORD = struct.Struct("<I?H")  # A page's index, whether this is a whole copy, and the length of what follows.
_CHECKSUM = struct.Struct("<I")
_RAW = -15  # Deflate with no header.
_EMPTY_PAGE = bytes(PAGE)


class Chunk(NamedTuple):
    number: int
    text: str
    oldest: int  # Once this chunk is stored, those with a lower number than this can be deleted.


class _Record(NamedTuple):
    page: int
    whole: bool
    packed: bytes

    @property
    def size(self) -> int:
        return _RECORD.size + len(self.packed)


class _Copier:
    """Makes the whole copies of one chunk. They are parts of one deflate stream, since pages resemble one another."""

    def __init__(self) -> None:
        self._compressor = zlib.compressobj(wbits=_RAW)

    def copy(self, page: int, content: bytes) -> _Record:
        return _Record(page, True, self._compressor.compress(content) + self._compressor.flush(zlib.Z_SYNC_FLUSH))


class ChunkWriter:
    """Knows what the stored chunks add up to, and makes the next one."""

    def __init__(self, latest: int = 0) -> None:
        """Start from an empty file. The first chunk, which then holds everything, follows the number `latest`."""
        self.image = b""
        self._latest, self._checksum = latest, 0
        self._whole_copies: dict[int, tuple[int, int]] = {}  # A chunk's number and a size for each page, oldest first.
        self._sizes: dict[int, int] = {}  # Of each chunk that is still needed.

    @classmethod
    def after(cls, texts: Mapping[int, str]) -> "ChunkWriter":
        """Read the stored chunks, given by their numbers. The result's `image` is the file."""
        writer = cls()
        try:
            if texts:
                writer._read(texts)
        except (KeyError, ValueError, struct.error, zlib.error) as error:
            detail = "Part of the stored fights is missing or damaged. The rest has been left as it is."
            raise Problem("storage_damaged", f"{detail} Restore a backup, or start afresh.") from error
        return writer

    def next_chunk(self, image: bytes) -> Chunk:
        """The chunk that turns the stored file into `image`. If it is not then stored, discard this writer."""
        records, number = self._records(image), self._latest + 1
        self._note(number, records, len(image))
        oldest = next(iter(self._whole_copies.values()))[0]
        parts = [_HEADER.pack(FORMAT, self._checksum, oldest, len(image))]
        parts += [_RECORD.pack(page, whole, len(packed)) + packed for page, whole, packed in records]
        content = b"".join(parts)
        self.image, self._latest, self._checksum = image, number, zlib.crc32(content)
        self._sizes = {each: size for each, size in self._sizes.items() if each >= oldest} | {number: len(content)}
        return Chunk(number, base64.b64encode(content + _CHECKSUM.pack(self._checksum)).decode("ascii"), oldest)

    def _records(self, image: bytes) -> list[_Record]:
        """The changed pages, and then as many whole copies of the oldest pages as are due and fit."""
        copier, records = _Copier(), {}
        for page in range(len(image) // PAGE):
            new, old = image[page * PAGE : (page + 1) * PAGE], self.image[page * PAGE : (page + 1) * PAGE]
            if new != old:
                is_unrelated = not old or _EMPTY_PAGE in (new, old)
                records[page] = copier.copy(page, new) if is_unrelated else _difference(page, new, old)
        size = sum(record.size for record in records.values())
        most = self._size_to_fill(size)
        for page in self._whole_copies if most else ():
            changed = records.get(page)
            if page * PAGE < len(image) and not (changed and changed.whole):
                copy = copier.copy(page, image[page * PAGE : (page + 1) * PAGE])
                size += copy.size - (changed.size if changed else 0)
                if size > most:
                    break
                records.pop(page, None)  # Whole copies have to stay in the order in which they were made.
                records[page] = copy
        return list(records.values())

    def _size_to_fill(self, changes: int) -> float:
        """How large whole copies may make a chunk whose changes take this many bytes."""
        stored, needed = sum(self._sizes.values()), sum(size for _, size in self._whole_copies.values())
        if changes > _SPARE and stored + changes > _FOLD_ABOVE:  # An import, which is large anyway.
            return math.inf
        if stored > max(_FOLD_WITHOUT_LIMIT_ABOVE, 2 * needed):  # A huge fight, whose changes leave no room for copies.
            return max(_FOLD_HARDER_UP_TO, 2 * changes)
        if stored > _FOLD_HARDER_ABOVE:
            return _FOLD_HARDER_UP_TO
        return _FOLD_UP_TO if stored > min(1.5 * needed + _SPARE, _FOLD_ABOVE) else 0

    def _note(self, number: int, records: list[_Record], length: int) -> None:
        for record in records:
            if record.whole:
                self._whole_copies.pop(record.page, None)
                self._whole_copies[record.page] = (number, record.size)
        for page in [page for page in self._whole_copies if page * PAGE >= length]:
            del self._whole_copies[page]

    def _read(self, texts: Mapping[int, str]) -> None:
        self._latest = max(texts)
        oldest = _HEADER.unpack_from(_content(texts[self._latest]))[2]
        since_whole: dict[int, list[bytes]] = {}
        for number in range(oldest, self._latest + 1):
            content = _content(texts[number])
            _, follows, _, length = _HEADER.unpack_from(content)
            if number > oldest and follows != self._checksum:
                raise ValueError("A chunk was written after another one than that which is stored before it.")
            records, copies = list(_records_in(content)), zlib.decompressobj(_RAW)
            for page, whole, packed in records:
                if whole:
                    since_whole[page] = [copies.decompress(packed)]
                elif page in since_whole:
                    since_whole[page].append(packed)
            self._note(number, records, length)
            self._checksum, self._sizes[number] = zlib.crc32(content), len(content)
        self.image = b"".join(_page(*since_whole[page]) for page in range(length // PAGE))


def _difference(page: int, new: bytes, old: bytes) -> _Record:
    compressor = zlib.compressobj(wbits=-12, memLevel=5, zdict=old)
    return _Record(page, False, compressor.compress(new) + compressor.flush())


def _page(content: bytes, *differences: bytes) -> bytes:
    for packed in differences:
        content = zlib.decompressobj(_RAW, zdict=content).decompress(packed)
    return content


def _content(text: str) -> bytes:
    raw = base64.b64decode(text, validate=True)
    content, checksum = raw[: -_CHECKSUM.size], raw[-_CHECKSUM.size :]
    if not content or checksum != _CHECKSUM.pack(zlib.crc32(content)):
        raise ValueError("A chunk does not match its checksum.")
    if content[0] > FORMAT:
        detail = "The fights were stored by a newer release of Tussle, and have been left as they are. Upgrade Tussle."
        raise Problem("storage_newer", detail)
    return content


def _records_in(content: bytes) -> Iterator[_Record]:
    start = _HEADER.size
    while start < len(content):
        page, whole, length = _RECORD.unpack_from(content, start)
        start += _RECORD.size + length
        yield _Record(page, whole, content[start - length : start])
