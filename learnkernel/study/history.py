"""The workspace's own git repository. Nothing here may stop anyone from studying."""

import os
import subprocess
from pathlib import Path

from learnkernel.base import files, paths
from learnkernel.base.notices import notify

IGNORED = (
    ".ipynb_checkpoints/",
    "__pycache__/",
    ".pytest_cache/",
    "node_modules/",
    "target/",
    ".*.tmp",
)
_SECONDS = 60
_BOOKKEEPING = (":!.study-config.json", ":!.fsrs", ":!*.exercise.json")
# A workspace may come from a stranger, so nothing that its repository configures is run.
_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=false",
    "commit.gpgSign=false",
    "core.safecrlf=false",
    "gc.auto=0",
    "maintenance.auto=false",
    "protocol.allow=never",
    "init.defaultBranch=main",
)
_FALLBACK_IDENTITY = {"user.name": "learnkernel", "user.email": "learnkernel@localhost"}


def commit(root: Path, message: str) -> bool:
    """Commit everything. Returns whether the learner's files are now safe in the history.

    A ``[session]`` commit is made even with no change, and a ``[user]`` one only for a change of
    the learner's own.
    """
    repository = root / ".git"
    if repository.is_file() or repository.is_symlink():  # Its history belongs to another folder.
        return False
    # A mark that stays behind if the commit is killed, interrupted or timed out.
    under_way = paths.cache_file(root, ".committing")
    try:
        if under_way.exists():
            _clear_up(root)
        under_way.parent.mkdir(parents=True, exist_ok=True)
        under_way.touch()
        is_safe = _commit(root, " ".join(message.split()))
        under_way.unlink(missing_ok=True)
        return is_safe
    except FileNotFoundError:  # There is no git.
        under_way.unlink(missing_ok=True)
        return False
    except (OSError, subprocess.SubprocessError) as error:
        if isinstance(error, subprocess.CalledProcessError):
            under_way.unlink(missing_ok=True)  # Git ended by itself, so any lock is not ours.
        said = getattr(error, "stderr", None) or str(error)
        reason = os.fsdecode(said).strip().partition("\n")[0]
        notify(f"Your work is saved, but git could not record it: {reason}")
        return False


def _clear_up(root: Path) -> None:
    """Our last commit was killed. The locks that it left would refuse every later one."""
    repository = root / ".git"
    for lock in (*repository.glob("*.lock"), *repository.glob("refs/heads/*.lock")):
        lock.unlink(missing_ok=True)
    _git(root, [], "init", "--quiet")


def _commit(root: Path, message: str) -> bool:
    repository = root / ".git"
    if not repository.exists():
        _git(root, [], "init", "--quiet")
    if any((repository / name).exists() for name in ("MERGE_HEAD", "rebase-merge", "rebase-apply")):
        return False  # The learner is in the middle of a merge, which is theirs to finish.
    if not os.path.lexists(root / ".gitignore"):
        files.write_atomic(root / ".gitignore", "\n".join(IGNORED) + "\n")
    keys = set(_git(root, [], "config", "--list", "--name-only", "-z").split("\0"))
    settings = [f"{key}={value}" for key, value in _FALLBACK_IDENTITY.items() if key not in keys]
    settings += [f"{key}=" for key in keys if key.startswith("filter.")]
    _git(root, settings, "add", "--all")
    bookkeeping = _BOOKKEEPING if message.startswith("[user]") else ()
    listing = ("diff", "--cached", "--name-only", "--no-ext-diff", "--", ".", *bookkeeping)
    if message.startswith("[session]") or _git(root, settings, *listing):
        _git(root, settings, "commit", "--quiet", "--allow-empty", "--message", message)
    return True


def _git(root: Path, settings: list[str], *arguments: str) -> str:
    own = ("GIT_AUTHOR_", "GIT_COMMITTER_", "GIT_CONFIG_", "GIT_EXEC_PATH")
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith(own)
    }
    # Named outright, so that git never looks upward and finds an enclosing repository.
    environment["GIT_DIR"] = str(root / ".git")
    if arguments[0] != "init":  # There it would write this machine's path into the repository.
        environment["GIT_WORK_TREE"] = str(root)
    options = [part for setting in (*_SETTINGS, *settings) for part in ("-c", setting)]
    finished = subprocess.run(
        ["git", *options, *(os.fsdecode(each.encode(errors="replace")) for each in arguments)],
        cwd=root,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_SECONDS,
        check=True,
    )
    return os.fsdecode(finished.stdout)
