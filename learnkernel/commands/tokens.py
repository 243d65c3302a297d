"""Splits a line into words without interpreting it: `don't`, `$HOME` and `C:\\x` are just text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# Quotes group only when they wrap whole words, so an apostrophe never opens a string.
_QUOTES = {'"': '"', "'": "'", "“": "”"}
_CLOSERS = {opener: re.compile(rf"{closer}(?!\S)") for opener, closer in _QUOTES.items()}
_WORD = re.compile(r"\S+")


class Token(NamedTuple):
    text: str
    as_typed: str
    space_before: str = " "
    quoted: bool = False

    @property
    def is_flag(self) -> bool:
        return (
            not self.quoted and re.fullmatch(r"--[a-zA-Z][\w-]*(=.*)?", self.text, re.S) is not None
        )


Line = Sequence[Token]


def from_magic(line: str) -> list[Token]:
    tokens, closers, end = [], dict(_CLOSERS), 0
    while word := _WORD.search(line, end):
        start, space = word.start(), line[end : word.start()]
        closer = closers.get(line[start])
        if closer and (closing := closer.search(line, start + 1)):
            end = closing.end()
            tokens.append(Token(line[start + 1 : end - 1], line[start:end], space, quoted=True))
        else:
            closers.pop(line[start], None)  # No later one closes either, so do not look again.
            end = word.end()
            tokens.append(Token(word[0], word[0], space))
    return tokens


def from_argv(arguments: Sequence[str]) -> list[Token]:
    """Words that a shell has already split. Everything after ``--`` is text."""
    stop = arguments.index("--") if "--" in arguments else len(arguments)
    return [
        Token(word, word, quoted=position > stop)
        for position, word in enumerate(arguments)
        if position != stop
    ]


def joined(tokens: Line) -> str:
    """Several words as they were typed; one word without the quotes around it."""
    if len(tokens) == 1:
        return tokens[0].text
    return "".join(token.space_before + token.as_typed for token in tokens).strip()
