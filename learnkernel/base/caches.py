"""Disposable SQLite files. One that is damaged or deleted is simply built again."""

import os
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# The page cache is a limit in KiB, which only building a large index comes near.
_SETTINGS = """
PRAGMA synchronous = OFF; PRAGMA journal_mode = PERSIST;
PRAGMA journal_size_limit = 1000000; PRAGMA cache_size = -32000;
"""


class DamagedCacheError(OSError):
    """The file has been thrown away, so trying again starts afresh."""


class Cache:
    """Use it under the lock of the data that it indexes. That also keeps threads apart."""

    def __init__(self, path: Path, schema: str) -> None:
        self._path, self._schema = path, schema
        self._db: sqlite3.Connection | None = None
        self._inode = 0

    @contextmanager
    def opened(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which an error in the block rolls back."""
        try:
            with self._connection() as db:
                db.execute("BEGIN")
                yield db
        except sqlite3.DatabaseError as error:
            self._discard()
            raise DamagedCacheError(None, str(error), str(self._path)) from error

    def _connection(self) -> sqlite3.Connection:
        try:
            if self._path.stat().st_ino == self._inode and self._db:
                return self._db
        except FileNotFoundError:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return self._connect()
        except sqlite3.DatabaseError:
            self._discard()
            return self._connect()

    def _connect(self) -> sqlite3.Connection:
        db = self._db = sqlite3.connect(self._path, check_same_thread=False)
        weakref.finalize(self, db.close)
        db.executescript(_SETTINGS + self._schema)
        self._inode = self._path.stat().st_ino
        return db

    def _discard(self) -> None:
        if self._db:
            self._db.close()
        self._db = None
        for file in (self._path, Path(f"{self._path}-journal")):
            try:
                file.unlink(missing_ok=True)
            except PermissionError:  # Windows deletes no file that another kernel has open.
                os.truncate(file, 0)
