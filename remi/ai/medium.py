"""The textbook player. It is the yardstick for every other level: never tune it."""

from collections.abc import Callable

from remi.ai.laying import Laying, best_laying, must_open
from remi.ai.solver import Moves, by_cards, ending, find_melds
from remi.ai.work import Thinking, Work
from remi.engine.cards import JOKER, Card, Cards, rank_of, suit_of, without
from remi.engine.moves import Discard, Draw, Take, cards_laid
from remi.engine.rules import Rules
from remi.engine.view import View

Play = Callable[[View, Work], Thinking[Moves | None]]


def take_or_draw(view: View, work: Work, player: Play | None = None) -> Thinking[Moves]:
    """Take the discard if it reaches the table at once or, where it may be kept, makes a better meld."""
    rules, card = view.round.rules, view.round.discards[-1]
    taken = view.after(Take())
    if not rules.take_must_meld and not (yield from is_of_use(taken, card, work)):
        return (Draw(),)
    turn = yield from (player or play)(taken, work)
    return (Draw(),) if turn is None or throws_back(turn, card) else (Take(), *turn)


def is_of_use(taken: View, card: Card, work: Work) -> Thinking[bool]:
    """Whether a card that was just taken, and may be kept, can be laid or improves the melds in hand."""
    rules = taken.round.rules
    laying = yield from lay_all(taken, work)
    if card == JOKER or (laying and laying.left.count(card) < taken.hand.count(card)):
        return True
    before = yield from _meld_points(without(taken.hand, [card]), rules, work)
    return (yield from _meld_points(taken.hand, rules, work)) > before


def throws_back(turn: Moves, card: Card) -> bool:
    return turn[-1] == Discard(card) and not any(card in cards_laid(move) for move in turn)


def lay_all(view: View, work: Work) -> Thinking[Laying | None]:
    if view.round.phase == "discard":
        return Laying((), tuple(sorted(view.hand)))
    return (yield from best_laying(view.round, by_cards(view.round.rules), work))


def play(view: View, work: Work) -> Thinking[Moves | None]:
    """Lay all that can be laid, and throw the loose card with the fewest partners."""
    state, rules = view.round, view.round.rules
    laying = yield from lay_all(view, work)
    if laying is None:
        return None
    if len(laying.left) < 2:
        return ending(laying)
    opened = bool(laying.moves) or not must_open(state)
    loose = yield from loose_cards(laying.left, rules, work)
    card = min(
        loose,
        key=lambda card: (partners(card, laying.left), rules.penalty(card) * (-1 if opened else 1), card),
    )
    return (*laying.moves, Discard(card))


def loose_cards(hand: Cards, rules: Rules, work: Work) -> Thinking[Cards]:
    """The real cards outside the best melds; if there are none, the least that must be broken."""
    melds = yield from find_melds(hand, rules, work)
    loose = without(hand, [card for meld in melds for card in meld.cards])
    return tuple(c for c in loose if c != JOKER) or tuple(c for c in hand if c != JOKER) or hand


def partners(card: Card, hand: Cards) -> int:
    """How many different cards of the hand could share a meld of three with `card`."""
    return sum(_related(card, other) for other in set(hand) - {card, JOKER})


def _related(card: Card, other: Card) -> bool:
    low, high = sorted((rank_of(card), rank_of(other)))
    return low == high or (suit_of(card) == suit_of(other) and (high - low <= 2 or (low == 1 and high >= 12)))


def _meld_points(hand: Cards, rules: Rules, work: Work) -> Thinking[int]:
    return sum(meld.points(rules) for meld in (yield from find_melds(hand, rules, work)))
