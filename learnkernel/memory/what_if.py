"""What each desired retention would cost, over a year of the deck under FSRS."""

from collections.abc import Sequence
from dataclasses import dataclass

from learnkernel.base.wording import counted
from learnkernel.memory.ledger import Ledger
from learnkernel.memory.model import Weights

RETENTIONS = [percent / 100 for percent in range(70, 100)]


@dataclass(frozen=True)
class Option:
    retention: float
    reviews_per_day: float

    @property
    def summary(self) -> str:
        daily = self.reviews_per_day
        if daily < 0.2:
            return f"At {self.retention:.0%}: about {counted(round(daily * 365), 'review')} a year."
        return f"At {self.retention:.0%}: about {daily:,.{int(daily < 10)}f} reviews a day."


@dataclass(frozen=True)
class WhatIf:
    cards: int
    options: Sequence[Option]
    target: float

    title = "Reviews per day against desired retention"

    @property
    def current(self) -> Option:
        return min(self.options, key=lambda option: abs(option.retention - self.target))

    @property
    def description(self) -> str:
        return (
            f"A simulated year of {counted(self.cards, 'card')} already in review, with FSRS "
            f"setting the intervals. {self.current.summary}"
        )

    def to_json(self) -> list[dict[str, float]]:
        return [dict(vars(option)) for option in self.options]


def what_if(ledger: Ledger, target: float, weights: Weights) -> WhatIf | None:
    import numpy as np

    from learnkernel.memory import expectation

    known = ledger.in_review
    if not len(known):
        return None
    reviews = expectation.reviews_in_a_year(known, weights) / expectation.DAYS
    # The load is close to a power of the chance of forgetting, so that is the scale to fill in on.
    scale, known_at = (-np.log1p(-np.array(each)) for each in (RETENTIONS, expectation.RETENTIONS))
    per_day = np.exp(np.interp(scale, known_at, np.log(reviews + 1e-9))).round(4).tolist()
    return WhatIf(len(known), list(map(Option, RETENTIONS, per_day)), target)
