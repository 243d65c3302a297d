"""Plain cells as the Markdown that cards are kept in, and HTML as plain words."""

import html
import re
from collections.abc import Callable

SOUND = re.compile(r"\[sound:([^\[\]]++)\]")
_CODE_OR_MATHS = r"```.*?```|`[^`\n]+`|\$\$.+?\$\$|\$[^$\n]+\$"
_BY_ACCIDENT = r"(?<=[^\W_])\*+(?=[^\W_])|__[a-z]+__|_{3,}"  # 2*3*4, __init__, a blank
_ENDLESS_REFERENCE = re.compile(r"&#\d{20,};?")
_UNSEEN = re.compile(r"<(style|script)\b[^<>]*+>.*?(</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_TAG = re.compile(r"</?(?:(br|div|p|li|h\d|td)\b|[a-z!])[^>]*+>", re.IGNORECASE | re.ASCII)


def literal(cell: str) -> str:
    """A table's cell is taken as Markdown, less the emphasis that nobody means."""
    if not ("*" in cell or "_" in cell) or re.search(r"(?<![^\W_])\*\*", cell):
        return cell
    return _outside_code(_BY_ACCIDENT, lambda text: re.sub(r"([*_])", r"\\\1", text), cell)


def unescaped(markdown: str) -> str:
    """The reverse of `literal`."""
    plain = _outside_code(r"\\[*_]", lambda text: text[1], markdown)
    return plain if literal(plain) == markdown else markdown


def _outside_code(pattern: str, change: Callable[[str], str], text: str) -> str:
    either = f"({_CODE_OR_MATHS})|{pattern}"
    return re.sub(either, lambda found: found[1] or change(found[0]), text, flags=re.DOTALL)


def parsable(source: str) -> str:
    """The same HTML, less what makes a parser fail or search the rest of it again and again."""
    if "&#" in source:  # Python refuses to read a number of thousands of digits.
        source = _ENDLESS_REFERENCE.sub("\ufffd", source)
    tagged, end, rest = source.rpartition(">")
    return tagged + end + rest.replace("<", "&lt;")


def plain(source: str) -> str:
    """The words of some HTML, on one line."""
    source = _UNSEEN.sub(lambda found: "" if found[2] else found[0], SOUND.sub("", source))
    bare = _TAG.sub(lambda tag: " " if tag[1] else "", parsable(source))
    return " ".join(html.unescape(parsable(bare)).split())
