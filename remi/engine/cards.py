"""Cards: small integers inside, `7h` outside. Twins from two decks are the same integer."""

from collections.abc import Iterable

from remi.engine.errors import Refusal, Unreadable
from remi.engine.reading import quote

Card = int
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "shdc"
ACE, KING, HIGH_ACE = 1, 13, 14
JOKER: Card = 52
HIDDEN: Card = 53

_TEXTS = (*(rank + suit for suit in SUITS for rank in RANKS), "X", "??")
_BY_TEXT = {text.lower(): card for card, text in enumerate(_TEXTS)}
# Phones follow a suit sign with an invisible selector that makes it an emoji.
_AS_TYPED = str.maketrans("♠♥♦♣♤♡♢♧,", "shdcshdc ", "\ufe0e\ufe0f\u200b\ufeff")


def make_card(rank: int, suit: int) -> Card:
    """The card of `rank` 1 to 14 (both ends are the ace) and `suit` 0 to 3."""
    return suit * 13 + (rank - 1) % 13


def rank_of(card: Card) -> int:
    return card % 13 + 1


def suit_of(card: Card) -> int:
    return card // 13


def card_text(card: Card) -> str:
    return _TEXTS[card]


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join([_TEXTS[card] for card in cards])


def words_of(text: str) -> list[str]:
    """Typed text as lower-case words, with suit signs as letters."""
    return text.translate(_AS_TYPED).lower().split()


def parse_card(word: str, *, hidden: bool = False) -> Card:
    card = _BY_TEXT.get(" ".join(words_of(word)).replace("10", "t"))
    if card is None:
        raise Unreadable("bad_card", text=quote(word))
    if card == HIDDEN and not hidden:
        raise Unreadable("hidden_card")
    return card


def parse_cards(text: str, *, hidden: bool = False) -> Cards:
    return tuple(parse_card(word, hidden=hidden) for word in text.replace(",", " ").split())


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    """The hand less one copy of each of `cards`."""
    rest = list(hand)
    for card in cards:
        if card not in rest:
            raise Refusal("card_not_held", card=card_text(card))
        rest.remove(card)
    return tuple(rest)
