"""The hand as the player holds it: in their own order, with what is selected and what is new."""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from remi.ai.solver import best_melds
from remi.engine.cards import ACE, HIGH_ACE, JOKER, Card, Cards, rank_of, suit_of
from remi.engine.errors import Unreadable
from remi.engine.reading import Json, as_choice, as_list, as_number, as_object, required
from remi.engine.rules import Rules

# Twins are one card to the engine but two to the finger: a slot is a card and which copy it is.
Slot = int
_COPY = 64
SORTS = ("suit", "rank")
_SUIT_PLACES = (0, 1, 3, 2)  # black and red in turn


def card_of(slot: Slot) -> Card:
    return slot % _COPY


class Hand:
    def __init__(self, sort: str = "suit") -> None:
        self.sort = sort if sort in SORTS else "suit"  # or "own", once the player has moved a card
        self.selected: set[Slot] = set()
        self.new: set[Slot] = set()
        self._order: list[Slot] = []
        self._away: list[Slot] = []  # played in this turn; they keep their place for a take-back

    @property
    def slots(self) -> list[Slot]:
        return [slot for slot in self._order if slot not in self._away]

    @property
    def selection(self) -> Cards:
        return tuple(sorted(map(card_of, self.selected)))

    def follow(self, cards: Cards) -> None:
        """Come to hold exactly `cards`, disturbing nothing else."""
        wanted, held = Counter(cards), Counter(map(card_of, self.slots))
        dealt = not self._order
        for card in (held - wanted).elements():
            twins = [slot for slot in self.slots if card_of(slot) == card]
            gone = max(twins, key=lambda slot: (slot in self.selected, slot in self.new))
            self._away.append(gone)
            self.selected.discard(gone)
        for card in (wanted - held).elements():
            returning = [slot for slot in self._away if card_of(slot) == card]
            if returning:
                self._away.remove(returning[-1])
                continue
            slot = next(slot for slot in count(card, _COPY) if slot not in self._order)
            self._order.append(slot)
            if not dealt:
                self.new.add(slot)
            self._arrange()

    def forget_played(self) -> None:
        self._order, self._away = self.slots, []
        self.new &= set(self._order)

    def toggle(self, slot: Slot) -> None:
        if slot in self.slots:
            self.selected ^= {slot}

    def sort_next(self) -> None:
        self.sort = "rank" if self.sort == "suit" else "suit"
        self._arrange()

    def group(self, rules: Rules) -> int:
        """Put the best melds first and the rest by suit. Gives what the melds are worth."""
        rest = sorted(self.slots, key=self._by_suit)
        melds = best_melds(tuple(map(card_of, rest)), rules)
        grouped = []
        for card in (card for meld in melds for card in meld.cards):
            grouped.append(next(slot for slot in rest if card_of(slot) == card))
            rest.remove(grouped[-1])
        self._order, self.sort = grouped + rest + self._away, "own"
        return sum(meld.points(rules) for meld in melds)

    def move(self, slots: Iterable[Slot], index: int) -> None:
        """Put `slots` just before the card that is now at `index`."""
        moved = [slot for slot in self.slots if slot in set(slots)]
        anchor = next((slot for slot in self.slots[max(index, 0) :] if slot not in moved), None)
        rest = [slot for slot in self._order if slot not in moved]
        place = len(rest) if anchor is None else rest.index(anchor)
        self._order, self.sort = rest[:place] + moved + rest[place:], "own"

    def _arrange(self) -> None:
        if self.sort != "own":
            self._order.sort(key=self._by_suit if self.sort == "suit" else self._by_rank)

    @staticmethod
    def _by_suit(slot: Slot) -> tuple[int, int]:
        card = card_of(slot)
        if card == JOKER:
            return 99, 99
        return _SUIT_PLACES[suit_of(card)], HIGH_ACE if rank_of(card) == ACE else rank_of(card)

    @classmethod
    def _by_rank(cls, slot: Slot) -> tuple[int, int]:
        return cls._by_suit(slot)[::-1]

    def to_json(self) -> Json:
        return {
            "sort": self.sort,
            "order": list(self._order),
            "away": list(self._away),
            "selected": sorted(self.selected),
            "new": sorted(self.new),
        }

    @classmethod
    def from_json(cls, value: object, cards: Cards) -> "Hand":
        data, hand = as_object(value, "hand"), cls()
        hand.sort = as_choice(required(data, "sort"), "sort", (*SORTS, "own"))
        hand._order, hand._away, selected, new = (
            [as_number(slot, name, 0, 16 * _COPY) for slot in as_list(required(data, name), name)]
            for name in ("order", "away", "selected", "new")
        )
        if sorted(map(card_of, hand.slots)) != sorted(cards) or len(set(hand._order)) < len(hand._order):
            raise Unreadable("contradiction", field="hand")
        hand._away = [slot for slot in dict.fromkeys(hand._away) if slot in hand._order]
        hand.selected, hand.new = set(selected) & set(hand.slots), set(new)
        return hand
