import json

import pytest

from learnkernel.prose import passages

PROSE = "The model gives a good result on the test set after ten rounds."


def read(home, source, name="notes.md"):
    (home / name).write_bytes(source.encode())
    return list(passages.read(home / name))


def notebook(*cells, metadata=None):
    rows = [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]
    return json.dumps({"cells": rows, "metadata": metadata or {}})


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_passage_knows_its_line(home, newline):
    source = f"# Café\n\n- {PROSE.replace(' test ', chr(10) + '  **test** ')}\n"
    source = source.replace("\n", newline)
    (found,) = read(home, "\ufeff" + source)
    assert (found.text, found.place) == (PROSE, "line 3")


def test_only_the_markdown_cells_of_a_notebook_are_read(home):
    (found,) = read(home, notebook(("code", PROSE), ("markdown", PROSE)), "a.ipynb")
    assert (found.text, found.place) == (PROSE, "cell 2")


@pytest.mark.parametrize(
    "source",
    [notebook(("markdown", PROSE), metadata={"learnkernel": {}}), "{", "[]", '{"cells": [1]}'],
)
def test_generated_and_damaged_notebooks_have_no_passages(home, source):
    assert read(home, source, "a.ipynb") == []


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("a.md", "```\n\n@\n\n```"),
        ("a.md", "    @"),
        ("a.md", "---\ntitle: x\n\n@\n\n---\n"),
        ("a.md", "$$\n@\n$$"),
        ("a.md", "> @"),
        ("a.md", "# @"),
        ("a.md", "[@](https://example.org)"),
        ("a.md", "`@`"),
        ("a.md", "<!--\n\n@\n\n-->"),
        ("a.md", "| a |\n|---|\n| @ |"),
        ("a.rst", "Example::\n\n    @"),
        ("a.rst", ".. math::\n   @"),
        ("a.rst", "@\n======"),
        ("a.txt", "```\n\n@\n\n```"),
    ],
)
def test_what_is_not_running_prose_is_left_out(home, name, shape):
    source = shape.replace("@", PROSE.replace("model", "decoy")) + f"\n\n{PROSE}\n"
    assert [found.text for found in read(home, source, name)] == [PROSE]


@pytest.mark.parametrize("inline", ["`good(x)`", "$good^2$", "[good](a.md)", "https://a.org/good"])
def test_inline_code_links_and_maths_become_a_gap(home, inline):
    (found,) = read(home, PROSE.replace("the test set", f"the set from {inline}"))
    assert found.text == PROSE.replace("the test set", "the set from […]")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (
            "這份**非常重要**的報告，我們*明天*會再討論三~五次。",
            "這份非常重要的報告，我們明天會再討論三~五次。",
        ),
        (PROSE.replace("ten", "~~nine~~ ~10"), PROSE.replace("ten", "nine ~10")),
    ],
)
def test_only_marks_of_emphasis_are_dropped(home, written, shown):
    assert [found.text for found in read(home, written)] == [shown]


def test_short_sentences_join_and_abbreviations_do_not_split(home):
    first = "It works. We saw that in Fig. 2, e.g. With the larger sample."
    assert [found.text for found in read(home, f"{first} {PROSE}")] == [first, PROSE]


@pytest.mark.parametrize(
    "private",
    [
        "The password is hunter2.",
        "Send it to ana@example.org today.",
        "Ring +44 20 7946 0958 first.",
        "Ring (202) 555-0143 first.",
        "It takes sk-abcdefghijklmnop as input.",
        "It takes " + "AKIA" + "IOSFODNN7EXAMPLE as input.",
        "It went to 12 Larch Road.",
        "My therapist agrees.",
        "I hate this stupid job.",
    ],
)
def test_a_private_sentence_hides_its_whole_paragraph(home, private):
    assert read(home, f"{PROSE} {private}") == []


def test_unmarked_code_is_not_shown(home):
    assert read(home, PROSE.replace("model", "call fit(x, y)")) == []
