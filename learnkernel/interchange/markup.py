"""Plain cells as the Markdown that cards are kept in, and HTML as plain words."""

import html
import re
from collections.abc import Callable

SOUND = re.compile(r"\[sound:([^\]]+)\]")
_CODE_OR_MATHS = r"```.*?```|`[^`\n]+`|\$\$.+?\$\$|\$[^$\n]+\$"
_BY_ACCIDENT = r"(?<=[^\W_])\*+(?=[^\W_])|__[a-z]+__|_{3,}"  # 2*3*4, __init__, a blank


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


def plain(source: str) -> str:
    """The words of some HTML, on one line."""
    source = re.sub(r"<(style|script)\b.*?</\1>", "", SOUND.sub("", source), flags=re.S | re.I)
    spaced = re.sub(r"</?(?:br|div|p|li|h\d|td)\b[^>]*>", " ", source, flags=re.IGNORECASE)
    return " ".join(html.unescape(re.sub(r"</?[A-Za-z!][^>]*>", "", spaced)).split())
