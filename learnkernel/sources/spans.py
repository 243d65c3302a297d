"""Styled text as a list of spans: its characters, and parts of it."""

from dataclasses import replace

from learnkernel.sources.document import Span


def text_of(spans: list[Span]) -> str:
    """Every character, so that positions in it are those that `cut` takes."""
    return "".join(span.text for span in spans)


def plain(spans: list[Span]) -> str:
    return text_of(spans).strip()


def cut(spans: list[Span], start: int, end: int | None = None) -> list[Span]:
    """The spans that hold the characters from ``start`` to ``end``."""
    kept, at = [], 0
    for span in spans:
        text = span.text[max(start - at, 0) : None if end is None else max(end - at, 0)]
        if text:
            kept.append(replace(span, text=text))
        at += len(span.text)
    return kept


def unstyled(spans: list[Span]) -> list[Span]:
    return [replace(span, bold=False, italic=False) for span in spans]
