"""A practice folder: the learner's files. Nothing here replaces their work unasked."""

import os
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Literal

from learnkernel.base import files
from learnkernel.base.errors import UserError
from learnkernel.study import history
from learnkernel.study.config import Entry
from learnkernel.study.record import digest, editing
from learnkernel.study.workspace import Workspace

LARGEST_FILE_BYTES = 20_000_000
EMPTY_CELL = "…"  # IPython refuses a cell magic with nothing under it.
_GENERATED = {name.rstrip("/") for name in history.IGNORED} | {".git", ".venv"}

# What came of running a work cell. The file is kept where it alone has changed.
Saving = Literal["saved", "same", "kept"]


class EditedElsewhereError(UserError):
    """Both the cell and its file have changed since the cell was last run."""

    def __init__(self, name: str, on_disk: str) -> None:
        super().__init__(
            f"{name} was edited outside this cell, so it was left as it is. Copy those edits "
            "into the cell if you want them, then add --force to replace the file."
        )
        self.on_disk = on_disk


def file_in(folder: Path, name: str) -> Path:
    stated = PureWindowsPath(name)  # The stricter reading: both slashes, and drives.
    parts = {part.lower() for part in stated.parts}
    is_plain = parts and not stated.anchor and not {"..", ".git"} & parts
    if not is_plain or "\0" in name or not (folder / name).resolve().is_relative_to(folder):
        raise UserError(f"“{name}” is not inside the practice folder. Give a name such as work.py.")
    return folder / name


def read_all(folder: Path) -> dict[str, bytes]:
    found = {}
    for inner, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - _GENERATED)
        for path in (Path(inner, name) for name in sorted(names)):
            if (
                path.is_file()
                and not path.is_symlink()
                and path.stat().st_size < LARGEST_FILE_BYTES
            ):
                found[path.relative_to(folder).as_posix()] = path.read_bytes()
    return found


def text_of(folder: Path, name: str) -> str | None:
    path = file_in(folder, name)
    return files.read_text(path) if path.is_file() else None


def supply(folder: Path, wanted: Mapping[str, str | bytes]) -> None:
    """Write the files that are not there yet."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in wanted.items():
        if not (path := file_in(folder, name)).exists():
            files.write_atomic(path, content)


def earlier_steps(workspace: Workspace, num: int, names: list[str]) -> dict[str, bytes]:
    """Each named file as the latest completed lesson before this one left it."""
    found = {}
    for entry in workspace.config.with_status("completed"):
        for name in names if entry.num < num else ():
            if (path := file_in(workspace.practice(entry.num), name)).is_file():
                found[name] = path.read_bytes()
    return found


def save_cell(workspace: Workspace, entry: Entry, name: str, body: str, *, force: bool) -> Saving:
    folder = workspace.practice(entry.num)
    name = file_in(folder, name).relative_to(folder).as_posix()
    body = "" if body.strip() == EMPTY_CELL else body.rstrip() + "\n"
    with editing(workspace, entry) as record:
        on_disk, last = text_of(folder, name), record.saved.get(name)
        is_same = on_disk is not None and digest(on_disk) == digest(body)
        if on_disk and on_disk.strip() and not is_same:
            is_edited_elsewhere = digest(on_disk) != last
            if is_edited_elsewhere and not force:
                if digest(body) == last:
                    return "kept"
                raise EditedElsewhereError(name, on_disk)
            # A notebook that was never saved has the starter in its cell again.
            if is_edited_elsewhere or digest(body) == digest(record.task.starter):
                _keep_copy(workspace, folder, name, on_disk)
        if not is_same:
            files.write_atomic(file_in(folder, name), body)
            record.touch()
        record.saved[name] = digest(body)
    return "same" if is_same else "saved"


def _keep_copy(workspace: Workspace, folder: Path, name: str, text: str) -> None:
    if not workspace.commit_learners_work():
        files.write_atomic(file_in(folder, f"{name}.{digest(text)[:6]}.bak"), text)
