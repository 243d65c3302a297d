"""Measures how well, and how fast, the books in a folder become lessons.

    python benchmarks/books.py FOLDER [--only quality|sample|lessons|speed] [--seed 0]

Each PDF, EPUB and subfolder is a book. A ``truth.json`` in the folder may give, for each name,
``chapters`` (each a ``title``), ``last_body_page``, and ``questions`` (each a ``q``, with its
``pages``, or for an EPUB its ``hrefs``). A folder's chapters are those that its ``SUMMARY.md``
marks ``{: .chapter}``. Everything runs in a temporary home.
"""

import argparse
import json
import os
import re
import sys
import tempfile
from pathlib import Path

import books_cli
import books_quality


def truth_for(book: Path, truths: dict) -> dict:
    summary = book / "SUMMARY.md"
    if book.name in truths or not summary.is_file():
        return truths.get(book.name, {})
    titles = re.findall(r"\{: \.chapter\} \[(.*?)\]", summary.read_text(encoding="utf-8"))
    return {"chapters": [{"title": title} for title in titles]} if titles else {}


def show(rows: dict[str, str]) -> None:
    for name, value in rows.items():
        print(f"{name:48}{value}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=("quality", "sample", "lessons", "speed"))
    parser.add_argument("--seed", type=int, default=0, help="picks the points and cards to judge")
    arguments = parser.parse_args()
    folder = arguments.folder.absolute()
    books = [x for x in sorted(folder.glob("[!.]*")) if x.suffix in (".pdf", ".epub") or x.is_dir()]
    if not books:
        parser.error(f"{folder} holds no book")
    is_timed = arguments.only in (None, "speed")
    if is_timed and sys.platform == "win32":
        print("Speed is left out: it is measured with getrusage, which Windows lacks.")
        is_timed = False
    truth_file = folder / "truth.json"
    truths = json.loads(truth_file.read_text(encoding="utf-8")) if truth_file.exists() else {}
    with tempfile.TemporaryDirectory() as home:
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        os.environ["HOME"] = os.environ["USERPROFILE"] = home
        for book in books:
            print(f"\n## {book.name}")
            if arguments.only in (None, "quality"):
                show(books_quality.evaluate(book, truth_for(book, truths)))
            if arguments.only in (None, "sample"):
                books_quality.print_sample(book, arguments.seed)
            if arguments.only in (None, "lessons"):
                show(books_cli.lessons(book))
            if is_timed:
                show(books_cli.speed(book))
        if is_timed:
            print("\n## Catalog")
            show(books_cli.catalog(books))


if __name__ == "__main__":
    main()
