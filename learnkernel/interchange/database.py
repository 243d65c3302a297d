"""Reads an SQLite file from elsewhere without trusting or changing it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from learnkernel.interchange.archive import damaged

# What a row of the wrong shape raises, on its way to becoming a card.
_MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


@contextmanager
def opened(path: Path, name: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as db:
            db.text_factory = lambda data: data.decode(errors="replace")
            # Anki's own collation: its tables cannot be read without one of that name.
            db.create_collation(
                "unicase", lambda a, b: (a.lower() > b.lower()) - (a.lower() < b.lower())
            )
            db.execute("PRAGMA trusted_schema = OFF")
            if db.execute("SELECT 1 FROM sqlite_master WHERE type = 'view'").fetchone():
                raise sqlite3.DatabaseError("a view in a table's place can run without end")
            yield db
    except (sqlite3.DatabaseError, *_MISSHAPEN) as error:
        raise damaged(name) from error


def tables(db: sqlite3.Connection) -> set[str]:
    return {name.lower() for (name,) in db.execute("SELECT name FROM sqlite_master")}
