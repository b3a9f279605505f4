"""Who sits in a seat."""

import unicodedata
from dataclasses import dataclass

from remi.ai import LEVELS
from remi.engine.errors import Unreadable
from remi.engine.reading import Json, as_choice, as_list, as_object, as_text
from remi.engine.rules import MAX_PLAYERS, MIN_PLAYERS

NAME_LIMIT = 16


@dataclass(frozen=True, slots=True)
class Player:
    name: str = ""  # empty: the screen names the seat in its own language
    level: str | None = None  # a computer player's level; None for a person


def clean_name(text: str, limit: int = NAME_LIMIT) -> str:
    """A name on one line, within the limit, with no control or direction marks."""
    words = unicodedata.normalize("NFC", text[: limit * 20]).split()
    name = "".join(letter for letter in " ".join(words) if letter.isprintable())
    return name.strip()[:limit].strip()


def players_to_json(players: tuple[Player, ...]) -> list[Json]:
    return [{"name": player.name, "level": player.level} for player in players]


def players_from_json(value: object) -> tuple[Player, ...]:
    entries = [as_object(entry, "players") for entry in as_list(value, "players")]
    if not MIN_PLAYERS <= len(entries) <= MAX_PLAYERS:
        raise Unreadable("bad_player_count", count=len(entries))
    return tuple(
        Player(
            clean_name(as_text(entry.get("name", ""), "name")),
            None if entry.get("level") is None else as_choice(entry["level"], "level", LEVELS),
        )
        for entry in entries
    )
