"""A workspace's cards, as the memory engine's card store."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from learnkernel.base import clock, files, wording
from learnkernel.base.errors import UserError
from learnkernel.memory.state import Schedule, Status
from learnkernel.memory.store import Changes, StoredCard
from learnkernel.study import lesson, naming
from learnkernel.study.cards import rule, texts
from learnkernel.study.cards.schedules import Row, schedule_of, schedules
from learnkernel.study.cards.texts import CardText
from learnkernel.study.config import Entry, whole
from learnkernel.study.workspace import Workspace

OWN_CARDS = f"lessons/00-own{texts.SUFFIX}"
IMPORTED_PREFIX = "note-"
_TITLE_CHARACTERS = 60
_parsed: dict[str, tuple[str, dict[str, CardText]]] = {}  # By file, with the stamp it had.


def main_card(workspace: Workspace, entry: Entry, explanation: str = "") -> CardText:
    """The card that stands for a whole lesson."""
    path = workspace.lesson_path(entry)
    notes = lesson.Lesson.read(path) if path.is_file() else lesson.Lesson(())
    points, pitfalls = notes.section(lesson.KEY_POINTS), notes.section(lesson.PITFALLS)
    own = f"**In your words**\n\n{wording.escape_markdown(explanation)}" if explanation else ""
    parts = [
        points,
        f"**What goes wrong**\n\n{pitfalls}" if pitfalls else "",
        "" if points else own,
    ]
    concept = lesson.Lesson.parse(notes.section(lesson.CONCEPT)).pieces
    opening = next((p.markdown.split("\n\n")[0] for p in concept if p.kind == "prose"), "")
    back = "\n\n".join(filter(None, parts)) or opening or notes.section(lesson.CRITERIA)
    title = wording.escape_markdown(entry.title)
    front = f"**{title}**: what is the idea, when would you use it, and what goes wrong?"
    return CardText(naming.lesson_id(entry.num), front, back or f"Reread lesson {entry.num}.")


def _title(text: CardText) -> str:
    """The question in brief. Other tools show it as the card's topic."""
    words = wording.one_line(re.sub(r"```\w*|\*\*|`|\\(?=\W)", "", text.front))
    return wording.shortened(words, _TITLE_CHARACTERS)


