"""Why the expert prefers a discard, read off its own verdicts on that card and on the others."""

from collections.abc import Sequence
from typing import NamedTuple

from remi.ai.insight import Verdict
from remi.engine.cards import Cards


class Reason(NamedTuple):
    code: str
    cards: Cards = ()
    number: int = 0  # of live cards, or of points
    out_of: int = 0


def feeds(verdict: Verdict) -> Reason | None:
    """What the player can see of the next player's use for the discard."""
    danger, card = verdict.danger, verdict.discard
    if danger is None or card is None:
        return None
    if danger.next_opened and danger.fits_table:
        return Reason("frees_joker" if danger.frees_joker else "fits_table", (card,))
    return Reason("collected", (card, danger.near_taken[0])) if danger.near_taken else None


def _promise(verdict: Verdict) -> int:
    return sum(partial.finishers.live for partial in verdict.partial_melds)


def discard_reason(best: Verdict, rivals: Sequence[Verdict]) -> Reason:
    """What `best` has that the `rivals`, which throw other cards, lack."""
    if not feeds(best):
        for rival in rivals:
            fed = feeds(rival)
            # A card that fits the table is not counted as loose, though it is in none of the hand's melds.
            if (
                fed
                and rival.loose <= best.loose + (fed.code != "collected")
                and _promise(rival) >= _promise(best)
            ):
                return fed
    thrown = {rival.discard for rival in rivals}
    pairs = [p for p in best.partial_melds if len(p.cards) > 1 and p.finishers.live and thrown & set(p.cards)]
    pair = max(pairs, key=lambda partial: partial.finishers.live, default=None)
    finishers = pair.finishers if pair else None
    if best.outs != finishers and any(rival.outs.live < best.outs.live for rival in rivals):
        return Reason("outs", best.outs.cards, best.outs.live)
    opens = best.opening_outs
    if opens and any(rival.opening_outs and rival.opening_outs.live < opens.live for rival in rivals):
        return Reason("opening_outs", opens.cards, opens.live)
    if pair:
        return Reason("keep", pair.cards, pair.finishers.live, pair.finishers.copies)
    if all(rival.loose > best.loose for rival in rivals):
        return Reason("keeps_melds")
    if best.danger and not feeds(best) and (best.danger.near_thrown or not best.danger.live_pairs):
        return Reason("unwanted", best.danger.near_thrown[:1]) if best.danger.near_thrown else Reason("dead")
    if any(rival.at_risk > best.at_risk for rival in rivals):
        return Reason("at_risk", number=best.at_risk)
    return Reason("chance", number=round(100 * best.win_chance))
