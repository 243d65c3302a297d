"""What is known about one card at one time."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from enum import IntEnum
from typing import Any, Literal, NamedTuple, Self

from learnkernel.base import clock

# The scheduling fields of a card's own file, as JSON values. Only its deck's rule reads them.
Schedule = Mapping[str, Any]
Status = Literal["active", "suspended", "graduated", "removed"]
DEFAULT_DECAY = 0.1542  # The last of FSRS-6's parameters.


class Rating(IntEnum):
    FORGOT = 1
    HARD = 2
    GOOD = 3
    EASY = 4

    @property
    def label(self) -> str:
        return self.name.lower()

    @classmethod
    def parse(cls, text: str) -> "Rating":
        """A name, ``again`` or 1 to 4. Raises ValueError."""
        for rating in cls:
            if text.lower() in (rating.label, str(rating.value)):
                return rating
        if text.lower() == "again":
            return cls.FORGOT
        raise ValueError(text)


class Moment(NamedTuple):
    """A time with the study day that it fell on, which later travel cannot change."""

    at: datetime
    day: date

    @classmethod
    def now(cls) -> Self:
        at = clock.now()
        return cls(at, clock.day_of(at))


@dataclass(frozen=True)
class Memory:
    """FSRS's view of a card just after the review on `day`."""

    stability_days: float
    difficulty: float
    day: date
    estimated: bool = False
    decay: float = DEFAULT_DECAY  # The forgetting curve's shape, which fitted parameters change.

    def to_json(self) -> dict[str, Any]:
        return {
            "stability": self.stability_days,
            "difficulty": self.difficulty,
            "day": self.day.isoformat(),
            "estimated": self.estimated,
            **({} if self.decay == DEFAULT_DECAY else {"decay": self.decay}),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        stability, difficulty = float(data["stability"]), float(data["difficulty"])
        decay = float(data.get("decay", DEFAULT_DECAY))
        if not (1e-6 < stability < 1e9 and 1 <= difficulty <= 10 and 0.05 < decay < 1):
            raise ValueError("memory state out of range")
        day = date.fromisoformat(data["day"])
        return cls(stability, difficulty, day, bool(data["estimated"]), decay)


@dataclass(frozen=True)
class State:
    """A schedule, and what the log adds to it."""

    schedule: Schedule
    memory: Memory | None = None
    reviews: int = 0
    lapses: int = 0

    def to_json(self) -> dict[str, Any]:
        return {
            "schedule": dict(self.schedule),
            "memory": self.memory.to_json() if self.memory else None,
            "reviews": self.reviews,
            "lapses": self.lapses,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        memory = Memory.from_json(data["memory"]) if data["memory"] else None
        reviews, lapses = int(data["reviews"]), int(data["lapses"])
        if abs(reviews) + abs(lapses) > 2**62:
            raise ValueError("a count that the index cannot hold")
        return cls(dict(data["schedule"]), memory, reviews, lapses)
