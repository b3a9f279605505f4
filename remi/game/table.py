"""What the screen needs from a match, wherever it runs."""

from typing import Protocol

from remi.engine.moves import Move
from remi.game.croupier import Croupier
from remi.game.match import Match
from remi.game.sight import Sight


class Table(Protocol):
    @property
    def sight(self) -> Sight:
        """The same object for as long as nothing changes."""

    def submit(self, moves: tuple[Move, ...]) -> None:
        """Play a draw from the stock, or the rest of a turn. Steps that can be taken back wait in a draft."""

    def next_round(self) -> None: ...

    def finish(self) -> None:
        """End the match on the totals so far."""


class LocalTable:
    """A seat at a match that runs on this device."""

    def __init__(self, croupier: Croupier, seat: int = 0) -> None:
        self.croupier = croupier
        self.seat = seat
        self._seen: tuple[Match, Sight] | None = None

    @property
    def sight(self) -> Sight:
        match = self.croupier.match
        if self._seen is None or self._seen[0] is not match:
            self._seen = match, match.sight(self.seat)
        return self._seen[1]

    def submit(self, moves: tuple[Move, ...]) -> None:
        self.croupier.play(self.seat, moves)

    def next_round(self) -> None:
        self.croupier.next_round()

    def finish(self) -> None:
        self.croupier.finish()
