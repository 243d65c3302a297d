"""Anki's side, through its own library, with FSRS on. It works in the current folder."""

import json
import time
from functools import cache
from pathlib import Path
from typing import Any

import timing
from anki.collection import AddNoteRequest, Card, Collection, ImportCsvRequest
from anki.scheduler_pb2 import CardAnswer

shown: list[tuple[Any, Any]] = []


@cache
def opened() -> Any:
    return Collection(str(Path("deck.anki2").absolute()))


def build(count: int) -> None:
    import decks

    collection, samples = opened(), list(decks.samples(count))
    collection.set_config("fsrs", True)
    basic, notes = collection.models.by_name("Basic"), []
    for each in samples:
        notes.append(note := collection.new_note(basic))
        note.fields = [each.word, each.meaning]
    collection.add_notes([AddNoteRequest(note, 1) for note in notes])
    now, today, schedules, reviews = int(time.time()), collection.sched.today, [], []
    card_ids = collection.db.list("SELECT id FROM cards ORDER BY id")
    for number, (card_id, each) in enumerate(zip(card_ids, samples, strict=True)):
        times = [now - 86400 * each.days_ago(review) for review in range(decks.REVIEWS)]
        memory = json.dumps({"s": each.interval, "d": 5, "dr": 0.9, "lrt": times[-1]})
        schedules.append((today + each.due_in, each.interval, memory, card_id))
        reviews += [
            (1000 * at + number, card_id, r) for at, r in zip(times, each.ratings, strict=True)
        ]
    scheduling = (
        "UPDATE cards SET type=2, queue=2, reps=5, factor=2500, due=?, ivl=?, data=? WHERE id=?"
    )
    logging = "INSERT INTO revlog VALUES (?, ?, -1, ?, 7, 7, 2500, 6000, 1)"

    def fill() -> None:
        collection.db.executemany(scheduling, schedules)
        collection.db.executemany(logging, sorted(reviews))

    collection.db.transact(fill)
    collection.close()


def begin_review() -> None:
    first = opened().sched.get_queued_cards(fetch_limit=1).cards[0]
    card = Card(opened(), backend_card=first.card)
    card.start_timer()
    card.question()
    shown.append((card, first.states))


def grade() -> None:
    scheduler, (card, states) = opened().sched, shown.pop()
    with timing.stopwatch():
        scheduler.answer_card(
            scheduler.build_answer(card=card, states=states, rating=CardAnswer.GOOD)
        )
        begin_review()


def listing() -> None:
    query = "SELECT sfld, due, ivl FROM cards JOIN notes ON notes.id = nid ORDER BY due"
    with timing.stopwatch():
        assert opened().db.all(query)


def search() -> None:
    from decks import NEEDLE

    with timing.stopwatch():
        assert opened().find_cards(NEEDLE)


def stats() -> None:
    with timing.stopwatch():
        opened()._backend.graphs(search="", days=365)


def browser_rows() -> None:
    """Every card as the text that its browser would show."""
    collection = opened()
    collection.load_browser_card_columns()
    with timing.stopwatch():
        assert [*map(collection.browser_row_for_id, collection.find_cards("", order="c.due asc"))]


def importing(count: int) -> None:
    collection, path = opened(), str(Path("anki.csv").absolute())
    Path(path).write_text("#separator:comma\n" + Path("rows.csv").read_text())
    with timing.stopwatch():
        metadata = collection.get_csv_metadata(path, None)
        collection.import_csv(ImportCsvRequest(path=path, metadata=metadata))
    assert collection.card_count() == count


if __name__ == "__main__":
    timing.serve(globals() | {"memory": timing.peak_mb})
