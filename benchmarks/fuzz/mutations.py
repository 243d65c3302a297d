"""Ways to spoil valid input."""

import re
from random import Random

LONG_BYTES = 50_000  # Enough for a quadratic pattern to run for many seconds.
LONG_SHARE = 0.25

# What the parsers give a meaning to, and what they may not expect.
_TOKENS = [
    each.encode(errors="surrogatepass")
    for each in (
        *" \t\n\r\0\"'`*_$#-=+:;,|.()[]{}<>&\\/%~!?aA1n",
        *("“", "”", "：", "字", "é", "İ", "²", "٣", "😀", "\ufeff", "\u2028", "\xa0", "\ud800"),
        *("\r\n", "---\n", "## ", "## a\n", "Q: ", "A: ", "- [ ] ", "<!--", "-->", "```", "> "),
        *("**EN:** ", "**", "![", "](", "$a ", "$$", "\\(", "\\[", "[$]", "[sound:", "&#", "&#1"),
        *("<b>", "</b>", "<br>", "<div>", "<p ", "<a", "<![", "<style", "<img ", "<li>", "<td>"),
        *("{{", "}}", "{{c1::", "::", "{{#Back}}", "{{/Back}}", "{{Back}}", "<hr id=answer "),
        *(' "a', " 'a", " “a", " --", " --en", "=", "adj", "verb", "n.", "A ", "a,", "\x1f"),
    )
]
_ODD_VALUES = [
    *(b"", b"0", b"-1", b"0.5", b"1e308", b"1e-320", b"1e999", b"NaN", b"9" * 19, b"9" * 5000),
    *(b"null", b"true", b"[]", b"{}", b'""', b'"\\ud800"', b'"\\u0000"', b"999999999"),
    *(b"0001-01-01", b"9999-12-31", b"2026-02-30", b'"0001-01-01"', b'"9999-12-31"'),
]
_VALUE = re.compile(rb'\d{4}-\d\d-\d\d|\d[\d.]*|(?<=:) ?"[^"]*"')
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-7", "cp950", "gb18030", "cp1252")


def mutated(random: Random, data: bytes) -> bytes:
    """One to three small changes, and now and then a long run of one token."""
    for _ in range(random.choice((1, 1, 2, 3))):
        data = random.choice(_CHANGES)(random, data)
    return _repeated(random, data) if random.random() < LONG_SHARE else data


def _place(random: Random, data: bytes) -> int:
    return random.randint(0, len(data))


def _piece(random: Random, data: bytes, longest: int) -> bytes:
    start = _place(random, data)
    return data[start : start + random.randint(1, longest)]


def _put(random: Random, data: bytes, piece: bytes, over: int = 0) -> bytes:
    at = _place(random, data)
    return data[:at] + piece + data[at + over :]


def _spliced(random: Random, data: bytes) -> bytes:
    return _put(random, data, _piece(random, data, 80), random.choice((0, 10)))


def _cut(random: Random, data: bytes) -> bytes:
    return _put(random, data, b"", random.choice((1, 5, 20, len(data))))


def _flipped(random: Random, data: bytes) -> bytes:
    at = _place(random, data)
    flipped = bytes(byte ^ (1 << random.randrange(8)) for byte in data[at : at + 1])
    return data[:at] + flipped + data[at + 1 :]


def _with_token(random: Random, data: bytes) -> bytes:
    return _put(random, data, random.choice(_TOKENS))


def _with_odd_value(random: Random, data: bytes) -> bytes:
    start, end = random.choice([found.span() for found in _VALUE.finditer(data)] or [(0, 0)])
    return data[:start] + random.choice(_ODD_VALUES) + data[end:]


def _encoded(random: Random, data: bytes) -> bytes:
    text = data.decode(errors="replace").replace("\n", random.choice(("\n", "\r\n", "\r")))
    return text.encode(random.choice(_ENCODINGS), "replace")


def _repeated(random: Random, data: bytes) -> bytes:
    """Spaces get a share of their own, as most patterns have a place for them."""
    token = random.choice((b" ", random.choice(_TOKENS), random.choice(_TOKENS), None))
    token = token or _piece(random, data, 12) or b"\n"
    return _put(random, data, token * (LONG_BYTES // len(token)) + random.choice((b"", b"x")))


_CHANGES = (_spliced, _cut, _flipped, _encoded, *[_with_token, _with_odd_value] * 2)
