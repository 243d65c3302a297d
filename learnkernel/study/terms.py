"""A lesson's key terms, and finding one in a text in any of its usual forms."""

import re

from learnkernel.study import lesson
from learnkernel.study.lesson import Lesson

_MOST = 10
_BOLD_OR_CODE = re.compile(r"\*\*([^*\n]{2,40})\*\*|`([\w.]{2,30})(?:\(\))?`")


def marked_in(notes: Lesson) -> list[str]:
    """What the author set in bold or as code."""
    spans = (*notes.span(lesson.CONCEPT), *notes.span(lesson.KEY_POINTS))
    prose = lesson.joined(notes.pieces[at] for at in spans if notes.pieces[at].kind == "prose")
    return list(dict.fromkeys(bold or code for bold, code in _BOLD_OR_CODE.findall(prose)))[:_MOST]


def covered(explanation: str, terms: list[str]) -> dict[str, bool]:
    """Whether each term is in the text, in any of its forms."""
    return {term: bool(pattern(term).search(explanation)) for term in terms}


def pattern(term: str) -> re.Pattern[str]:
    if not term.isascii():
        return re.compile(re.escape(term), re.IGNORECASE)
    words = re.findall(r"\w+", term) or [term]
    stems = (re.sub(r"(ies|ing|s|y|e)$", "", word) if len(word) > 4 else word for word in words)
    ending = r"(?:e|y|s|es|ies|ing|ed|al)?"
    between = rf"{ending}\W+"
    return re.compile(
        rf"(?<![a-z]){between.join(map(re.escape, stems))}{ending}(?![a-z])", re.IGNORECASE
    )
