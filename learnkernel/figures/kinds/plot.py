"""Functions of one variable."""

from typing import Any

import numpy as np

from learnkernel.base import wording
from learnkernel.base.errors import UserError
from learnkernel.figures import formula
from learnkernel.figures.block import CAPTIONS, Block, Equations, span
from learnkernel.figures.picture import Picture, label, paper, png_of

_SAMPLES = 2001
_AXES = ("y", "xlabel", "ylabel")
_STYLES = ("-", "--", "-.", ":")


def draw(block: Block) -> Picture:
    variable = next((key for key, _ in block.fields if key not in (*CAPTIONS, *_AXES)), "x")
    block.allow(variable, *_AXES)
    low, high = span(block.get(variable, "-5 to 5"))
    equations = Equations.parse(block.statements, [variable])
    if not equations.curves:
        raise UserError(f"It has no curve. Add a line such as: y = sin({variable})")
    xs = np.linspace(low, high, _SAMPLES)
    with paper() as figure:
        axes, everything = figure.subplots(), []
        for at, (line, tree) in enumerate(equations.curves):

            def function(x: Any, tree: formula.Tree = tree) -> Any:
                ys = formula.evaluate(tree, equations.scope({variable: x})) + np.zeros_like(x)
                return np.where(np.abs(ys) < 1e200, ys, np.nan)

            ys = function(xs)
            if np.isnan(ys).all():
                raise UserError(
                    f"“{line}” has no value from {low:g} to {high:g}. Change the range."
                )
            everything.append(ys[~np.isnan(ys)])
            jumps = _jumps(function, xs, ys) + 1
            broken = np.insert(xs, jumps, np.nan), np.insert(ys, jumps, np.nan)
            axes.plot(*broken, _STYLES[at % len(_STYLES)], label=label(line))
        if block.get("y"):
            axes.set_ylim(*span(block.get("y")))
        elif limits := _without_poles(everything):
            axes.set_ylim(*limits)
        axes.set(xlim=(low, high), xlabel=label(block.get("xlabel", variable)))
        axes.set_ylabel(label(block.get("ylabel")))
        axes.grid()
        for zero, (start, end) in ((axes.axhline, axes.get_ylim()), (axes.axvline, (low, high))):
            if start < 0 < end:
                zero(0, color="#888888", linewidth=0.8, zorder=1.8)
        lines = [line for line, _ in equations.curves]
        columns = 3 if max(map(len, lines)) < 22 else 1
        figure.legend(loc="outside upper center", ncols=columns, frameon=False)
        alt = (
            f"Plot of {wording.listed(lines, 'and')}, for {variable} from {low:.3g} to {high:.3g}."
        )
        return Picture(png_of(figure), alt)


def _jumps(function: Any, xs: Any, ys: Any) -> Any:
    """The gaps to leave open. Halving a steep stretch shrinks its rise; halving a jump does not."""
    left, right, at_left, at_right = xs[:-1], xs[1:], ys[:-1], ys[1:]
    for _ in range(16):
        middle = (left + right) / 2
        at_middle = function(middle)
        is_left = np.abs(at_middle - at_left) > np.abs(at_right - at_middle)
        left, at_left = np.where(is_left, left, middle), np.where(is_left, at_left, at_middle)
        right, at_right = np.where(is_left, middle, right), np.where(is_left, at_middle, at_right)
    least = np.maximum(np.abs(np.diff(ys)) / 2, 1e-9 * np.nanmedian(np.abs(ys)))
    return np.flatnonzero(~(np.abs(at_right - at_left) <= least))


def _without_poles(curves: list[Any]) -> tuple[float, float] | None:
    """Limits that keep tan(x) or 1/x from flattening everything else, if any are needed."""
    bounds, has_pole = [], False
    for ys in curves:
        low, high = np.percentile(ys, [4, 96])
        steepest = np.abs(np.diff(ys)).max(initial=0)
        is_pole = high > low and np.ptp(ys) > 10 * (high - low) and steepest > np.ptp(ys) / 5
        bounds += [low, high] if is_pole else [ys.min(), ys.max()]
        has_pole |= bool(is_pole)
    margin = (max(bounds) - min(bounds)) / 10
    return (min(bounds) - margin, max(bounds) + margin) if has_pole else None
