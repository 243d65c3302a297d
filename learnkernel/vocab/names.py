"""A word's identity, and the name of its file."""

import os
import re
import unicodedata

from learnkernel.base.errors import UserError

LONGEST_WORD = 200
_LONGEST_STEM_BYTES = 120
# `_` stands for a space and `%` starts an escape, so both are escaped: two words never collide.
_UNPORTABLE = re.compile(r'[<>:"/\\|?*%_~\x00-\x1f\x7f]|^\.|\.$')
_CONTROL_OR_BROKEN = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


def tidied(word: str) -> str:
    """A word as it is stored: on one line, with single spaces."""
    tidy = " ".join(unicodedata.normalize("NFC", word).split())
    if not tidy or len(tidy) > LONGEST_WORD:
        raise UserError(f"A word or phrase has 1 to {LONGEST_WORD} characters. Give one that fits.")
    if _CONTROL_OR_BROKEN.search(tidy):
        raise UserError("That word holds a control character or a broken one. Type it again.")
    return tidy


def word_id(word: str) -> str:
    return " ".join(unicodedata.normalize("NFC", word).lower().replace("’", "'").split())


def file_stem(card_id: str) -> str:
    stem = _UNPORTABLE.sub(lambda match: f"%{ord(match[0]):02X}", card_id).replace(" ", "_")
    if _WINDOWS_DEVICE.match(stem):
        stem = f"%{ord(stem[0]):02X}{stem[1:]}"
    encoded = stem.encode(errors="replace")
    if len(encoded) > _LONGEST_STEM_BYTES:
        import hashlib

        start = encoded[: _LONGEST_STEM_BYTES - 20].decode(errors="ignore")
        stem = f"{start}%%{hashlib.sha256(encoded).hexdigest()[:16]}"
    # The same bytes on disk in every locale, one that knows only ASCII included.
    return os.fsdecode(stem.encode(errors="replace"))
