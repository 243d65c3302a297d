"""Reads the cells of a simple table. It is shown as a picture, but its rows can become cards."""

from learnkernel.sources.pdf.lines import Line


def two_columns(lines: list[Line]) -> list[tuple[list[Line], list[Line]]]:
    """The cells of a table of names and meanings, or none unless its shape is plain."""
    if not lines or len(lines[0].gaps) != 1:
        return []
    divide = lines[0].glyphs[lines[0].gaps[0]].x - 3
    rows: list[tuple[list[Line], list[Line]]] = []
    for line in lines:
        left = [glyph for glyph in line.glyphs if glyph.x < divide]
        right = line.glyphs[len(left) :]
        if left and (not rows or rows[-1][1]):
            rows.append(([], []))
        if not rows or (right and abs(right[0].x - divide) > 2 * line.size):
            return []
        for cell, glyphs in zip(rows[-1], (left, right), strict=True):
            cell += [Line(line.page, glyphs)] if glyphs else []
    return [
        (name, meaning)
        for name, meaning in rows
        # A name that is too long for its cell runs into the next.
        if len(name) == 1 and meaning and name[0].box.right < divide - 2
    ]
