"""The solver's core: the most valuable set of pieces that fit into a stock of things.

A stock is one integer with a five-bit count for each thing: the 52 cards, the joker, and after them
the open places on the table. Subtracting more than there is sets the top bit of a count.
"""

from collections.abc import Iterable
from typing import Generic, TypeVar

from remi.ai.work import Thinking, Work
from remi.engine.cards import JOKER, Card

T = TypeVar("T")

BITS = 5
THINGS = 256  # three decks make at most 54 melds, of three places each
ONE = tuple(1 << BITS * thing for thing in range(THINGS))
FULL = (1 << BITS) - 1
SHORT = sum(ONE) << (BITS - 1)
CARDS = ONE[JOKER + 1] - 1
FIRST_PLACE = JOKER + 1

Piece = tuple[int, int, T]  # what it needs, what it is worth, what it is


def counted(cards: Iterable[Card]) -> int:
    return sum([ONE[card] for card in cards])


def count_of(stock: int, thing: int) -> int:
    return stock >> BITS * thing & FULL


def lowest(stock: int) -> int:
    return ((stock & -stock).bit_length() - 1) // BITS


class _Pause(Exception):
    """A slice is used up. What has been worked out is remembered, so asking again goes on from there."""


class Packing(Generic[T]):
    """The lowest card of a stock either stays in the hand or goes into a piece whose lowest card it is."""

    def __init__(self, pieces: Iterable[Piece[T]], work: Work) -> None:
        self.work = work
        self.by_lowest: dict[Card, list[Piece[T]]] = {}
        used = 0
        for piece in pieces:
            self.by_lowest.setdefault(lowest(piece[0]), []).append(piece)
            used |= piece[0]
        counts = (used | used >> 1 | used >> 2 | used >> 3) & SHORT >> (BITS - 1)
        self.useful = counts * FULL  # a mask of the things that some piece needs
        self._known: dict[int, int] = {}

    def best(self, stock: int) -> Thinking[int]:
        """The most that pieces out of `stock` are worth together."""
        while True:
            try:
                return self._best(stock & self.useful)
            except _Pause:
                yield from self.work.spend(0)

    def choose(self, stock: int) -> Thinking[list[T]]:
        """The pieces that are worth that much."""
        chosen = []
        stock &= self.useful
        while left := (yield from self.best(stock)):
            card = lowest(stock)
            for need, worth, what in self.by_lowest.get(card, ()):
                if not (stock - need) & SHORT and worth + self._known.get(stock - need, 0) == left:
                    chosen.append(what)
                    stock -= need
                    break
            else:
                stock -= ONE[card]
        return chosen

    def _best(self, stock: int) -> int:
        known, work = self._known, self.work
        if stock in known:
            return known[stock]
        if not stock & CARDS:
            return 0
        if work.steps >= work.pause_at:
            raise _Pause
        card = lowest(stock)
        pieces = self.by_lowest.get(card, ())
        best = None
        for need, worth, _ in pieces:
            rest = stock - need
            if not rest & SHORT:
                value = worth + (known[rest] if rest in known else self._best(rest))
                if best is None or value > best:
                    best = value
                # Jokers come last, and one place is as good for them as another.
                if card == JOKER or work.steps > work.limit:
                    break
        if best is None or (card != JOKER and work.steps <= work.limit):
            best = max(best or 0, self._best(stock - ONE[card]))
        known[stock] = best
        work.steps += 6 + len(pieces)
        return best
