"""What is said about a rewrite: one specific line, and a hint that follows from what went wrong."""

from learnkernel.articulate.tasks import Rewrite
from learnkernel.prose import detectors, words
from learnkernel.prose.checks import quoted
from learnkernel.prose.rules import Pack
from learnkernel.prose.scoring import STRONG_FROM, Score

RUN_ON = "a sentence that runs on"  # The name of its rule in the English pack.
_QUIBBLE_BELOW = 0.8

_PRAISE = {
    "trim": (
        "{before} down to {after}, and nobody will send a search party.",
        "You cut {cut} of {before}, and the point is still standing.",
        "Same news in {after}, where it took {before}.",
    ),
    "punch": (
        "{new} lands. The old sentence only pointed.",
        "With {new}, I can see it happen.",
        "{new} does the work that the padding was claiming.",
    ),
    "snipe": (
        "{caught}: down, and no bystanders hurt.",
        "Clean shooting. {caught} never saw it coming.",
        "It stands up straighter without {caught}.",
    ),
    "flip": (
        "Same message in {to} clothes, and {new} fits.",
        "{new} sets the tone. That reads as {to}.",
    ),
}
_TROUBLE = {
    "effort": "Nice try, but {note}.",
    "key words": "Part of the message fell out. Key words: {note}.",
    "subject": "That seems to be about something else: {note}.",
    "both halves": "That's an amputation: {note}.",
    "negation": "Careful: {note}.",
    "numbers": "The figures have to survive, and {note}.",
    "opposites": "That says the opposite: {note}.",
    "additions": "That's a different story: {note}.",
    "word order": "I got lost: {note}.",
    "small words": "That's a telegram: {note}.",
    "whole sentence": "Not a whole sentence yet: {note}.",
    "real words": "I stumbled: {note}.",
    "length": "It holds together, but there is more to lose: {note}.",
    "weak words": "Better, but {note}.",
    "new weak words": "One step forward, but {note}.",
    "problems": "{note}. Something is still hiding in there.",
    "on target": "Close, but {note}.",
    "verb": "It needs an engine: {note}.",
    "shift": "Same outfit, new socks: it is {note}.",
    "arrival": "On the way, but {note}.",
    "consistency": "Nearly, but {note}.",
}
_DESCRIPTIONS = {
    "utility_words": "a word of praise or size that could describe anything",
    "hedging": "a hedge",
    "flat_structure": "a construction that takes the long way round",
    "vague_nouns": "a noun or an amount that names nothing",
    "weak_verbs": "a verb that is coasting",
    "filler_words": "some filler",
}
_REPAIRS = {
    "key words": "Keep the nouns that carry the news, and work on what lies between them.",
    "both halves": "Shorten both halves instead of dropping one.",
    "negation": "Keep each “not” with the claim that it belongs to.",
    "numbers": "Leave the numbers as they are.",
    "small words": "Cut whole phrases, and keep the small words that hold the rest together.",
    "word order": "Read it aloud before you send it.",
}


def to_rewrite(task: Rewrite, answer: str, score: Score, turn: int = 0) -> str:
    """`turn` varies the wording from one mission to the next."""
    flaw = score.flaw
    if flaw is not None and score.total < STRONG_FROM:
        return _TROUBLE.get(flaw.name, "Not there yet: {note}.").format(note=flaw.note)
    before, after = words.count(task.text), words.count(answer)
    old = set(words.lowered(task.text))
    pieces = words.fresh(answer, old)
    lines = _PRAISE[task.kind]
    if task.kind != "trim" and not (score.caught if task.kind == "snipe" else pieces):
        lines = ("Cleaner, and nothing broke on the way.",)
    praise = lines[turn % len(lines)].format(
        before=before,
        after=after,
        cut=before - after,
        new=quoted(sorted(pieces, key=len, reverse=True), 1),
        caught=quoted(score.caught, 2).replace(", “", " and “"),
        to=task.to or "the other",
    )
    if task.kind == "trim" and after >= before:
        praise = "Lighter words, and the point is still standing."
    return praise + (f" One quibble: {flaw.note}." if flaw and flaw.share < _QUIBBLE_BELOW else "")


def hint(task: Rewrite, score: Score, pack: Pack) -> str:
    """For the learner's own sentence, which has no hint written for it."""
    if score.flaw is not None and score.flaw.name in _REPAIRS:
        return _REPAIRS[score.flaw.name]
    problems = detectors.problems(task.text, pack)
    left = [found for found in problems if found.within(task.text) in score.missed]
    if task.kind == "flip" or not problems:
        return task.hint
    if not left:
        return "The listed weak spots are gone. Now say the rest as you would aloud, in one breath."
    found = left[0]
    if found.rule.word == RUN_ON:
        return "It runs to thirty words or more. Split it, or cut it down."
    if task.kind != "snipe":
        return f"Look at “{found.within(task.text)}”. {found.rule.hint}"
    where = ("the start", "the middle", "the end")[3 * found.start // len(task.text)]
    return f"Near {where} there is {_DESCRIPTIONS[found.rule.category]}."
