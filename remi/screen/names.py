"""What cards and melds are called."""

from collections.abc import Iterable

from remi.engine.cards import HIDDEN, JOKER, Card, rank_of, suit_of
from remi.engine.melds import Meld
from remi.i18n import _

RANK_SIGNS = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUIT_SIGNS = "♠♥♦♣"


def card_sign(card: Card) -> str:
    """A card in running text: 10♥."""
    if card >= JOKER:
        return "??" if card == HIDDEN else "★"
    return RANK_SIGNS[rank_of(card)] + SUIT_SIGNS[suit_of(card)]


def card_signs(cards: Iterable[Card]) -> str:
    return " ".join(card_sign(card) for card in cards)


def rank_name(rank: int) -> str:
    names = {1: _("ace"), 11: _("jack"), 12: _("queen"), 13: _("king"), 14: _("ace")}
    return names.get(rank, str(rank))


def card_name(card: Card) -> str:
    """A card as a screen reader says it."""
    if card == JOKER:
        return _("joker")
    suit = (_("spades"), _("hearts"), _("diamonds"), _("clubs"))[suit_of(card)]
    return _("{rank} of {suit}", rank=rank_name(rank_of(card)), suit=suit)


def meld_name(meld: Meld) -> str:
    cards = ", ".join(
        _("joker as {rank}", rank=rank_name(meld.rank_at(index))) if card == JOKER else card_name(card)
        for index, card in enumerate(meld.cards)
    )
    return _("Run: {cards}", cards=cards) if meld.is_run else _("Group: {cards}", cards=cards)
