"""Turns a question into search terms, bridging Chinese and English through the dictionary."""

import re
import unicodedata
from itertools import pairwise

from learnkernel.sources.words import HAN_RUN, pairs_in

_MOST_TERMS = 40
_LONGEST_CHINESE_WORD = 5
_ASKING = frozenset(
    re.findall(
        r"\w+",
        "a an the and or of to in on at by for with from into about as is are was were be been "
        "am do does did can could should would will may might must have has had i me my we our you "
        "your it its this that these those there what when where which who whom whose why how "
        "not no t s don doesn isn if so than then get go please explain tell mean means meaning "
        "happen happens between difference way ways",
    )
)
_ASKING_CHINESE = re.compile(
    "[為为]什[麼么]|什[麼么]|怎[麼么][辦办樣样]?|如何|哪[些裡里個个]|請問|请问|是否|可以|[應应][該该]"
    "|意思|不同|[差區区][別别]|一[個个]|[的嗎吗呢了是我]|(?<!所)有|[和與与](?=..)"
)

# Phrases that stand for one word of the question, each with how far it is trusted.
Term = dict[str, float]


def indexed(text: str) -> str:
    """Letters and digits only, so never FTS5 syntax; Chinese as overlapping pairs."""
    text = re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", text).casefold())
    return HAN_RUN.sub(lambda run: f" {' '.join(pairs_in(run[0]))} ", text).strip()


def query_terms(question: str, *, into_chinese: bool) -> list[Term]:
    question = unicodedata.normalize("NFKC", question[:2000]).casefold()
    words = indexed(HAN_RUN.sub(" ", question)).split()
    runs = HAN_RUN.findall(_ASKING_CHINESE.sub(" ", question)) or HAN_RUN.findall(question)
    telling = [word for word in words if word not in _ASKING] or ([] if runs else words)
    terms: list[Term] = [
        {word: 1.0} | (_in_chinese(word) if into_chinese and not runs else {})
        for word in list(dict.fromkeys(telling))[:_MOST_TERMS]
    ]
    terms += [{f"{a} {b}": 0.5} for a, b in pairwise(words) if a in telling and b in telling]
    for run in runs[:_MOST_TERMS]:
        terms += [{pair: 1.0} for pair in pairs_in(run)]
        if not into_chinese:
            terms += _in_english(run[:_MOST_TERMS])
    return terms[: 3 * _MOST_TERMS]


def _in_english(run: str) -> list[Term]:
    """Cuts the run at the longest words that the dictionary knows."""
    from learnkernel.dictionary import english_for

    terms: list[Term] = []
    while run:
        for length in range(min(len(run), _LONGEST_CHINESE_WORD), 0, -1):
            if entries := english_for(run[:length], 6):
                trust = 1.0 if length > 1 else 0.4
                words = [indexed(entry.word) for entry in entries]
                words = [word for word in words if word and word not in _ASKING]
                if words:
                    terms.append({word: trust * 0.9**rank for rank, word in enumerate(words)})
                break
        run = run[length:]
    return terms


def _in_chinese(word: str) -> Term:
    from learnkernel.dictionary import lookup

    entry = lookup(word)
    glosses = [entry.zh_tw, *(sense.zh_tw for sense in entry.senses)] if entry else []
    runs = HAN_RUN.findall(" ".join(filter(None, glosses)))
    return {indexed(run.removesuffix("的")): 0.9 for run in runs[:6] if len(run) > 1}
