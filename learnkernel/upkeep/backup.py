"""Everything in one zip. `restoring.py` brings it back."""

import json
import os
import zipfile
from collections.abc import Iterator
from pathlib import Path

from learnkernel.articulate import store as writing
from learnkernel.base import clock, files, paths, progress
from learnkernel.base.errors import UserError
from learnkernel.study import history, workspace

FORMAT_VERSION = 1
MANIFEST = "learnkernel-backup.json"
GENERATED = {name.rstrip("/") for name in history.IGNORED if name.endswith("/")} | {".venv"}
_USUAL_NAME = "learnkernel-backup-{}.zip"
# Of a repository, the history alone: its hooks and settings could run programs.
_GIT_PARTS = ("HEAD", "objects", "refs", "packed-refs", "index")


def places() -> dict[str, Path]:
    """The folders that every home has, by their names in the zip."""
    return {
        "vocab": paths.deck_dir(),
        "articulate": writing.folder(),
        "settings": paths.config_dir(),
        "study": paths.config_dir().with_name("study"),
    }


def usual_name() -> str:
    return _USUAL_NAME.format(f"{clock.now().astimezone():%Y-%m-%d-%H%M%S}")


def usual_folder() -> Path:
    """The current one, but outside any workspace, whose history would take the zip in."""
    root = workspace.enclosing(Path.cwd())
    return root.parent if root and root != Path.home().resolve() else Path.cwd()


def inside_git(relative: Path) -> tuple[str, ...] | None:
    """The parts that follow `.git`, in any spelling that a disk may take for it."""
    for at, part in enumerate(relative.parts):
        if part.lower().rstrip(". ") in (".git", "git~1"):
            return relative.parts[at + 1 :]
    return None


def is_carried(relative: Path) -> bool:
    if (parts := inside_git(relative)) is not None:
        return bool(parts) and parts[0] in _GIT_PARTS
    is_generated = any(part.lower() in GENERATED for part in relative.parts[:-1])
    return not is_generated and not relative.match(_USUAL_NAME.format("*"))


def _files_in(folder: Path) -> Iterator[Path]:
    for inner, folders, found in os.walk(folder):
        folders[:] = sorted(set(folders) - GENERATED)
        for path in (Path(inner, name) for name in sorted(found)):
            if path.is_file() and is_carried(path.relative_to(folder)):
                yield path


def write(target: Path) -> int:
    """Returns how many files went in."""
    if os.path.lexists(target):
        raise UserError(f"{paths.abbreviated(target)} exists already. Give another name.")
    roots = {f"workspaces/{number}": root for number, root in enumerate(workspace.known(), 1)}
    homes = {key: paths.abbreviated(root).replace(os.sep, "/") for key, root in roots.items()}
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with zipfile.ZipFile(draft, "x", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
            zipped.writestr(MANIFEST, json.dumps({"version": FORMAT_VERSION, "workspaces": homes}))
            for key, folder in (places() | roots).items():
                with files.locked(folder):
                    found = [path for path in _files_in(folder) if path != draft]
                    for path in progress.tracked(f"Packing {folder.name}", found):
                        zipped.write(path, f"{key}/{path.relative_to(folder).as_posix()}")
            for path in sorted(paths.notebooks_dir().glob("*.ipynb")):
                zipped.write(path, f"notebooks/{path.name}")
            count = len(zipped.namelist()) - 1
        with draft.open("rb+") as stream:
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    return count
