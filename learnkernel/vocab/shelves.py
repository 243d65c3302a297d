"""Reads the deck's folders: one card, or which files have changed."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from learnkernel.memory.state import Schedule, Status
from learnkernel.memory.store import StoredCard
from learnkernel.vocab import names
from learnkernel.vocab.cardfile import CardFile, DamagedCardError

# In order of precedence, when one word is in several.
SHELVES: dict[Status, str] = {"active": "", "graduated": "graduated", "removed": ".removed"}
_NO_STAMP = 0  # Matches no file, so one that could not be opened is tried again.


class Filed(NamedTuple):
    card: StoredCard
    shelf: Status
    name: str

    @classmethod
    def of(
        cls,
        word: str,
        schedule: Schedule,
        suspended: bool,
        written_ns: int,
        shelf: Status,
        name: str,
    ) -> "Filed":
        status: Status = "suspended" if shelf == "active" and suspended else shelf
        return cls(StoredCard(names.word_id(word), word, schedule, status, written_ns), shelf, name)

    def path(self, deck: Path) -> Path:
        return deck / SHELVES[self.shelf] / self.name


class Description(NamedTuple):
    """What the index keeps of a file. One with a `problem` has only that and its stamp."""

    stamp: int
    id: str | None = None
    word: str | None = None
    schedule: str | None = None
    suspended: bool | None = None
    written_ns: int | None = None
    changed_ns: int | None = None
    problem: str | None = None


def problem_in(path: Path) -> str | None:
    try:
        _ = CardFile.parse(path.read_bytes()).schedule
    except DamagedCardError as error:
        return str(error)
    return None


def read_one(deck: Path, shelf: Status, name: str) -> tuple[Filed, CardFile] | None:
    """The card in one file, if the file is there and whole."""
    try:
        # Plain strings, since making a Path takes longer than reading a card.
        with open(os.path.join(deck, SHELVES[shelf], name), "rb", 0) as stream:  # noqa: PTH118, PTH123
            return _parsed(stream.read(), os.fstat(stream.fileno()).st_mtime_ns, shelf, name)
    except (OSError, DamagedCardError):
        return None


@lru_cache(8)  # A card is read again at each step of its review.
def _parsed(content: bytes, written_ns: int, shelf: Status, name: str) -> tuple[Filed, CardFile]:
    card = CardFile.parse(content)
    return Filed.of(card.word, card.schedule, card.is_suspended, written_ns, shelf, name), card


def _stamp(status: os.stat_result) -> int:
    """The change time catches an edit that keeps the size and the modified time."""
    return hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns))


def differing(folder: Path, known: Sequence[bytes], stamps: Sequence[int]) -> list[bytes]:
    """The names of files that are new or gone and, if given their `stamps`, those that changed."""
    if not folder.is_dir():
        return list(known)
    present = set(os.listdir(os.fsencode(folder)))  # noqa: PTH208
    new_or_gone = filter(_is_card, present.symmetric_difference(known))
    return sorted({*new_or_gone, *_changed(folder, known, stamps)})


def _changed(folder: Path, known: Sequence[bytes], stamps: Sequence[int]) -> Iterator[bytes]:
    """This loop runs for every card."""
    # A name inside an open folder is found faster than a whole path.
    inside = os.open(folder, os.O_RDONLY) if os.stat in os.supports_dir_fd else None
    prefix, stat = b"" if inside is not None else os.fsencode(f"{folder}{os.sep}"), os.stat
    try:
        for name, stamp in zip(known, stamps, strict=False):
            try:
                if _stamp(stat(prefix + name, dir_fd=inside)) != stamp:
                    yield name
            except OSError:
                yield name
    finally:
        if inside is not None:
            os.close(inside)


def _is_card(name: bytes) -> bool:
    return name.lower().endswith(b".md") and not name.startswith((b".", b"README."))


def described(path: Path) -> tuple[Description | None, str]:
    """With the text to search. None for what is no file."""
    stamp = _NO_STAMP
    try:
        status = path.stat()
        if not S_ISREG(status.st_mode):
            return None, ""
        content, stamp = path.read_bytes(), _stamp(status)
        card = CardFile.parse(content)
        word, schedule = card.word, json.dumps(card.schedule)
    except FileNotFoundError:
        return None, ""
    except OSError as error:
        return Description(stamp, problem=f": {error.strerror}. Check that file."), ""
    except DamagedCardError as error:
        return Description(stamp, problem=f", {error}"), ""
    times = status.st_mtime_ns, status.st_ctime_ns
    description = Description(stamp, names.word_id(word), word, schedule, card.is_suspended, *times)
    unlabelled = re.sub(r"\*\*[^*\n]{1,30}:\*\*", "", card.raw_body)
    return description, names.word_id(f"{word} {unlabelled}")
