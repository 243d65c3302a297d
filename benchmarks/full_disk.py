"""Does each of durability.py's actions on a real file system with less and less room left.

    python benchmarks/full_disk.py

The home is a small tmpfs, mounted where only this process sees it, so it needs Linux's `unshare`.
An action must be acknowledged and survive, or be refused in a line that names the disk. Once there
is room again, the doctor must find nothing wrong and the same kind of action must work.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import durability

from learnkernel.base import notices
from learnkernel.base.errors import describe

DISK, PAGE_BYTES = "48m", 4096
FREE_PAGES = [*range(16), *range(16, 80, 4)]


@contextmanager
def with_room(home: Path, pages: int) -> Iterator[None]:
    disk, filler = os.statvfs(home), home / "filler"
    filler.write_bytes(bytes(disk.f_bavail * disk.f_frsize - pages * PAGE_BYTES))
    try:
        yield
    finally:
        filler.unlink()


def attempt(home: Path, name: str, pages: int, luck: random.Random) -> tuple[str, list[str]]:
    """How it ended, and what is wrong afterwards."""
    activity, acknowledged, refusal = durability.ACTIVITIES[name][0], [], ""
    with with_room(home, pages), notices.collecting():
        try:
            acknowledged.append(next(activity(luck)))
        except Exception as error:
            refusal = describe(error)
    faults = durability.faults(name, acknowledged)
    faults += durability.faults(name, [next(activity(luck))])
    if refusal and "disk space" not in refusal:
        faults.append(f"refused with: {refusal}")
    return "refused" if refusal else "stored", faults


def main(home: Path) -> int:
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK}", "none", home], check=True)
    durability.set_up(home)
    luck, endings, failures = random.Random(1), Counter[str](), 0
    for pages in FREE_PAGES:
        for name in durability.ACTIVITIES:
            ending, faults = attempt(home, name, pages, luck)
            endings[ending] += 1
            failures += len(faults)
            for fault in faults:
                print(f"{name}, with {pages} pages free: {fault}")
    print(f"{endings.total()} actions, {failures} faults: {dict(endings)}")
    return 1 if failures else 0


if __name__ == "__main__":
    if sys.argv[1:2] == ["--mount-on"]:
        sys.exit(main(Path(sys.argv[2])))
    with tempfile.TemporaryDirectory() as folder:
        apart = ["unshare", "--map-root-user", "--mount", sys.executable, __file__]
        sys.exit(subprocess.call([*apart, "--mount-on", folder]))
