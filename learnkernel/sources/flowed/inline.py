"""The styled text inside one HTML block."""

import re
from dataclasses import replace
from typing import Any

from learnkernel.sources.document import Span
from learnkernel.sources.flowed.maths import formula, script
from learnkernel.sources.words import is_wide

_CODE = {"code", "tt", "kbd", "samp"}
_BOLD = {"b", "strong", "dfn"}
_ITALIC = {"i", "em", "cite"}
_UNSEEN = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f\xad\u200b\ufeff\ud800-\udfff]")
PLAIN = Span("", 0)


def marks_of(node: Any) -> set[str]:
    """The words by which publishers say what a node is."""
    if not node.attrib:
        return set()
    names = ("class", "data-type", "epub:type", "role")
    return set(" ".join(node.get(name, "") for name in names).lower().replace("doc-", "").split())


def visible(text: str) -> str:
    return _UNSEEN.sub("", text)


def styled(node: Any, style: Span) -> Span:
    """The style that holds inside a node."""
    tag, marks = node.tag, marks_of(node)
    if tag in _CODE or marks & {"literal", "code"}:
        return replace(style, code=True)
    if tag in _BOLD or marks & {"term", "bold", "firstterm", "keyterm"}:
        return replace(style, bold=True)
    if tag == "var" or "replaceable" in marks:
        return replace(style, italic=True, placeholder=True)
    if tag in _ITALIC or marks & {"italic", "emphasis"}:
        return replace(style, italic=True)
    if tag == "a" and re.match("https?://", address := node.get("href", "")):
        return replace(style, link=address)
    return style


def special(node: Any) -> Span | None:
    """A node that makes one span, whatever is inside it."""
    if node.tag == "br":
        return Span(" ", 0)
    if node.tag == "math":
        return formula(node)
    if node.tag in ("sup", "sub"):
        return script(node.text_content(), raised=node.tag == "sup")
    if "math" in marks_of(node):
        tex = node.get("alt") or node.text_content()
        tex = re.sub(r"^(\\[(\[]|\$+)|(\\[)\]]|\$+)$", "", tex.strip())
        if tex and not (len(node) and node.find(".//math") is not None):
            return Span(tex, 0, maths=True)
    return None


def tidied(spans: list[Span]) -> list[Span]:
    """White space as a browser shows it, and neighbours in one style joined."""
    kept: list[Span] = []
    for span in spans:
        text = re.sub(r"\s+", " ", re.sub(r"(?<=(.))\s*\n\s*(?=(.))", _line_break, span.text))
        text = visible(text if kept and not kept[-1].text.endswith(" ") else text.lstrip())
        if kept and not span.maths and kept[-1].style == span.style:
            kept[-1] = replace(span, text=kept[-1].text + text)
        elif text:
            kept.append(span if text == span.text else replace(span, text=text))
    if kept and kept[-1].text.endswith(" "):
        last = kept.pop()
        if last.text.strip():
            kept.append(replace(last, text=last.text.rstrip()))
    return kept


def _line_break(found: re.Match[str]) -> str:
    return "" if is_wide(found[1]) and is_wide(found[2]) else " "
