"""The text of cards: ``## id``, then ``Q:`` and ``A:``. The learner may edit these files."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from learnkernel.memory.state import Status

SUFFIX = ".cards.md"

_HEADING = re.compile(
    r"^## ++(.*?[^ \t\n])(?: ++\((suspended|removed)\))?[ \t]*+\n\s*?^Q[:：] ?", re.MULTILINE
)
_ANSWER = re.compile(r"^A[:：] ?", re.MULTILINE)
# A line of a card's own that looks like one of these marks is stored behind a backslash.
_MARK = r"(?=\\*(?:## |[QA][:：]))"


@dataclass(frozen=True)
class CardText:
    id: str
    front: str
    back: str
    status: Status = "active"

    @property
    def markdown(self) -> str:
        status = "" if self.status == "active" else f" ({self.status})"
        return f"## {self.id}{status}\n\nQ:{_written(self.front)}\n\nA:{_written(self.back)}\n\n"


def _written(text: str) -> str:
    text = re.sub(rf"(?m)^{_MARK}", r"\\", text.replace("\r\n", "\n").strip())
    return f"\n{text}" if "\n" in text else f" {text}".rstrip()


def _read(text: str) -> str:
    return re.sub(rf"(?m)^\\{_MARK}", "", text.strip())


def _located(markdown: str) -> list[tuple[CardText, int, int]]:
    headings = list(_HEADING.finditer(markdown))
    ends = [heading.start() for heading in headings[1:]] + [len(markdown)]
    found = []
    for heading, end in zip(headings, ends, strict=False):
        answer = _ANSWER.search(markdown, heading.end(), end)
        front = markdown[heading.end() : answer.start() if answer else end]
        back = markdown[answer.end() : end] if answer else ""
        status = cast(Status, heading[2] or "active")
        found.append(
            (CardText(heading[1], _read(front), _read(back), status), heading.start(), end)
        )
    return found


def parse(markdown: str) -> list[CardText]:
    return [card for card, _, _ in _located(markdown.replace("\r\n", "\n"))]


def layout(cards: Iterable[CardText]) -> str:
    return "".join(card.markdown for card in cards)


def with_cards(markdown: str, cards: Iterable[CardText]) -> str:
    """Replace the cards that the file has, and add the others. The rest stays as it is."""
    line_end = "\r\n" if "\r\n" in markdown else "\n"
    markdown, waiting = markdown.replace("\r\n", "\n"), {card.id: card for card in cards}
    parts, done = [], 0
    for old, start, end in _located(markdown):
        if old.id in waiting:
            parts += [markdown[done:start], waiting.pop(old.id).markdown]
            done = end
    kept = "".join([*parts, markdown[done:]]).rstrip("\n")
    whole = f"{kept}\n\n{layout(waiting.values())}".strip("\n") + "\n"
    return whole.replace("\n", line_end)
