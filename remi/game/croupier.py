"""Runs a match: judges each move, and plays the computer's seats at a pace that a person can follow."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Protocol

from remi.ai import think
from remi.ai.work import Thinking
from remi.engine.moves import Move
from remi.game.match import Match


class Clock(Protocol):
    def later(self, seconds: float, call: Callable[[], None]) -> None: ...

    def seed(self) -> int:
        """A fresh, unguessable seed."""


class Croupier:
    def __init__(
        self, match: Match, clock: Clock, pause: Callable[[], float], changed: Callable[[], None]
    ) -> None:
        self.match = match
        self._clock = clock
        self._pause = pause
        self._changed = changed
        self._stand_ins: dict[int, str] = {}
        self._running = False
        self._epoch = 0  # moves on at each change, so that work planned before it is dropped

    def run(self) -> None:
        self._running = True
        self._plan()

    def halt(self) -> None:
        self._running = False
        self._epoch += 1

    def play(self, seat: int, moves: Iterable[Move]) -> None:
        self.set(self.match.after(seat, moves))

    def next_round(self) -> None:
        self.set(self.match.next_round(self._clock.seed()))

    def finish(self) -> None:
        self.set(replace(self.match, stopped=True))

    def stand_in(self, seat: int, level: str | None) -> None:
        """Let the computer play a person's seat, or with None give it back."""
        if level is None:
            self._stand_ins.pop(seat, None)
        else:
            self._stand_ins[seat] = level
        self._plan()

    def set(self, match: Match, planned: tuple[Move, ...] = ()) -> None:
        if match is not self.match:
            self.match = match
            self._plan(planned)
            self._changed()

    def _plan(self, planned: tuple[Move, ...] = ()) -> None:
        self._epoch += 1
        match, seat = self.match, self.match.round.turn
        level = match.players[seat].level or self._stand_ins.get(seat)
        if not self._running or level is None or match.stopped or match.round.phase == "over":
            return
        if planned:
            self._later(self._pause(), lambda: self._move(planned))
        else:
            self._later(self._pause(), lambda: self._think(think(match.sight(seat).view, level)))

    def _later(self, seconds: float, call: Callable[[], None]) -> None:
        epoch = self._epoch
        self._clock.later(seconds, lambda: call() if epoch == self._epoch else None)

    def _think(self, thought: Thinking[tuple[Move, ...]]) -> None:
        try:
            next(thought)
        except StopIteration as done:
            moves = done.value
        else:
            self._later(0, lambda: self._think(thought))
            return
        self._move(moves)

    def _move(self, moves: tuple[Move, ...]) -> None:
        self.set(self.match.after(self.match.round.turn, moves[:1]), moves[1:])
