"""Thinking in slices. Work is counted, never timed, so that every device finds the same move."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Thinking = Generator[None, None, T]  # yields after every slice of work, and returns its answer

SLICE = 4_000
LIMIT = 400_000
_NEVER = 1 << 29


class Work:
    """The steps that one search has taken. Past the limit, it settles for what it finds first."""

    def __init__(self, limit: int = LIMIT, *, pauses: bool = True) -> None:
        self.steps = 0
        self.limit = limit
        self.pause_at = SLICE if pauses else _NEVER

    @property
    def spent(self) -> bool:
        return self.steps > self.limit

    def spend(self, steps: int) -> Thinking[None]:
        self.steps += steps
        if self.steps >= self.pause_at:
            self.pause_at = self.steps + SLICE
            yield


def run_out(thinking: Thinking[T]) -> T:
    """Think to the end without a pause."""
    while True:
        try:
            next(thinking)
        except StopIteration as done:
            answer: T = done.value
            return answer
