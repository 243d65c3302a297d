"""Today's plan, and its steps one after another."""

from pathlib import Path

from learnkernel import commands
from learnkernel.base import wording
from learnkernel.base.errors import UserError, describe
from learnkernel.base.notices import passing_over_damage
from learnkernel.commands.reply import (
    Action,
    Actions,
    Block,
    Choice,
    Command,
    Field,
    Form,
    QuestionError,
    Reply,
    Text,
)
from learnkernel.commands.today import offers
from learnkernel.study.workspace import Workspace
from learnkernel.today import agenda, planning
from learnkernel.today.gathering import Gathered, gather
from learnkernel.today.planning import Step

_ENERGIES = (
    Choice("full", "Full battery", "cards, a lesson and some writing"),
    Choice("half", "Half", "cards, and what is open"),
    Choice("fumes", "Fumes", "a few cards"),
)
_REVIEW_MINUTES = 10


def _welcome(found: Gathered) -> list[Block]:
    """After time away: the way back, and never the size of the pile."""
    if found.catch_up is None:
        return []
    pace = found.catch_up
    days = wording.counted(pace.days, "day")
    return [
        Text(
            "Welcome back. A few calm minutes are enough for today, on the cards most at risk. "
            f"About {pace.reviews_per_day:,} a day will catch up within {days}, "
            "and new cards wait until then."
        )
    ]


def _planned(energy: str | None, minutes: int | None) -> tuple[list[Step], list[Block]]:
    found = gather()
    if energy is None and minutes is None:
        fields = [
            Field(
                "energy", "How is your battery?", "half" if found.catch_up else "full", _ENERGIES
            ),
            Field("minutes", "Minutes, if you want a limit", optional=True),
        ]
        raise QuestionError(
            "How is your battery? Add --energy full, half or fumes, and --minutes N if you like.",
            [
                Text("Today", "title"),
                *_welcome(found),
                Form(Command("today", "start"), fields, "Start"),
            ],
        )
    steps = planning.plan(
        found.piles, found.lessons, energy or "full", minutes, away=bool(found.catch_up)
    )
    agenda.keep(steps)
    return steps, _welcome(found)


def _data(steps: list[Step]) -> dict[str, object]:
    return {
        "steps": [
            {"tool": each.tool, "title": each.title, "minutes": each.minutes} for each in steps
        ]
    }


def _nothing() -> Reply:
    return Reply(
        _data([]), [Text("Nothing is due, so rest. Everything will be here when you come back.")]
    )


def plan(energy: str | None = None, minutes: int | None = None) -> Reply:
    steps, welcome = _planned(energy, minutes)
    if not steps:
        return _nothing()
    total = wording.counted(sum(each.minutes for each in steps), "minute")
    lines = (f"{n}. {each.title} · {each.minutes} min" for n, each in enumerate(steps, 1))
    begin = Action("Start", Command("today", "step", {"number": 1}), primary=True)
    return Reply(
        _data(steps),
        [
            Text(f"Today: about {total}", "title"),
            *welcome,
            Text("\n".join(lines)),
            Actions([begin]),
        ],
    )


def start(energy: str | None = None, minutes: int | None = None) -> Reply:
    return step(1) if _planned(energy, minutes)[0] else _nothing()


def review() -> Reply:
    steps = planning.reviews(gather().piles, _REVIEW_MINUTES, None)
    agenda.keep(steps)
    return step(1) if steps else _nothing()


def step(number: int) -> Reply:
    steps = agenda.steps()
    if steps is None:
        raise UserError(
            f"Nothing is planned for today yet. Plan it with {wording.command('today')}."
        )
    if number > len(steps):
        closing: list[Block] = [Text("That is today's session. Well done.", "good")]
        with passing_over_damage():
            closing += offers.after_session()
        return Reply({**_data(steps), "step": None}, closing)
    label = f"Next: {steps[number].title}" if number < len(steps) else "Finish"
    onward = Action(label, Command("today", "step", {"number": number + 1}))
    now = steps[number - 1]
    frame = Actions(
        [onward], f"Step {number} of {len(steps)}: {now.title}, about {now.minutes} min", "frame"
    )
    try:
        blocks = _doing(now)
    except QuestionError as question:
        blocks = list(question.blocks)
    except (UserError, OSError) as error:  # One step that cannot be taken must not end the session.
        blocks = [Text(describe(error), "warn")]
    return Reply(
        {**_data(steps), "step": number},
        [*blocks, frame] if wording.in_shell() else [frame, *blocks],
    )


def _doing(now: Step) -> list[Block]:
    if now.tool == "vocab":
        from learnkernel.commands.vocab.reviewing import review_of

        return [review_of(now.cards)]
    if now.workspace and now.lesson is None:
        from learnkernel.commands.study.reviewing import card_review

        return [card_review(Workspace(Path(now.workspace)), len(now.cards), only=now.cards)]
    command = Command("articulate", "")
    if now.workspace:
        command = Command("study", "next", {"num": now.lesson, "root": Path(now.workspace)})
    return list(commands.run(command).blocks)
