"""The lock that lets two kernels share a folder."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from learnkernel.base import paths
from learnkernel.base.errors import UserError

WAIT_SECONDS = 20
_POLL_SECONDS = 0.01
_this_thread = threading.local()


@contextmanager
def locked(owner: Path) -> Iterator[None]:
    """Hold this machine's lock on a data file or folder. One thread may nest it."""
    held: dict[Path, Path] = vars(_this_thread).setdefault("held", {})
    # The same folder may be held under another name.
    if owner in held or (path := paths.cache_file(owner, ".lock")) in held.values():
        yield
        return
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with _exclusive(path):
            held[owner] = path
            try:
                yield
            finally:
                del held[owner]
    except _BusyError as error:
        raise UserError(
            f"Another kernel is still writing to {paths.abbreviated(owner)}. "
            "Let it finish, or stop it, and try again."
        ) from error


class _BusyError(Exception):
    pass


@contextmanager
def _exclusive(path: Path) -> Iterator[None]:
    """Importing filelock takes longer than finding the first card, so only Windows uses it."""
    if sys.platform == "win32":
        from filelock import FileLock, Timeout

        lock = FileLock(path)
        try:
            lock.acquire(timeout=WAIT_SECONDS)
        except Timeout as error:
            raise _BusyError from error
        try:
            yield
        finally:
            lock.release()
    else:
        import fcntl

        descriptor, waited = os.open(path, os.O_RDWR | os.O_CREAT, 0o600), 0.0
        try:
            while True:
                try:
                    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                except BlockingIOError as error:
                    if (waited := waited + _POLL_SECONDS) > WAIT_SECONDS:
                        raise _BusyError from error
                    time.sleep(_POLL_SECONDS)
            yield
        finally:
            os.close(descriptor)
