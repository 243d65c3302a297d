"""A workspace folder: finding it, keeping paths inside it, and changing its config safely."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from learnkernel.base import files, paths, wording
from learnkernel.base.errors import UserError
from learnkernel.base.notices import passing_over_damage
from learnkernel.study import config, naming
from learnkernel.study.config import Config, Entry


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._editing = False
        self.config = self._load()

    def _load(self) -> Config:
        return Config(files.read_json(self.inside(config.NAME)))

    @contextmanager
    def edit(self) -> Iterator[Config]:
        """The config, read afresh under the lock and saved if the block changes it. It may nest."""
        if self._editing:
            yield self.config
            return
        with files.locked(self.root):
            self.config, self._editing = self._load(), True
            before = json.dumps(self.config.data)
            try:
                yield self.config
            finally:
                self._editing = False
            if json.dumps(self.config.data) != before:
                files.write_json(self.inside(config.NAME), self.config.data)

    def inside(self, relative: str | Path) -> Path:
        """A path that the workspace names. Neither ``..`` nor a link may lead it outside."""
        with suppress(ValueError, RuntimeError):
            path = (self.root / relative).resolve()
            parts = path.relative_to(self.root).parts
            if parts and parts[0].lower() != ".git":
                return path
        raise UserError(
            f"“{relative}” leads outside the workspace {paths.abbreviated(self.root)}. "
            f"Correct that path in {config.NAME}, or replace the link with a copy."
        )

    def relative(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def lesson_path(self, entry: Entry, suffix: str | None = None) -> Path:
        """The lesson's Markdown or, with a suffix, a file beside it."""
        path = self.inside(entry.file)
        return self.inside(path.with_name(path.stem + suffix)) if suffix else path

    def practice(self, num: int) -> Path:
        return self.inside(f"practice/{naming.lesson_id(num)}")

    def work_file(self, num: int, name: str) -> str:
        """A practice file, as messages name it."""
        return f"{self.relative(self.practice(num))}/{name}"

    def commit(self, message: str) -> bool:
        from learnkernel.study import history

        with files.locked(self.root):
            return history.commit(self.root, message)

    def commit_lesson(self, entry: Entry) -> None:
        self.commit(f"[agent] lesson {entry.num}: {entry.title}")

    def commit_learners_work(self) -> bool:
        entry = self.config.current
        return self.commit(f"[user] lesson {entry.num}: work" if entry else "[user] notes")


def damaged(path: Path) -> UserError:
    return UserError(
        f"{paths.abbreviated(path)} is damaged. Restore it from the workspace's git history."
    )


def is_workspace(folder: Path) -> bool:
    return os.path.isfile(folder / config.NAME)  # noqa: PTH113 - Path's raises if it is forbidden.


def enclosing(folder: Path) -> Path | None:
    folder = folder.resolve()
    return next((each for each in (folder, *folder.parents) if is_workspace(each)), None)


def _register_file() -> Path:
    return paths.state_dir() / "workspaces.json"


def _registered() -> list[str]:
    try:
        return [str(each) for each in files.read_own(_register_file()).get("recent", [])]
    except (UserError, OSError, TypeError):
        return []  # It is only a convenience, and grows back with use.


def known() -> list[Path]:
    """Every workspace that was used and is still there, the latest first."""
    return [Path(each) for each in _registered() if is_workspace(Path(each))]


def here_and_known() -> list[Path]:
    """The one that a command would use comes first."""
    return list(dict.fromkeys(filter(None, [locate(), *known()])))


def remember(root: Path, *, as_latest: bool = True) -> None:
    name, names = str(root), _registered()
    if name in (names[:1] if as_latest else names):
        return
    with passing_over_damage(), suppress(OSError), files.locked(_register_file()):
        others = [each for each in _registered() if each != name]
        files.write_own(
            _register_file(), {"recent": [name, *others] if as_latest else [*others, name]}
        )


def locate() -> Path | None:
    """From the current folder upward; failing that, the one last used."""
    with suppress(FileNotFoundError):  # The current folder has been deleted.
        if here := enclosing(Path.cwd()):
            return here
    return next(iter(known()), None)


def find(root: Path | None = None) -> Workspace:
    root = root or locate()
    if root is None or not is_workspace(root):
        raise UserError(
            f"There is no study workspace here. Make one with {wording.command('study init TOPIC')}"
            f", or name one with {wording.command('study use PATH')}."
        )
    workspace = Workspace(root)
    remember(workspace.root)
    return workspace
