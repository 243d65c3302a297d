"""Finds the passages that answer a question."""

import math
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing

from learnkernel.base import wording
from learnkernel.sources.material import Chunk
from learnkernel.sources.queries import Term, indexed, query_terms
from learnkernel.sources.titles import role_of
from learnkernel.sources.words import count_words, has_han, is_wide

_HEADING_WEIGHT = 3
_RERANKED = 40
_EXCERPT_WORDS = 70
_LONGEST_EXCERPT = 600
_TABLE = "CREATE VIRTUAL TABLE passages USING fts5(heading, body, tokenize='porter unicode61')"
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[^a-z])|(?<=[。？！])|\n")


def search(chunks: Iterable[Chunk], question: str, limit: int = 5) -> list[Chunk]:
    """Best first, and one for each page. Any text is safe as a question."""
    listed = list(chunks)
    chinese = sum(has_han(chunk.text[:200]) for chunk in listed) > len(listed) / 10
    terms = query_terms(question, into_chinese=chinese)
    hits = _hits([(chunk.heading, chunk.text) for chunk in listed], terms)
    weights = [_weight(term, found, len(listed)) for term, found in zip(terms, hits, strict=True)]
    scores: defaultdict[int, float] = defaultdict(float)
    for weight, found in zip(weights, hits, strict=True):
        for row, score in found.items():
            scores[row] += score + weight
    leading = sorted(scores, key=lambda row: -scores[row])[:_RERANKED]
    statements = _best_statements({row: listed[row] for row in leading}, terms, weights)
    for row, score in statements.items():
        scores[row] += score
    for row in scores:
        # Exercises and references use a subject's words, but explain nothing.
        if role_of(re.split(": | › ", listed[row].heading)[-1]) in ("exercises", "references"):
            scores[row] /= 2
    best: dict[object, Chunk] = {}
    for row in sorted(scores, key=lambda row: (-scores[row], row)):
        chunk = listed[row]
        best.setdefault((chunk.source, chunk.page or chunk.heading), chunk)
    return list(best.values())[: max(limit, 0)]


def excerpt(chunk: Chunk, question: str) -> str:
    """The few sentences in a row that best answer, as plain text on one line."""
    sentences = _sentences(chunk)
    terms = query_terms(question, into_chinese=has_han(chunk.text))
    hits = _hits([("", one) for one in sentences], terms)
    worth = [0.0] * len(sentences)
    for term, found in zip(terms, hits, strict=True):
        for row in found:
            worth[row] += _weight(term, found, len(sentences)) * _force(sentences[row])
    runs = []
    for start in range(len(sentences)):
        end = start + 1
        while (
            end < len(sentences)
            and count_words(" ".join(sentences[start : end + 1])) <= _EXCERPT_WORDS
        ):
            end += 1
        runs.append(range(start, end))

    def value(run: range) -> float:
        """A run should open with an answer, and an author defines before going into detail."""
        lateness = 0.3 * run.start / len(sentences)
        return (worth[run.start] + max(worth[row] for row in run)) * (1 - lateness)

    text = ""
    for row in max(runs, key=value, default=range(0)):
        joined = not text or (is_wide(text[-1]) and is_wide(sentences[row]))
        text += ("" if joined else " ") + sentences[row]
    return wording.shortened(text, _LONGEST_EXCERPT)


def _sentences(chunk: Chunk) -> list[str]:
    return [one.strip() for one in _SENTENCE_END.split(chunk.text) if one.strip()]


def _force(sentence: str) -> float:
    """A statement answers. A question, a line of code or a scrap does so less."""
    return 1.0 if re.search(r"[.:。：!][”)]?$", sentence) and count_words(sentence) > 4 else 0.5


def _best_statements(
    chunks: dict[int, Chunk], terms: list[Term], weights: list[float]
) -> dict[int, float]:
    """For each chunk, how much of the question one sentence holds."""
    sentences = [(row, one) for row, chunk in chunks.items() for one in _sentences(chunk)]
    held: defaultdict[int, float] = defaultdict(float)
    for weight, found in zip(weights, _hits([("", x) for _, x in sentences], terms), strict=True):
        for at in found:
            held[at] += weight * _force(sentences[at][1])
    best: defaultdict[int, float] = defaultdict(float)
    for at, score in held.items():
        row = sentences[at][0]
        best[row] = max(best[row], score)
    return best


def _weight(term: Term, found: dict[int, float], rows: int) -> float:
    return max(term.values()) * math.log(1 + rows / max(len(found), 1))


def _hits(rows: list[tuple[str, str]], terms: list[Term]) -> list[dict[int, float]]:
    """For each term, its BM25 score in the rows that have it."""
    hits = []
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(_TABLE)
        database.executemany(
            "INSERT INTO passages (rowid, heading, body) VALUES (?, ?, ?)",
            ((at, indexed(heading), indexed(text)) for at, (heading, text) in enumerate(rows)),
        )
        for term in terms:
            found: dict[int, float] = {}
            for phrase, weight in term.items():
                for row, score in database.execute(
                    "SELECT rowid, -bm25(passages, ?, 1) FROM passages WHERE passages MATCH ?",
                    (_HEADING_WEIGHT, f'"{phrase}"'),
                ):
                    found[row] = max(found.get(row, 0), weight * score)
            hits.append(found)
    return hits
