"""How large the cards can be, and where each card of the hand lies. Sizes are CSS pixels."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

ASPECT = 1.4
# These match `.fan` and `.melds` in the styles.
FAN_STEP = 0.6
MELD_PADDING = 4
MELD_GAP = 6
# Few sizes, so that melds stay put until the table is really full.
_TABLE_WIDTHS = (84, 72, 60, 50, 43, 38, 35, 33, 31, 28, 26)

HAND_STEP = 0.7  # of a card's width, at the least: its whole mark
ROW_STEP = 1.02  # of a card's width: the mark of the row behind
LIFT = 9  # a selected card rises by this much


class TableLayout(NamedTuple):
    card_width: int
    scrolls: bool


class HandLayout(NamedTuple):
    card_width: int
    places: tuple[tuple[int, int], ...]


@lru_cache(maxsize=8)
def table_layout(lengths: tuple[int, ...], width: int, height: int) -> TableLayout:
    """The largest cards with which melds of these lengths all show."""
    for card in _TABLE_WIDTHS:
        if card > max(width / 6.5, _TABLE_WIDTHS[-1]) or card > max(height / 3.4, 43):
            continue
        widths = [card * (1 + FAN_STEP * (length - 1)) + MELD_PADDING for length in lengths]
        rows, used = 1, 0.0
        for meld in widths:
            if used and used + meld > width:
                rows, used = rows + 1, 0.0
            used += meld + MELD_GAP
        if (
            max(widths, default=0) <= width
            and rows * (card * ASPECT + MELD_PADDING + MELD_GAP) - MELD_GAP <= height
        ):
            return TableLayout(card, scrolls=False)
    return TableLayout(_TABLE_WIDTHS[-1], scrolls=True)


@lru_cache(maxsize=8)
def hand_layout(count: int, width: int, height: int) -> HandLayout:
    def card_width(rows: int) -> float:
        across = width / (1 + HAND_STEP * (ceil(count / rows) - 1)) if count else width
        return min(across, (height - LIFT) / (ASPECT + ROW_STEP * (rows - 1)), width / 5.4, 104)

    rows = max((1, 2, 3), key=lambda rows: card_width(rows) - rows)
    card, per_row = max(16, int(card_width(rows))), max(1, ceil(count / rows))
    step = min(card + 4, (width - card) / (per_row - 1)) if per_row > 1 else 0
    top = LIFT + (height - LIFT - card * (ASPECT + ROW_STEP * (rows - 1))) / 2
    places = []
    for index in range(count):
        row, column = divmod(index, per_row)
        in_row = min(per_row, count - row * per_row)
        left = (width - card - step * (in_row - 1)) / 2
        places.append((round(left + column * step), round(top + row * card * ROW_STEP)))
    return HandLayout(card, tuple(places))
