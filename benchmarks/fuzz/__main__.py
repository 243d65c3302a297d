"""Gives spoiled cards, lessons, logs, magic lines and imports to the commands that read them.

    python benchmarks/fuzz [TARGET ...] [--cases 500] [--seed 1] [--first 0]

A case fails if it raises anything but a UserError, or outlasts the watchdog. Each has a home of its
own and depends only on the seed, the target and its number, so `--first N --cases 1` repeats it.
"""

import argparse
import faulthandler
import os
import shutil
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import time_machine

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

import targets

CPU_SECONDS = 6
WALL_SECONDS = 120
TODAY = datetime(2026, 12, 25, 12, tzinfo=UTC)


class Hang(BaseException):
    """Not an Exception, which the code under test might catch."""


@contextmanager
def watchdog() -> Iterator[None]:
    """A signal stops even a regular expression. What it cannot stop ends the run, with a stack."""

    def stop(*_: object) -> None:
        raise Hang(f"still running after {CPU_SECONDS} s of CPU")

    def set_timer(seconds: float) -> None:
        if hasattr(signal, "setitimer"):  # Not on Windows.
            signal.signal(signal.SIGPROF, stop)
            signal.setitimer(signal.ITIMER_PROF, seconds)

    faulthandler.dump_traceback_later(WALL_SECONDS, exit=True)
    set_timer(CPU_SECONDS)
    try:
        yield
    finally:
        set_timer(0)
        faulthandler.cancel_dump_traceback_later()


@contextmanager
def home() -> Iterator[Path]:
    """With no PATH and no other variable, so that no program, model or real deck is found."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        only = {"HOME": folder, "USERPROFILE": folder, "PATH": folder}
        only["SYSTEMROOT"] = os.environ.get("SYSTEMROOT", "")
        with patch.dict(os.environ, only, clear=True), chdir(folder):
            yield Path(folder)


def attempt(furnished: Path, target: str, random: Random) -> BaseException | None:
    with home() as folder:
        unwanted = shutil.ignore_patterns(".cache", "course")
        shutil.copytree(furnished, folder, ignore=unwanted, dirs_exist_ok=True)
        try:
            with chdir(targets.WORKSPACE), watchdog():
                targets.ALL[target](random)
        except (Exception, Hang) as error:
            return error
    return None


def kind_of(error: BaseException) -> str:
    """The error's type, and the last line of ours that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if "learnkernel" in Path(frame.filename).parts] or frames
    place = Path(ours[-1].filename).as_posix().rpartition("learnkernel/")[2]
    return f"{type(error).__name__} in {place}:{ours[-1].lineno}"


def fuzz(furnished: Path, target: str, seed: int, numbers: range) -> int:
    """Prints the first case of each kind of fault, and returns how many cases failed."""
    faults: Counter[str] = Counter()
    seconds = []
    for number in numbers:
        started = time.process_time()
        error = attempt(furnished, target, Random(f"{seed} {target} {number}"))
        seconds.append(time.process_time() - started)
        if error:
            faults[kind := kind_of(error)] += 1
            if len(numbers) == 1:
                traceback.print_exception(error)
            elif faults[kind] == 1:
                print(f"  {target}, case {number}: {kind}: {str(error)[:80]!a}", flush=True)
    figures = f"{len(numbers):7,}{faults.total():7,}{sum(seconds):8.1f}{max(seconds):10.2f}"
    print(f"{target:13}{figures}", flush=True)
    return faults.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(targets.ALL))
    parser.add_argument("--cases", type=int, default=500, help="for each target")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    given = parser.parse_args()
    if given.cases < 1 or set(given.targets) - set(targets.ALL):
        parser.error(f"give 1 or more cases, and targets among {', '.join(targets.ALL)}")
    numbers = range(given.first, given.first + given.cases)
    with time_machine.travel(TODAY, tick=False), home() as furnished:
        with patch("os.urandom", Random(0).randbytes):  # The ids in the logs.
            targets.furnish()
        print("Target         Cases Faults   CPU s Slowest s")
        chosen = given.targets or targets.ALL
        return int(sum(fuzz(furnished, each, given.seed, numbers) for each in chosen) > 0)


sys.exit(main())
