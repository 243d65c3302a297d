"""Splits text into words. In a script without spaces, each character counts as one."""

import re

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"

# To `re`, combining accents and Devanagari's vowel signs are not part of a word.
LETTER = rf"(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963])"
WORD = re.compile(rf"\d+(?:[.,]\d+)*|[{UNSPACED}]|{LETTER}+(?:['’]{LETTER}+)*")

_COUNTED = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")


def folded(text: str) -> str:
    """In lower case, with plain apostrophes and single spaces, as the rule packs spell things."""
    return " ".join(text.lower().replace("’", "'").split())


def lowered(text: str) -> list[str]:
    return WORD.findall(folded(text))


def count(text: str) -> int:
    """As a writer would count them: “well-kept” is one word, and a dash is none."""
    return sum(any(map(str.isalnum, piece)) for piece in _COUNTED.findall(text))


def occurrences(phrase: str, text: str) -> int:
    wanted, found = lowered(phrase), lowered(text)
    return sum(found[at : at + len(wanted)] == wanted for at in range(len(found))) if wanted else 0


def fresh(text: str, old: set[str]) -> list[str]:
    """The words that are not among some old ones. New characters that touch count as one word."""
    runs: list[list[int]] = []
    for found in WORD.finditer(text):
        if folded(found[0]) not in old:
            if runs and runs[-1][1] == found.start():
                runs[-1][1] = found.end()
            else:
                runs.append(list(found.span()))
    return [text[start:end] for start, end in runs]
