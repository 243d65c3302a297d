"""Merges a backup in, and overwrites nothing. The zip may be someone else's."""

import errno
import json
import os
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from learnkernel import vocab
from learnkernel.base import files, paths, progress
from learnkernel.base.errors import UserError
from learnkernel.base.notices import notify
from learnkernel.interchange import archive
from learnkernel.study import config, naming, workspace
from learnkernel.study.cards.store import LessonStore
from learnkernel.study.record import digest
from learnkernel.upkeep import backup, merging
from learnkernel.vocab import listing
from learnkernel.vocab.cardfile import CardFile

# These start programs or send text away, so a backup from someone else must not switch them on.
_CONSENTS = ("research.", "model.")
# Windows reports a path that is too long as not found.
_BAD_NAME = (errno.EINVAL, errno.ENAMETOOLONG, errno.EILSEQ, errno.ENOENT)


@dataclass
class Restored:
    aside_folder: Path
    added: int = 0
    set_aside: list[str] = field(default_factory=list)  # The backup's copy differs from ours.


def restore(source: Path) -> Restored:
    if not source.is_file():
        raise UserError(f"There is no file {paths.abbreviated(source)}. Give a backup's path.")
    with archive.opened(source) as zipped:
        homes = _manifest(zipped)
        places = backup.places() | {"notebooks": paths.notebooks_dir()}
        entries = {key: _entries(zipped, key) for key in (*places, *homes)}
        result = Restored(paths.notebooks_dir() / f"from-{naming.slug(source.stem, 'backup')}")
        for key, folder in places.items():
            _merge(zipped, entries[key], key, folder, result)
        if entries["vocab"]:
            vocab.open_deck().cards()  # Reading brings each card up to date with the merged logs.
        for key, home in homes.items():
            root = _home_for(home, zipped.read(f"{key}/{config.NAME}"))
            _merge(zipped, entries[key], key, root, result)
            workspace.remember(root.resolve(), as_latest=False)
    return result


def _manifest(zipped: archive.Archive) -> dict[str, str]:
    """Where each workspace was, by its folder in the zip."""
    try:
        stated = json.loads(zipped.read(backup.MANIFEST)) if backup.MANIFEST in zipped.names else {}
        if stated["version"] > backup.FORMAT_VERSION:
            raise UserError(f"{zipped.name} is from a newer learnkernel. Upgrade to restore it.")
        return {str(key): str(home) for key, home in stated["workspaces"].items()}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(
            f"{zipped.name} is not a learnkernel backup. Make one with: learnkernel backup"
        ) from error


def _entries(zipped: archive.Archive, key: str) -> list[tuple[str, Path]]:
    """The files in one folder of the zip: each one's name, and its path inside that folder."""
    entries = [
        (name, Path(name.removeprefix(f"{key}/")))
        for name in sorted(zipped.names)
        if name.startswith(f"{key}/") and not name.endswith("/")
    ]
    for name, relative in entries:
        if relative.anchor:
            raise UserError(
                f"{zipped.name} names a path outside itself ({name[:60]}), so it was refused. "
                "Make the backup again."
            )
    # A workspace's config first, so that a restore which is cut short finds the folder again.
    entries.sort(key=lambda entry: entry[1] != Path(config.NAME))
    return [entry for entry in entries if backup.is_carried(entry[1])]


def _home_for(stated: str, its_config: bytes) -> Path:
    """Where that workspace is here, if it is; else a free folder among the learner's notebooks."""
    name, identity = naming.slug(stated.rpartition("/")[2], "study"), _identity(its_config)

    def is_it(root: Path) -> bool:
        is_workspace = workspace.is_workspace(root)
        return is_workspace and _identity((root / config.NAME).read_bytes()) == identity

    numbered = (paths.notebooks_dir() / (f"{name}-{n}" if n > 1 else name) for n in count(1))
    return next(filter(is_it, workspace.known()), None) or next(
        root for root in numbered if is_it(root) or not os.path.lexists(root)
    )


