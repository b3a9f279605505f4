"""The card counter: it keeps live draws, and does not feed the next player or the table."""

from remi.ai import medium
from remi.ai.counting import Count, addable, bits_of, joker_places
from remi.ai.laying import Laying, must_open
from remi.ai.outlook import Outlook
from remi.ai.solver import Moves, ending
from remi.ai.work import Thinking, Work
from remi.engine.cards import JOKER, Card
from remi.engine.moves import Discard
from remi.engine.view import View

_DISCARDS = 4  # looked at closely
# In 64ths of a card, like `Outlook.shortfall`.
_OPENING_POINT = 3
_FEEDS = 40
_FEEDS_LAST_CARDS = 200
_GIVES_JOKER = 100
_DRAW = 2  # each live card that would help


def take_or_draw(view: View, work: Work) -> Thinking[Moves]:
    return medium.take_or_draw(view, work, finish_turn)


def finish_turn(view: View, full: Laying, work: Work) -> Thinking[Moves]:
    if len(full.left) < 2:
        return ending(full)
    view = view.after(*full.moves)
    state, count = view.round, Count(view)
    outlook = Outlook(full.left, state.table, state.rules, count, opened=not must_open(state))
    costs = {}
    for card, cost in (yield from rough_discards(view, outlook, work))[:_DISCARDS]:
        finish, start = outlook.finish(card), outlook.start(card)
        draws = finish.helps[2], finish.outs, start.outs if start else 0
        costs[card] = cost - _DRAW * sum(map(count.among, draws))
        yield from work.spend(outlook.effort())
    return (*full.moves, Discard(min(costs, key=costs.__getitem__)))


def rough_discards(view: View, outlook: Outlook, work: Work) -> Thinking[list[tuple[Card, int]]]:
    """The cards worth a thought as the discard, each with a rough cost, the cheapest first."""
    state, rules = view.round, view.round.rules
    after = (view.seat + 1) % state.players
    next_opened, next_cards = state.opened[after] or not rules.needs_opening, len(state.hands[after])
    fits = addable(state.table)
    swaps = bits_of([card for cards in joker_places(state.table, rules) for card in cards])
    # Points in the hand count once they can be scored, and more as another hand runs short.
    counted = not must_open(state) or rules.unopened is None
    fewest = min(len(hand) for seat, hand in enumerate(state.hands) if seat != view.seat)
    urgency = counted * (3 if fewest < 4 else 1)
    costs = []
    for card in sorted(set(outlook.real) or set(outlook.hand) - {JOKER} or {JOKER}):
        cost = outlook.shortfall(card) - _OPENING_POINT * outlook.opening_promise(card)
        cost -= urgency * rules.penalty(card) // 2
        if card != JOKER and next_cards > 2:
            cost += outlook.count.pairs(card) // 3
        if next_opened:
            cost += (fits >> card & 1) * (_FEEDS if next_cards > 2 else _FEEDS_LAST_CARDS)
            cost += (swaps >> card & 1) * _GIVES_JOKER
        costs.append((card, cost))
        yield from work.spend(outlook.effort())
    return sorted(costs, key=lambda item: item[1])
