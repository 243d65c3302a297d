"""Where things live. Everything derives from the home directory, ``XDG_*`` and ``VOCAB_DIR``."""

import os
import zlib
from functools import lru_cache
from pathlib import Path


def _xdg(variable: str, usual: str) -> Path:
    """The XDG layout on every system, so that setting HOME isolates a run on all of them."""
    return _under(os.environ.get(variable, ""), usual, os.path.expanduser("~"))  # noqa: PTH111


@lru_cache(16)
def _under(chosen: str, usual: str, home: str) -> Path:
    return Path(chosen if os.path.isabs(chosen) else Path(home, usual), "learnkernel")  # noqa: PTH117


def config_dir() -> Path:
    return _xdg("XDG_CONFIG_HOME", ".config")


def state_dir() -> Path:
    return _xdg("XDG_STATE_HOME", ".local/state")


def cache_dir() -> Path:
    """Indexes and locks: outside folders that people sync, and safe to delete."""
    return _xdg("XDG_CACHE_HOME", ".cache")


def cache_file(owner: Path, suffix: str) -> Path:
    """The cache file that belongs to a data file or folder."""
    surroundings = map(os.environ.get, ("HOME", "USERPROFILE", "XDG_CACHE_HOME"))
    return _cache_file(owner.absolute(), suffix, *surroundings)


@lru_cache(64)  # Every grade asks, for its lock.
def _cache_file(owner: Path, suffix: str, *_surroundings: str | None) -> Path:
    # Two checksums, as loading hashlib would add a sixth to the memory that a review takes.
    name = os.fsencode(os.path.realpath(owner))
    return cache_dir() / f"{zlib.crc32(name):08x}{zlib.crc32(name[::-1]):08x}{suffix}"


def typed(text: str | Path) -> Path:
    """A path as a learner gave it. `Path.expanduser` would raise for ``~notes.md``."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def notebooks_dir() -> Path:
    """Where JupyterLab opens, unless it is given a folder."""
    return Path.home() / "learnkernel"


def deck_dir() -> Path:
    chosen = os.environ.get("VOCAB_DIR")
    return typed(chosen).absolute() if chosen else Path.home() / ".skadi" / "vocab"


def abbreviated(path: Path) -> str:
    """A path as a learner would type it, with ``~`` for the home directory."""
    if path.is_relative_to(Path.home()):
        return str("~" / path.relative_to(Path.home()))
    return str(path)
