"""Imports Anki packages into a workspace, exports them again, and lets Anki judge both ways.

    python benchmarks/interchange.py DECK.apkg ... [--rows 10000]

--rows also times a table of that many words against Anki's own importer.
"""

import argparse
import csv
import os
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.ankis import collection, export_package, import_package, schedules

from learnkernel import commands
from learnkernel.commands.reply import Command
from learnkernel.study import cards, workspace


@contextmanager
def empty_home():
    with TemporaryDirectory() as home:
        for name in [n for n in os.environ if n.startswith("XDG_") or n == "VOCAB_DIR"]:
            del os.environ[name]
        os.environ["HOME"] = os.environ["USERPROFILE"] = home
        os.chdir(home)
        yield Path(home)
        os.chdir(Path(home).parent)


def timed(action, *arguments):
    start = time.perf_counter()
    return action(*arguments), time.perf_counter() - start


def run(tool, verb, **values):
    return commands.run(Command(tool, verb, values)).data


def facts(due, memory, reviews, suspended):
    """Anki keeps a memory state in single precision."""
    return due, memory and tuple(map(np.float32, memory)), reviews, suspended


def in_anki(anki):
    return Counter(facts(e.due, e.memory, e.reviews, e.suspended) for e in schedules(anki))


def in_workspace():
    return Counter(
        facts(
            card.due,
            (memory := card.state.memory) and (memory.stability_days, memory.difficulty),
            card.state.reviews,
            card.status == "suspended",
        )
        for card in cards.open_deck(workspace.find()).cards()
    )


def compare(label, found, expected):
    same = (found & expected).total()
    print(
        f"  {label:<34}{found.total():>6,} cards, {same:,} with Anki's due date, state and reviews"
    )
    return found == expected


def round_trip(path):
    print(path.name)
    agreed = []
    with empty_home() as home, collection() as anki:
        _, ankis_seconds = timed(import_package, anki, path)
        expected = in_anki(anki)
        export_package(anki, home / "current.apkg")
        for label, file in (("imported", path), ("as Anki saves it today", home / "current.apkg")):
            run("study", "init", topic=label, template="plain", yes=True)
            result, seconds = timed(lambda file=file: run("study", "import", file=str(file)))
            agreed.append(compare(label, in_workspace(), expected))
            print(f"    {result['reviews']:,} reviews; {seconds:.1f} s, Anki {ankis_seconds:.1f} s")
        run("study", "export", file=str(home / "ours.apkg"))
        with collection() as other:
            import_package(other, home / "ours.apkg")
            agreed.append(compare("exported, and opened in Anki", in_anki(other), expected))
    return all(agreed)


def table_speed(rows):
    from anki.collection import ImportCsvRequest

    with empty_home() as home, collection() as anki:
        path = str(home / "words.csv")
        with Path(path).open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows((f"word{n}", f"meaning, number {n}") for n in range(rows))
        request = ImportCsvRequest(path=path, metadata=anki.get_csv_metadata(path, None))
        _, theirs = timed(anki.import_csv, request)
        result, ours = timed(lambda: run("vocab", "import", file=path))
        print(f"{result['added']:,} rows: {ours:.1f} s, Anki {theirs:.1f} s ({ours / theirs:.0f}×)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", type=lambda name: Path(name).resolve())
    parser.add_argument("--rows", type=int)
    options = parser.parse_args()
    agreed = [round_trip(path) for path in options.packages]
    if options.rows:
        table_speed(options.rows)
    return int(not all(agreed))


if __name__ == "__main__":
    sys.exit(main())
