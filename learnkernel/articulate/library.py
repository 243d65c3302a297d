"""The learner's writing, and an index that says which documents are worth opening.

The index holds no text: only each file's stamp and, by language, its weakest passage's weakness.
"""

import json
import os
import random
import threading
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import Path

from learnkernel.base import files, open_notebook, paths
from learnkernel.prose import detectors, folders, histories, languages, passages, privacy, rules

MAX_PASSAGES_A_FILE = 300
WORTH_A_THREAD = 50  # Files left unread.
SECONDS_BETWEEN_SAVES = 5
SECONDS_OF_REST = 0.02  # After each file that the thread reads.

_scanning = threading.Lock()


@dataclass(frozen=True)
class Excerpt:
    text: str
    place: str
    language: str
    weakness: float  # Its problems; the fraction says how thickly they lie.


def own_notebook() -> Path | None:
    """The notebook that this kernel was started for, unless it has been renamed since."""
    hint = Path(os.environ.get("JPY_SESSION_NAME", ""))
    for path in (hint, Path(hint.name)):
        if path.suffix == ".ipynb" and os.access(path, os.R_OK):
            return path.resolve()
    return None


def excerpt(passage: passages.Passage, likely: Sequence[str]) -> Excerpt:
    language = languages.of(passage.text, likely)
    count = len(detectors.problems(passage.text, rules.load(language)))
    return Excerpt(passage.text, passage.place, language, count + count / len(passage.text))


class Library:
    """A document is a file, a chat history, or a folder that stands for its commit messages."""

    def __init__(self, sources: Sequence[Path], likely: Sequence[str], chats: bool) -> None:
        self._here = Path.cwd()
        self._roots = list(dict.fromkeys([self._here, *sources]))
        self._likely, self._chats = likely, chats
        # Which language a passage is taken for depends on the likely ones.
        chosen = zlib.crc32(" ".join(sorted(likely)).encode())
        self._location = paths.cache_dir() / f"prose-index-{chosen:08x}.json"
        packs = sorted(rules.PACKS.rglob("*.toml"))
        self._version = [pack.stat().st_size for pack in packs]
        self._index: dict[str, tuple[str, dict[str, float]]] = {}
        self._read: dict[Path, list[Excerpt]] = {}
        self._changed = False
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):  # Only a cache.
            stored = json.loads(self._location.read_bytes())
            if stored["version"] == self._version:
                self._index = {name: (s, dict(w)) for name, (s, w) in stored["files"].items()}

    @cached_property
    def documents(self) -> list[Path]:
        """The kernel's notebook, then the newest of each source in turn."""
        notebook = own_notebook()
        first = folders.documents(notebook).files if notebook else []
        listings = [folders.documents(root).files for root in self._roots]
        listings.append([root for root in self._roots if _is_in_a_repository(root)])
        listings.append(histories.chat_files() if self._chats else [])
        in_turn = (path for rank in zip_longest(*listings) for path in rank if path)
        return list(dict.fromkeys([*first, *in_turn]))

    def shuffled(self) -> list[Path]:
        """Recent writing tends to come first, and old writing has its day."""
        ranked = enumerate(self.documents)
        return [path for _, path in sorted(ranked, key=lambda at: at[0] * random.random() ** 3)]

    def known(self, path: Path) -> dict[str, float] | None:
        """None if the document is not indexed as it now stands."""
        stamp, worst = self._index.get(str(path), ("", None))
        return worst if stamp and stamp == _stamp(path) else None

    def read(self, path: Path) -> list[Excerpt]:
        if path not in self._read:
            self._read[path] = self._indexed(path)
        return self._read[path]

    def _indexed(self, path: Path) -> list[Excerpt]:
        stamp = _stamp(path)
        first = islice(self._passages(path), MAX_PASSAGES_A_FILE)
        found = [excerpt(passage, self._likely) for passage in first]
        worst: dict[str, float] = {}
        for each in found:
            worst[each.language] = max(worst.get(each.language, 0), each.weakness)
        if stamp and self._index.get(str(path)) != (stamp, worst):
            self._index[str(path)], self._changed = (stamp, worst), True
        return found

    def _passages(self, path: Path) -> Iterator[passages.Passage]:
        if path.is_dir():
            return histories.commits(path)
        if path.suffix == ".jsonl":
            return histories.chat(path)
        name = self._name(path)
        return (replace(each, place=f"{name}, {each.place}") for each in passages.read(path))

    def _name(self, path: Path) -> str:
        """As much of the path as is safe to show and to store."""
        is_near = path.is_relative_to(self._here)
        name = path.relative_to(self._here).as_posix() if is_near else paths.abbreviated(path)
        if name.isprintable() and not privacy.holds_a_secret(name):
            return name
        return "one of your files" if privacy.holds_a_secret(path.name) else ascii(path.name)[1:-1]

    def unread(self) -> list[Path]:
        return [path for path in self.documents if self.known(path) is None and path.is_file()]

    def scan(self, seconds: float = float("inf"), rest: float = 0) -> int:
        """Index what is new, for at most about so long. Returns how many files are left."""
        deadline, waiting = time.thread_time() + seconds, self.unread()[::-1]
        while waiting and time.thread_time() < deadline:
            self._indexed(waiting.pop())
            time.sleep(rest)
        self.save()
        return len(waiting)

    def scan_in_background(self) -> None:
        """Finish a long scan while the learner thinks, leaving most of the processor to them."""

        def work() -> None:
            try:
                while self.scan(SECONDS_BETWEEN_SAVES, rest=SECONDS_OF_REST):
                    pass
            finally:
                _scanning.release()

        if len(self.unread()) > WORTH_A_THREAD and _scanning.acquire(blocking=False):
            threading.Thread(target=work, name="learnkernel-prose-index", daemon=True).start()

    def save(self) -> None:
        if self._changed:
            self._changed = False
            listed = {str(path) for path in self.documents}
            kept = {k: v for k, v in self._index.items() if k in listed or os.path.lexists(k)}
            with suppress(OSError):
                content = json.dumps({"version": self._version, "files": kept})
                files.write_atomic(self._location, content)


def _stamp(path: Path) -> str:
    try:
        is_changing = path.is_dir() or open_notebook.is_unsaved(path)
        return "" if is_changing else files.stamp(path.stat())
    except OSError:
        return ""


def _is_in_a_repository(root: Path) -> bool:
    return root.is_dir() and any(os.path.lexists(up / ".git") for up in (root, *root.parents))
