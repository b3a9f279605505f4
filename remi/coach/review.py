"""A finished round turn by turn, and the few moments in it that mattered.

A turn is judged from the player's view at the time. A mistake is certain when counting cards proves it,
and otherwise a matter of judgement, in which the expert's evaluation is the judge.
"""

from collections import Counter
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from remi.ai.insight import Verdict, think_discards, think_turns
from remi.ai.solver import Moves, find_way_out
from remi.ai.work import Thinking, Work
from remi.coach.archive import Record
from remi.coach.reasons import Reason, discard_reason, feeds
from remi.engine.cards import JOKER, Card
from remi.engine.match import ONE_ROUND
from remi.engine.moves import Discard, Draw, Open, Swap, Take, cards_laid
from remi.engine.referee import play, play_all
from remi.engine.round import Round
from remi.engine.view import View, view_of
from remi.game.match import Match
from remi.game.players import Player

MOST_DOUBTS = 4
# Points by which the expert's turn must lead: for a chance that was missed, and for a discard alone.
_BETTER = 1.0
_MUCH_BETTER = 4.0


class PlayedTurn(NamedTuple):
    before: Round
    moves: Moves

    @property
    def seat(self) -> int:
        return self.before.turn

    @property
    def drawn(self) -> Round:
        """The round when the player held the new card, and had laid nothing."""
        return play(self.before, self.moves[0]) if self.before.phase == "draw" else self.before


class Moment(NamedTuple):
    turn: int  # in `turns_of`
    kind: str
    card: Card | None  # the card that it is about
    better: Moves
    certain: bool = False
    loss: float = 0  # the points by which the expert's turn leads
    reason: Reason | None = None


def turns_of(match: Match) -> list[PlayedTurn]:
    turns, state = [], match.start
    for _seat, entries in groupby(match.round.history, key=lambda played: played.seat):
        turns.append(PlayedTurn(state, tuple(played.move for played in entries)))
        state = play_all(state, turns[-1].moves)
    return turns


def replay_from(record: Record, turn: int) -> Match:
    """The round up to that turn, with the player in seat 0 and the computer in all the others."""
    match, seat = record
    order = [(seat + step) % len(match.players) for step in range(len(match.players))]
    start = replace(
        match.start,
        hands=tuple(match.start.hands[other] for other in order),
        opened=tuple(match.start.opened[other] for other in order),
        turn=order.index(match.start.turn),
    )
    others = [match.players[other] for other in order[1:]]
    players = (Player(), *(replace(player, level=player.level or "expert") for player in others))
    moves = [played.move for played in turns_of(match)[turn].before.history]
    return Match(players, ONE_ROUND, start, play_all(start, moves))


def find_moments(record: Record) -> Thinking[list[Moment]]:
    """Every certain mistake and the costliest doubtful moves, at most one a turn, in the order of play."""
    match, seat = record
    standing, turns = match.sight(seat).view.standing, turns_of(match)
    certain: list[Moment] = []
    doubts: dict[tuple[str, Card | None], Moment] = {}
    for number, turn in enumerate(turns):
        if turn.seat != seat or (number == len(turns) - 1 and match.round.winner == seat):
            continue
        taken = any(isinstance(later.moves[0], Take) for later in turns[number + 1 : number + 2])
        views = view_of(turn.before, seat, standing), view_of(turn.drawn, seat, standing)
        moment = yield from _Judgement(number, turn.moves, *views, taken).worst()
        if moment and moment.certain:
            certain.append(moment)
        elif moment:
            # The same chance missed turn after turn is one moment.
            doubts.setdefault((moment.kind, None if moment.kind == "opening" else moment.card), moment)
        yield
    costliest = sorted(doubts.values(), key=lambda moment: -moment.loss)[:MOST_DOUBTS]
    return sorted(certain + costliest, key=lambda moment: moment.turn)


def _has(moves: Moves, kind: type) -> bool:
    return any(isinstance(move, kind) for move in moves)