def _identity(its_config: bytes) -> object:
    try:
        return [json.loads(its_config).get(key) for key in ("topic", "created")]
    except (ValueError, AttributeError):
        return its_config


def _merge(
    zipped: archive.Archive,
    entries: list[tuple[str, Path]],
    key: str,
    folder: Path,
    result: Restored,
) -> None:
    with files.locked(folder):
        destination = _Destination(key, folder, result)
        for name, relative in progress.tracked(f"Restoring {folder.name}", entries):
            try:
                destination.take(relative, zipped.read(name))
            except OSError as error:
                if error.errno not in _BAD_NAME:
                    raise
                notify(f"{name} is still only in the zip, as this system refuses its name.")
        if (folder / ".git/HEAD").is_file():  # Git needs this folder even when it is empty.
            (folder / ".git/refs").mkdir(exist_ok=True)


class _Destination:
    """One folder of the learner's. Use it under that folder's lock."""

    def __init__(self, key: str, folder: Path, result: Restored) -> None:
        self._folder, self._result, self._is_settings = folder, result, key == "settings"
        self._words = listing.Listing(folder).everything() if key == "vocab" else {}
        self._has_history = (folder / ".git").exists()
        # The trainer's files only make sense together: all of them come in, or none.
        self._is_closed = key == "articulate" and any(folder.glob("*.json"))

    def take(self, relative: Path, theirs: bytes) -> None:
        if self._has_history and backup.inside_git(relative) is not None:
            return
        path = self._path_for(relative, theirs)
        ours = path.read_bytes() if path.is_file() else None
        if self._is_settings and _may_be_settings(relative) and theirs != ours:
            theirs = _without_consents(theirs)
        if ours is not None and _is_within(theirs, ours, path):
            return
        if ours is not None and path.parent.name in merging.LOG_FOLDERS:
            self._result.added += _create(_beside(path, theirs), theirs)  # Readers take the union.
        elif ours is not None and relative == Path(".fsrs/cards.json"):
            LessonStore(workspace.Workspace(self._folder)).take_in(theirs)
        elif self._is_closed or os.path.lexists(path):
            self._set_aside(relative, theirs)
        else:
            self._result.added += _create(path, theirs)

    def _path_for(self, relative: Path, content: bytes) -> Path:
        """Here, a word's card may have another name, or be on another shelf."""
        is_card = self._words and relative.suffix == ".md"
        filed = self._words.get(merging.word_in(content) or "") if is_card else None
        return filed.path(self._folder) if filed else self._folder / relative

    def _set_aside(self, relative: Path, content: bytes) -> None:
        path = self._result.aside_folder / self._folder.name.lstrip(".") / relative
        if path.is_file() and path.read_bytes() != content:  # From another backup of this name.
            path = _beside(path, content)
        _create(path, content)
        self._result.set_aside.append(f"{self._folder.name}/{relative.as_posix()}")


def _beside(path: Path, content: bytes) -> Path:
    return path.with_stem(f"{path.stem}-{digest(content)[:8]}")


def _create(path: Path, content: bytes) -> bool:
    is_new = not os.path.lexists(path)
    if is_new:
        files.write_atomic(path, content)
    return is_new


def _is_within(theirs: bytes, ours: bytes, path: Path) -> bool:
    """Whether ours says all that theirs does. A word's schedule comes from the logs."""
    if path.suffix == ".jsonl":
        return ours.startswith(theirs)
    if path.suffix == ".md" and merging.word_in(theirs) and merging.word_in(ours):
        return CardFile.parse(theirs).body.strip() in CardFile.parse(ours).body
    return theirs == ours


def _may_be_settings(relative: Path) -> bool:
    """Some disks ignore case, and Windows ignores dots and spaces at the end of a name."""
    return relative.name.lower().startswith("settings.json")


def _without_consents(content: bytes) -> bytes:
    try:
        stored = json.loads(content)
        kept = {key: value for key, value in stored.items() if not key.startswith(_CONSENTS)}
    except (ValueError, AttributeError):
        return b"{}\n"
    return content if kept == stored else json.dumps(kept, indent=2).encode()
