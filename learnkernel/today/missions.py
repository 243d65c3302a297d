"""What passes between missions and the other tools."""

import random
from collections.abc import Iterator
from itertools import islice

from learnkernel import vocab
from learnkernel.articulate import profile, store
from learnkernel.articulate.library import Library
from learnkernel.memory import queue
from learnkernel.today import explanations, links

_DUE_WORDS_TO_DRAW_FROM = 30
_RECENT_DOCUMENTS, _EXPLANATIONS, _DUE_WORDS = 12, 5, 3


def own_writing() -> Iterator[tuple[str, str]]:
    """Recent passages with their places. Nothing is read before the trainer has been set up."""
    if profile.is_set_up():
        library = Library(profile.sources(), ["english"], chats=False)
        for path in library.documents[:_RECENT_DOCUMENTS]:
            yield from ((each.text, each.place) for each in library.read(path))


def inputs() -> dict[str, list[str]]:
    """What the next mission may draw on. An open mission is left as it was dealt."""
    journal = store.journal()
    if journal["open"] or not profile.is_set_up():
        return {}
    found = {}
    if links.is_on("explain"):
        found["sentences"] = list(islice(explanations.latest_first(), _EXPLANATIONS))
    # Every other mission, so that due words do not crowd out the learner's own prose.
    is_their_turn = journal["dealt"] % 2 == 0 and profile.languages()[0] == "english"
    if is_their_turn and links.is_on("due-words"):
        found["use"] = _due_words()
    return found


def _due_words() -> list[str]:
    deck = vocab.open_deck()
    if not deck.store.folder.is_dir():
        return []
    due = [card.title for card in queue.first_for_today(deck, _DUE_WORDS_TO_DRAW_FROM) if card.due]
    return random.sample(due, min(len(due), _DUE_WORDS))
