"""Follows differential equations through time."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from learnkernel.figures import formula
from learnkernel.figures.block import LARGEST, Equations

STEPS = 2000


def solve(
    equations: Equations,
    start: Mapping[str, Any],
    span: tuple[float, float],
    settings: Mapping[str, float],
) -> dict[str, Any]:
    """`t` and each variable at every step, by the classical Runge-Kutta method."""
    times, step = np.linspace(*span, STEPS + 1, retstep=True)

    def rates(t: float, state: Any) -> Any:
        scope = equations.scope({**settings, "t": t, **dict(zip(start, state, strict=True))})
        rate = np.empty_like(state)
        for at, name in enumerate(start):
            rate[at] = formula.evaluate(equations.rates[name], scope)
        return rate

    states = [np.array(list(start.values()), dtype=float)]
    with np.errstate(all="ignore"):
        for t in times[:-1]:
            state = states[-1]
            a = rates(t, state)
            b = rates(t + step / 2, state + step / 2 * a)
            c = rates(t + step / 2, state + step / 2 * b)
            d = rates(t + step, state + step * c)
            states.append(state + step * (a + 2 * b + 2 * c + d) / 6)
    history = np.where(np.abs(states) < LARGEST, states, np.nan)
    return {"t": times, **{name: history[:, at] for at, name in enumerate(start)}}