class _Judgement:
    """One turn that did not win. It sees views only, and whether the next player took the discard."""

    def __init__(self, number: int, moves: Moves, before: View, drawn: View, taken: bool) -> None:
        self.number, self.moves, self.taken = number, moves, taken
        self.before, self.drawn = before, drawn
        self.drew = isinstance(moves[0], Draw)
        self.top = before.round.discards[-1] if self.drew and before.round.discards else None

    def worst(self) -> Thinking[Moment | None]:
        if out := (yield from find_way_out(self.drawn, Work())):
            return Moment(self.number, "finish", None, out, certain=True)
        if self.drew and (out := (yield from find_way_out(self.before, Work()))):
            return Moment(self.number, "finish", self.top, out, certain=True)
        planned = (yield from think_turns(self.before)) if self.before.round.phase == "draw" else ()
        found = [self._missed_take(planned), (yield from self._rest_of_turn(planned[:1]))]
        return max(filter(None, found), key=lambda moment: (moment.certain, moment.loss), default=None)

    def _missed_take(self, planned: tuple[Verdict, ...]) -> Moment | None:
        if not self.drew:
            return None
        best = planned[0]
        loss = best.value - next(verdict.value for verdict in planned if verdict.moves == (Draw(),))
        played = any(self.top in cards_laid(move) for move in best.moves)
        if loss < (_BETTER if played else _MUCH_BETTER):
            return None
        kind = "opening" if _has(best.moves, Open) and not _has(self.moves, Open) else "take"
        return Moment(self.number, kind, self.top, best.moves, loss=loss)

    def _rest_of_turn(self, planned: tuple[Verdict, ...]) -> Thinking[Moment | None]:
        *laying, last = self.moves[self.before.round.phase == "draw" :] or self.moves
        if not isinstance(last, Discard):
            return None  # there was nothing left to draw
        ranked = yield from think_discards(self.drawn.after(*laying))
        played = next(verdict for verdict in ranked if verdict.discard == last.card)
        best = (yield from think_turns(self.drawn))[:1]
        if not best or any((v.kept, v.discard) == (played.kept, played.discard) for v in best + planned):
            return None
        return self._missed_laying(best[0], played) or self._poor_discard(ranked, played, tuple(laying))

    def _missed_laying(self, best: Verdict, played: Verdict) -> Moment | None:
        loss, thrown = best.value - played.value, played.discard
        used = any(thrown in cards_laid(move) for move in best.moves)
        # The thrown card had a place on the table, and the same hand less a card was to be had.
        certain = used and _real_cards(best) < _real_cards(played) and loss > 0
        if loss < _BETTER and not certain:
            return None
        if _has(best.moves, Open) and not _has(self.moves, Open):
            return Moment(self.number, "opening", None, best.moves, loss=loss)
        for move in best.moves:
            if isinstance(move, Swap) and move.card in (*played.kept, thrown):
                return Moment(
                    self.number, "joker", move.card, best.moves, certain and move.card == thrown, loss
                )
        if used and _real_cards(best)[thrown] <= _real_cards(played)[thrown]:
            return Moment(self.number, "usable", thrown, best.moves, certain, loss)
        if len(best.kept) < len(played.kept) and loss >= _MUCH_BETTER:
            return Moment(self.number, "held", None, best.moves, loss=loss)
        return None

    def _poor_discard(self, ranked: tuple[Verdict, ...], played: Verdict, laying: Moves) -> Moment | None:
        best = ranked[0]
        loss, better = best.value - played.value, laying + best.moves
        if self.taken and (fed := feeds(played)) and not feeds(best) and loss > 0:
            return Moment(self.number, "fed", played.discard, better, loss=loss, reason=fed)
        if loss >= _MUCH_BETTER:
            reason = discard_reason(best, [played])
            return Moment(self.number, "discard", played.discard, better, loss=loss, reason=reason)
        return None


def _real_cards(verdict: Verdict) -> Counter[Card | None]:
    return Counter(card for card in verdict.kept if card != JOKER)
