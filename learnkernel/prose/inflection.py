"""Puts a word into the form that a sentence needs, and picks a or an."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Inflector:
    """For a language whose words keep one form."""

    irregular: Mapping[str, str] = field(default_factory=dict)
    doubling: frozenset[str] = frozenset()  # Longer verbs that double their last letter.

    def forms(self, phrase: str, part_of_speech: str) -> dict[str, str]:
        return {"base": phrase}


class Bulgarian(Inflector):
    """Adjectives agree. `irregular` gives the feminine and the plural."""

    def forms(self, phrase: str, part_of_speech: str) -> dict[str, str]:
        if part_of_speech != "adjective":
            return {"base": phrase}
        stem = re.sub(r"е(н)$|ъ([крл])$", r"\1\2", phrase).removesuffix("и")
        feminine, plural = self.irregular.get(phrase, "").split() or (f"{stem}а", f"{stem}и")
        neuter = feminine[:-1] + "о"
        return {
            "base": phrase,
            "feminine": feminine,
            "neuter": neuter,
            "plural": plural,
            "the subject": plural + "ят",
            "the object": plural + "я",
            "the feminine": feminine + "та",
            "the neuter": neuter + "то",
            "the plural": plural + "те",
        }


class English(Inflector):
    """`irregular` gives a verb's past tense and participle."""

    def forms(self, phrase: str, part_of_speech: str) -> dict[str, str]:
        """Each form by name. A verb phrase changes its first word, a noun phrase its last."""
        if part_of_speech == "noun":
            return {"base": phrase, "plural": re.sub(r"sises$", "ses", _with_s(phrase))}
        if part_of_speech != "verb":
            return {"base": phrase}
        verb, space, rest = phrase.partition(" ")
        doubles = verb in self.doubling or re.fullmatch(r"[^aeiou]+[aeiou][^aeiouwxy]", verb)
        stem = verb + verb[-1] if doubles else verb
        regular = re.sub(r"(?<=[^aeiou])y$", "i", stem).removesuffix("e") + "ed"
        past, participle = self.irregular.get(verb, f"{regular} {regular}").split()
        forms = {
            "base": verb,
            "third": verb + "es" if verb.endswith("o") else _with_s(verb),
            "past": past,
            "participle": participle,
            "ing": re.sub(r"(?<=[^eoy])e$", "", re.sub(r"ie$", "y", stem)) + "ing",
        }
        return {form: word + space + rest for form, word in forms.items()}


INFLECTORS: dict[str, type[Inflector]] = {"english": English, "bulgarian": Bulgarian}


def _with_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def article_for(word: str) -> str:
    sounds_like_a_vowel = re.match(
        r"hour|hono|honest|heir|8|1[18]\b|(?!uni(?![mn]|de)|u[bst][aeiou]|unan|eu|once|one\b)[aeiou]",
        word.lower(),
    )
    return "an" if sounds_like_a_vowel else "a"


def replaced(text: str, start: int, end: int, new: str) -> tuple[str, tuple[int, int]]:
    """The text with a span replaced or cut, its capital and article mended; and the new span."""
    before, after = text[:start], text[end:]
    if not new:
        if after.startswith((",", "，")):
            after = after[1:]
            before = re.sub(r", $", " ", before)
        after = after.lstrip()
        if not after[:1].isalnum() and not after.startswith(("[", "(", '"', "“")):
            before = before.rstrip(", ")
    rest = new + after
    if text[start].isupper() and not re.search(r"[\w,] $", before):
        rest = rest[:1].upper() + rest[1:]
    if (article := re.search(r"\b([Aa])n? $", before)) is not None:
        before = f"{before[: article.start()]}{article[1]}{article_for(rest)[1:]} "
    return before + rest, (len(before), len(before) + len(new))
