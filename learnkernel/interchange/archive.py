"""A zip that is checked before anything is unpacked from it."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import zstandard

from learnkernel.base.errors import UserError

# Media hardly compresses, so a deck that really is larger than this is a large file too.
ROOM_BYTES = 500_000_000
_ROOM_PER_BYTE = 3
_CHUNK_BYTES = 1 << 20
_ESCAPES = re.compile(r"^[/\\]|^[A-Za-z]:[/\\]|(^|[/\\])\.\.([/\\]|$)")


class Archive:
    def __init__(self, path: Path, zipped: zipfile.ZipFile) -> None:
        self.name, self._zipped = path.name, zipped
        self.names = set(zipped.namelist())
        self._room = max(ROOM_BYTES, _ROOM_PER_BYTE * path.stat().st_size)
        self.refuse_escapes(self.names)
        self._refuse_beyond_room(sum(entry.file_size for entry in zipped.infolist()))

    def refuse_escapes(self, names: Iterable[str]) -> None:
        if bad := next((name for name in names if _ESCAPES.search(name)), None):
            raise UserError(
                f"{self.name} names a path outside itself ({bad[:60]}), so it was refused. "
                "Get the deck from its source again."
            )

    def check_zstd(self, names: Iterable[str]) -> None:
        """The zip's own sizes say nothing of these, so unpack them into nothing and count."""
        total = 0
        for name in names:
            for chunk in self.chunks(name, zstd=True):
                total += len(chunk)
                self._refuse_beyond_room(total)

    def chunks(self, name: str, *, zstd: bool = False) -> Iterator[bytes]:
        try:
            with self._zipped.open(name) as packed:
                stream = zstandard.ZstdDecompressor().stream_reader(packed) if zstd else packed
                while chunk := stream.read(_CHUNK_BYTES):
                    yield chunk
        except Exception as error:  # Each method of compression has error types of its own.
            raise damaged(self.name) from error

    def read(self, name: str, *, zstd: bool = False) -> bytes:
        return b"".join(self.chunks(name, zstd=zstd))

    def _refuse_beyond_room(self, size: int) -> None:
        if size > self._room:
            raise UserError(
                f"{self.name} would unpack to more than {self._room // 10**6:,} MB, so it was "
                "refused. If it is a real deck, export it in parts."
            )


def damaged(name: str) -> UserError:
    return UserError(f"{name} is damaged, cut short or locked. Export or download it again.")


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    with path.open("rb") as stream:  # Apart, as a file that cannot be opened is not damaged.
        try:
            zipped = zipfile.ZipFile(stream)
        except Exception as error:
            raise damaged(path.name) from error
        with zipped:
            yield Archive(path, zipped)
