"""The expert's evaluation laid open, for hints and reviews. Values are points of lead: high is good."""

from typing import Literal, NamedTuple

from remi.ai import medium
from remi.ai.counting import cards_in
from remi.ai.expert import Judge, Option
from remi.ai.laying import must_open
from remi.ai.solver import Moves, ending
from remi.ai.stakes import UNIT
from remi.ai.work import Thinking, Work, run_out
from remi.engine.cards import JOKER, Card, Cards, without
from remi.engine.moves import Discard, Take
from remi.engine.view import View

HoldReason = Literal["from_hand", "last_meld", "joker", "not_feeding", "flexible"]


class Draws(NamedTuple):
    """Real cards that would help. A joker always does, and is not counted."""

    cards: Cards
    live: int  # copies that the seat has not seen
    copies: int  # copies in the pack


class PartialMeld(NamedTuple):
    cards: Cards  # its real cards; a single one counts on a joker in hand, or on a meld on the table
    finishers: Draws


class Danger(NamedTuple):
    """What a discard offers the next player."""

    fits_table: bool
    frees_joker: bool
    next_opened: bool
    next_cards: int
    live_pairs: int  # ways in which two unseen cards make a meld with it: 0 is a dead card, 24 the most
    likely_pairs: int  # the same, weighted by what the next player took, threw and left lying
    near_taken: Cards  # cards that it was seen to take, still holds, and could meld with this one
    near_thrown: Cards  # cards that it threw lately, and could have melded with this one


class Holding(NamedTuple):
    cards: Cards  # that could be laid now, and stay in the hand
    reason: HoldReason
    gain: float  # over the best turn that lays everything


class Verdict(NamedTuple):
    """One way to play, and the position that it leaves."""

    moves: Moves
    value: float  # the others' average score for the round less the seat's own, as expected
    win_chance: float
    kept: Cards
    partial_melds: tuple[PartialMeld, ...]
    loose: int  # kept cards that fit no meld yet
    outs: Draws  # draws that would let it go out
    opening_points: int | None  # in hand; None once opened
    opening_outs: Draws | None  # draws that would reach the opening, while the hand does not
    at_risk: int  # its score if another goes out next, not from hand
    discard: Card | None
    danger: Danger | None
    holding: Holding | None = None
    goes_out: bool = False


def rank_turns(view: View) -> tuple[Verdict, ...]:
    """The turns that the expert weighs, its choice first. In phase draw: the draw, and each good take."""
    return run_out(think_turns(view))


def rank_discards(view: View) -> tuple[Verdict, ...]:
    """Every card of the hand as the discard, with nothing more laid, the best first."""
    return run_out(think_discards(view))


def think_turns(view: View) -> Thinking[tuple[Verdict, ...]]:
    if view.round.phase == "over" or view.round.turn != view.seat:
        return ()
    judge, work, state = Judge(view), Work(), view.round
    start: Moves = ()
    card, verdicts = None, []
    if state.phase == "draw":
        verdicts.append(_verdict(judge.draw(view)))
        if not state.discards:
            return tuple(verdicts)
        start, card, view = (Take(),), state.discards[-1], view.after(Take())
    full = yield from (medium.lay_all(view, work) if card is None else medium.lay_with(view, card, work))
    if full is None:
        return tuple(verdicts)
    if len(full.left) < 2:
        return (_going_out(judge, view, start, ending(full)), *verdicts)
    options = yield from judge.turns(view, full, work, taken=card)
    for option in options:
        holding = _holding(option, options, full.left)
        verdicts.append(_verdict(option)._replace(moves=start + option.moves, holding=holding))
        yield from work.spend(300)
    # Past its patience the expert takes whatever it can use.
    return tuple(
        sorted(verdicts, key=lambda verdict: (judge.hurried and verdict.discard is None, -verdict.value))
    )


def think_discards(view: View) -> Thinking[tuple[Verdict, ...]]:
    state, judge, work = view.round, Judge(view), Work()
    if state.turn != view.seat or state.phase not in ("play", "discard"):
        return ()
    if state.taken is not None or state.owed_jokers:
        return ()
    if len(view.hand) == 1:
        return (_going_out(judge, view, (), (Discard(view.hand[0]),)),)
    scene, verdicts = judge.scene(view), []
    for card in sorted(set(view.hand)):
        verdicts.append(_verdict(judge.option((Discard(card),), scene, card)))
        yield from work.spend(500 + scene.outlook.effort())
    return tuple(sorted(verdicts, key=lambda verdict: -verdict.value))


