"""The entries of a reference manual: a command or a function, and then its description."""

import re
from itertools import takewhile
from typing import Any

from learnkernel.sources.flowed.inline import marks_of

_SIGNATURES = {"sig", "deffn", "deftypefn"}  # Sphinx's mark, and Texinfo's.
_NAMES = {"sig-name", "descname", "def-name"}
_NAME = re.compile(r"[^\W\d][\w.-]*")


def is_signature(term: Any) -> bool:
    return bool(marks_of(term) & _SIGNATURES) or "def" in marks_of(term.getparent())


def name_described(description: Any) -> str:
    """For a ``dd`` under a signature, or one that opens with a synopsis. For any other, nothing."""
    terms = list(takewhile(lambda x: x.tag == "dt", description.itersiblings(preceding=True)))
    if not terms:
        return ""
    term = terms[-1]  # The first on the page.
    if is_signature(term):
        names = (x for x in term.iter() if x.tag == "strong" or marks_of(x) & _NAMES)
        name = next(names, term).text_content().strip()
        return name if _NAME.fullmatch(name) else ""
    name = term.text_content().strip()
    synopsis = description.xpath("*[1]/descendant-or-self::pre")
    opens = synopsis and not (description.text or "").strip()
    return name if opens and _NAME.fullmatch(name) and name in synopsis[0].text_content() else ""
