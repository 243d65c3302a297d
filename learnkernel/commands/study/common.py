"""What the verbs of ``%study`` share: their workspace, their buttons, and which lesson is meant."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from learnkernel.base import wording
from learnkernel.base.errors import UserError
from learnkernel.commands.reply import Action, Actions, Block, Command, Link, Reply, Text
from learnkernel.study import adapting, session
from learnkernel.study import workspace as workspaces
from learnkernel.study.config import Entry
from learnkernel.study.workspace import Workspace


def in_workspace(handler: Callable[..., Reply]) -> Callable[..., Reply]:
    """Gives a verb its workspace, and adds the one nudge when the session's minutes are up."""

    def run(root: Path | None = None, **values: Any) -> Reply:
        workspace = workspaces.find(root)
        reply = handler(workspace, **values)
        if nudge := session.take_nudge(workspace):
            return Reply(reply.data, [Text(nudge, "warn"), *reply.blocks])
        return reply

    return run


def command(workspace: Workspace, verb: str, **values: object) -> Command:
    """It carries its workspace: by the time it is pressed, another may be the one last used."""
    return Command("study", verb, {**values, "root": workspace.root})


def button(workspace: Workspace, label: str, verb: str, **values: object) -> Action:
    return Action(label, command(workspace, verb, **values))


def row(*actions: Action | None) -> Actions:
    """The first button is the one suggested."""
    given = [action for action in actions if action]
    return Actions([Action(each.label, each.command, at == 0) for at, each in enumerate(given)])


def next_button(workspace: Workspace) -> Action | None:
    config = workspace.config
    if entry := config.open_lesson:
        return button(workspace, f"Open lesson {entry.num}", "next", num=entry.num)
    if entry := config.upcoming:
        return button(workspace, f"Next lesson: {entry.title}", "next", num=entry.num)
    return None


def notebook_link(workspace: Workspace, entry: Entry, *, follow: bool = False) -> Link:
    """A terminal has no use for a notebook, so it gets the Markdown."""
    suffix = None if wording.in_shell() else ".ipynb"
    return Link(entry.label, workspace.lesson_path(entry, suffix), follow)


def meant(workspace: Workspace, num: int | None) -> Entry:
    """The lesson named; else the open one; else the one last worked on."""
    config = workspace.config
    entry = config.lesson_or_open(num) or config.current
    if entry is None:
        raise UserError(f"No lesson is open. Open one with {wording.command('study next')}.")
    return entry


def calibration(workspace: Workspace) -> list[Block]:
    if not adapting.is_time_to_ask(workspace.config):
        return []
    labels = {"easy": "Too easy", "right": "About right", "hard": "Too hard"}
    return [
        Text(f"Is the {workspace.config.level} level too easy, about right, or too hard?"),
        Actions([button(workspace, labels[key], "calibrate", answer=key) for key in labels]),
    ]