def _verdict(option: Option) -> Verdict:
    scene, card = option.scene, option.discard
    outlook, rules = scene.outlook, scene.rules

    def draws(bits: int) -> Draws:
        cards = cards_in(bits)
        return Draws(cards, outlook.count.among(bits), len(cards) * rules.decks)

    kept = outlook.hand if card is None else without(outlook.hand, [card])
    finish, start = outlook.finish(card), outlook.start(card)
    caught = None if scene.view.round.opened[scene.view.seat] else rules.unopened
    return Verdict(
        moves=option.moves,
        value=option.value,
        win_chance=min(max(option.foreseen[0] / UNIT, 0.0), 1.0),
        kept=kept,
        partial_melds=tuple(PartialMeld(cards, draws(bits)) for cards, bits in outlook.partial_melds(card)),
        loose=finish.loose,
        outs=draws(finish.outs),
        opening_points=start.points if start else None,
        opening_outs=draws(start.outs) if start and start.lacks > 0 else None,
        at_risk=sum(map(rules.penalty, kept)) if caught is None else caught,
        discard=card,
        danger=None if card is None else _danger(option, card),
    )


def _danger(option: Option, card: Card) -> Danger:
    scene, reading = option.scene, option.scene.reading
    if card == JOKER:
        return Danger(True, False, scene.next_opened, scene.next_cards, 0, 0, (), ())

    def near(cards: list[Card]) -> Cards:
        return tuple(sorted({other for other in cards if medium.partners(card, (other,))}))

    return Danger(
        fits_table=bool((scene.fits | scene.swaps) >> card & 1),
        frees_joker=bool(scene.swaps >> card & 1),
        next_opened=scene.next_opened,
        next_cards=scene.next_cards,
        live_pairs=reading.count.pairs(card),
        likely_pairs=reading.wanted(card),
        near_taken=near(reading.held[reading.next]),
        near_thrown=near(reading.thrown),
    )


def _holding(option: Option, options: list[Option], least: Cards) -> Holding | None:
    """What the option keeps back, and how its position differs from that of laying everything."""
    scene = option.scene
    cards = list(scene.outlook.hand)
    for card in least:
        if card in cards:
            cards.remove(card)
    full = next((other for other in options if other.scene.outlook.hand == least), None)
    if full is None or len(scene.outlook.hand) <= len(least):
        return None
    count, rules = scene.outlook.count, scene.rules
    outs, outs_if_laid = (count.among(o.scene.outlook.finish(o.discard).outs) for o in (option, full))
    reason: HoldReason = "flexible"
    if must_open(scene.view.round) and (rules.hand_win < rules.win or rules.hand_factor > 1):
        reason = "from_hand"
    elif outs > outs_if_laid:
        reason = "last_meld"
    elif JOKER in cards:
        reason = "joker"
    elif count.among((full.scene.fits | full.scene.swaps) & ~(scene.fits | scene.swaps)):
        reason = "not_feeding"
    return Holding(tuple(cards), reason, option.value - full.value)


def _going_out(judge: Judge, view: View, start: Moves, moves: Moves) -> Verdict:
    """The others' cards are hidden, so each counts as an average one."""
    state, rules, count = view.after(*moves).round, view.round.rules, judge.reading.count
    average = sum(copies * rules.penalty(card) for card, copies in enumerate(count.live)) / count.total
    others = 0.0
    for hand, opened in zip(state.hands, state.opened, strict=True):
        others += len(hand) * average if opened or rules.unopened is None else rules.unopened
    factor, own = (rules.hand_factor, rules.hand_win) if state.from_hand else (1, rules.win)
    last = moves[-1]
    return Verdict(
        moves=start + moves,
        value=factor * others / (state.players - 1) - own,
        win_chance=1.0,
        kept=(),
        partial_melds=(),
        loose=0,
        outs=Draws((), 0, 0),
        opening_points=None,
        opening_outs=None,
        at_risk=0,
        discard=last.card if isinstance(last, Discard) else None,
        danger=None,
        goes_out=True,
    )
