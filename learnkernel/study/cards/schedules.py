"""`cards.json`: parsed once for each change on disk, and written without holding up a grade."""

import atexit
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from learnkernel.base import files, paths
from learnkernel.base.errors import UserError
from learnkernel.base.notices import notify
from learnkernel.memory.state import Schedule
from learnkernel.study.cards import rule

Row = dict[str, Any]

WRITTEN_AT_ONCE = 300  # With more cards than this, the file follows the log a moment later.
_DELAY_SECONDS = 15  # Longer than most answers take, so that the write falls after a review.


def schedule_of(row: Mapping[str, Any]) -> Schedule:
    return {key: row.get(key, fresh) for key, fresh in rule.FRESH.items()}


class Schedules:
    """Use it under the workspace's lock."""

    def __init__(self, root: Path, path: Path) -> None:
        self._root, self.path = root, path
        self._stamp: str | None = None
        self._whole: Any = []
        self._rows: dict[str, Row] = {}
        self._problems: list[str] = []
        self._unwritten: dict[str, Schedule] = {}  # What the file still says of each such card.
        self._timer: threading.Timer | None = None
        atexit.register(self._write_late)

    def rows(self) -> dict[str, Row]:
        stamp = files.stamp(self.path.stat()) if self.path.exists() else ""
        if stamp != self._stamp:
            self._read()
            self._stamp = stamp
        for problem in self._problems:
            notify(problem)
        return self._rows

    def ids(self) -> set[str]:
        """Of every row, damaged ones too."""
        self.rows()
        return {str(row.get("id")) for row in self._listed() if isinstance(row, dict)}

    def add(self, rows: Iterable[Row]) -> None:
        taken = self.ids()
        if new := {row["id"]: row for row in rows if row["id"] not in taken}:
            self._listed().extend(new.values())
            self._rows |= new
            self._write()

    def set(self, card_id: str, schedule: Schedule) -> None:
        row = self.rows()[card_id]
        self._unwritten.setdefault(card_id, schedule_of(row))
        row.update(schedule)
        if len(self._rows) <= WRITTEN_AT_ONCE:
            self._write()
            return
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(_DELAY_SECONDS, self._write_late)
        self._timer.daemon = True
        self._timer.start()

    def _listed(self) -> list[Any]:
        listed: list[Any] = self._whole["cards"] if isinstance(self._whole, dict) else self._whole
        return listed

    def _read(self) -> None:
        name = paths.abbreviated(self.path)
        is_blank = not self.path.exists() or not self.path.read_bytes().strip()
        whole = [] if is_blank else files.read_json(self.path)
        if isinstance(whole, dict) and whole.get("cards", False) is None:
            whole["cards"] = []  # Go writes an empty list as null.
        whole = [] if whole is None else whole
        if not isinstance(whole.get("cards") if isinstance(whole, dict) else whole, list):
            raise UserError(f"{name} is not a list of cards. Correct it; it was left as it is.")
        old, self._whole, self._rows, self._problems = self._rows, whole, {}, []
        for position, row in enumerate(self._listed(), 1):
            try:
                rule.moment_of(row.get("due")), rule.moment_of(row.get("last_review"))
                self._rows.setdefault(str(row["id"]), row)
            except (AttributeError, KeyError, ValueError):
                self._problems.append(
                    f"{name}, card {position}: left out until it has an id and RFC 3339 times."
                )
        for card_id, on_disk in list(self._unwritten.items()):
            if card_id in self._rows and schedule_of(self._rows[card_id]) == on_disk:
                self._rows[card_id].update(schedule_of(old[card_id]))
            else:
                del self._unwritten[card_id]

    def _write(self) -> None:
        self._stamp = None  # If the write fails, what is in memory must not pass for the file.
        self._unwritten = {}
        files.write_json(self.path, self._whole)
        self._stamp = files.stamp(self.path.stat())

    def _write_late(self) -> None:
        # If this fails, or never runs, the next reader repairs the file from the log.
        if self._unwritten and self.path.exists():
            with suppress(OSError, UserError), files.locked(self._root):
                self.rows()
                if self._unwritten:
                    self._write()


@cache
def schedules(root: Path, path: Path) -> Schedules:
    return Schedules(root, path)