class LessonStore:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.folder = workspace, workspace.root
        self.log_folder = workspace.inside(".fsrs/reviews")
        self.text_folder = workspace.inside("lessons")
        stated = workspace.config.review.get("fsrs_data_path") or ".fsrs/cards.json"
        self._schedules = schedules(self.folder, workspace.inside(str(stated)))
        self._places: dict[str, int] = {}
        self._homes: dict[str, str] = {}

    def cards(self) -> list[StoredCard]:
        rows, written = self._schedules.rows(), self._all_texts()
        by_hand = written.keys() - self._schedules.ids()
        self._places = dict.fromkeys(by_hand, len(rows)) | {id_: at for at, id_ in enumerate(rows)}
        ids = (*rows, *sorted(by_hand))
        return [self._card(id_, rows.get(id_), written.get(id_)) for id_ in ids]

    def changes(self, since: str, *, look: bool) -> Changes:
        self._schedules.rows()  # It reports damaged rows.
        sources = sorted([self._schedules.path, *self.text_folder.glob(f"*{texts.SUFFIX}")])
        mark = repr([(path.name, files.stamp(path.stat())) for path in sources if path.exists()])
        return Changes(mark, [], set()) if mark == since else Changes(mark, self.cards(), None)

    def scheduled_ids(self) -> set[str]:
        return self._schedules.ids()

    def card(self, card_id: str) -> StoredCard | None:
        row, text = self._schedules.rows().get(card_id), self._written(card_id)
        if row is None and (text is None or card_id in self._schedules.ids()):
            return None
        return self._card(card_id, row, text)

    def text(self, card_id: str) -> CardText:
        """As written or, for a card that another tool made, as its lesson gives it."""
        if written := self._written(card_id):
            return written
        entry = self.lesson_of(card_id)
        if entry and card_id == naming.lesson_id(entry.num):
            return main_card(self.workspace, entry)
        topic = str(self._schedules.rows().get(card_id, {}).get("topic") or card_id)
        back = (
            main_card(self.workspace, entry).back if entry else "Edit this card to add an answer."
        )
        return CardText(card_id, f"What do you recall of {wording.escape_markdown(topic)}?", back)

    def last_review(self) -> str | None:
        times = (rule.moment_of(row.get("last_review")) for row in self._schedules.rows().values())
        latest = max(filter(None, times), default=None)
        return clock.timestamp(latest) if latest else None

    def lesson_of(self, card_id: str) -> Entry | None:
        num = whole(self._schedules.rows().get(card_id, {}).get("lesson_num"))
        return next((each for each in self.workspace.config.lessons if each.num == num), None)

    def file_for(self, entry: Entry | None) -> Path:
        name = f"lessons/{Path(entry.file).stem}{texts.SUFFIX}" if entry else OWN_CARDS
        return self.workspace.inside(name)

    def add(
        self,
        path: Path,
        cards: Sequence[CardText],
        entry: Entry | None = None,
        scheduled: Mapping[str, Schedule] | None = None,
    ) -> list[str]:
        """Add those that are new, text first, and return their ids. Running it again is safe."""
        with files.locked(self.folder):
            written, known = self._all_texts(), self._schedules.ids()
            if unwritten := [card for card in cards if card.id not in written]:
                self._write(path, unwritten)
            new = [card for card in cards if card.id not in known]
            self._schedules.add(
                self._row(card, entry) | dict((scheduled or {}).get(card.id, {})) for card in new
            )
        return [card.id for card in new]

    def take_in(self, cards_json: bytes) -> None:
        """Add the cards that only another copy of `cards.json` has."""
        with suppress(ValueError, TypeError, KeyError):
            theirs = json.loads(cards_json)
            self._schedules.add(theirs["cards"] if isinstance(theirs, dict) else theirs)

    def write_schedule(self, card_id: str, schedule: Schedule) -> None:
        if card_id not in self._schedules.rows():
            text, name = self.text(card_id), Path(self._homes.get(card_id, "")).name
            lessons = self.workspace.config.lessons
            entry = next((each for each in lessons if self.file_for(each).name == name), None)
            self._schedules.add([self._row(text, entry)])
        self._schedules.set(card_id, schedule)

    def write_status(self, card_id: str, status: Status) -> None:
        self._rewrite(replace(self.text(card_id), status=status))

    def texts(self, card_id: str) -> dict[str, str]:
        text = self.text(card_id)
        return {"front": text.front, "back": text.back}

    def write_texts(self, card_id: str, texts: Mapping[str, str]) -> str:
        sides = self.texts(card_id) | dict(texts)
        if not sides["front"].strip():
            raise UserError("A card needs a question. Write one, or remove the card.")
        self._rewrite(replace(self.text(card_id), front=sides["front"], back=sides["back"]))
        return card_id

    def was_called(self, card: StoredCard, old_id: str) -> bool:
        return False

    def _card(self, card_id: str, row: Row | None, text: CardText | None) -> StoredCard:
        title = str((row or {}).get("topic") or (_title(text) if text else card_id))
        status = text.status if text else "active"
        return StoredCard(card_id, title, schedule_of(row or {}), status, self._place(card_id))

    def _place(self, card_id: str) -> int:
        """Its row's place in `cards.json`. A card written by hand comes after them all."""
        if card_id not in self._places:
            self._places = {id_: at for at, id_ in enumerate(self._schedules.rows())}
        return self._places.get(card_id, len(self._places))

    def _row(self, text: CardText, entry: Entry | None) -> Row:
        is_main = entry is not None and text.id == naming.lesson_id(entry.num)
        topic = entry.title if entry and is_main else _title(text)
        return {
            "id": text.id,
            "topic": topic,
            "lesson_num": entry.num if entry else 0,
            **rule.FRESH,
        }

    def _rewrite(self, text: CardText) -> None:
        home = self._homes.get(text.id) if self._written(text.id) else None
        self._write(Path(home) if home else self.file_for(self.lesson_of(text.id)), [text])

    def _write(self, path: Path, cards: Sequence[CardText]) -> None:
        old = files.decode(path.read_bytes()) if path.exists() else ""
        files.write_atomic(path, texts.with_cards(old, cards))

    def _written(self, card_id: str) -> CardText | None:
        home = self._homes.get(card_id)
        return (home and _texts_in(home).get(card_id)) or self._all_texts().get(card_id)

    def _all_texts(self) -> dict[str, CardText]:
        found: dict[str, CardText] = {}
        entries = list(os.scandir(self.text_folder)) if self.text_folder.is_dir() else []
        for file in sorted(entries, key=lambda file: file.name, reverse=True):
            if file.name.endswith(texts.SUFFIX) and file.is_file(follow_symlinks=False):
                in_file = _texts_in(file.path)
                found |= in_file
                self._homes |= dict.fromkeys(in_file, file.path)
        return found


def _texts_in(file: str) -> dict[str, CardText]:
    path = Path(file)
    try:
        stamp = files.stamp(path.stat())
    except FileNotFoundError:
        return {}
    if _parsed.get(file, ("",))[0] != stamp:
        cards = texts.parse(files.decode(path.read_bytes()))
        _parsed[file] = stamp, {card.id: card for card in reversed(cards)}
    return _parsed[file][1]
