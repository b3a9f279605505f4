"""Finished rounds: kept for review, and packed into links."""

import base64
import json
import zlib
from typing import NamedTuple

from remi.engine.errors import Unreadable
from remi.engine.reading import Json, as_list, as_number, as_object, as_text, parse_json, required
from remi.game.match import Match, match_from_json, match_to_json
from remi.game.players import players_from_json
from remi.game.store import Format, Store

KEPT_ROUNDS = 30
UNPACKED_LIMIT = 60_000


class Record(NamedTuple):
    """A finished round, with the match as it stood, and the seat that it was played from."""

    match: Match
    seat: int


def record_to_json(record: Record) -> Json:
    return match_to_json(record.match) | {"seat": record.seat}


def record_from_json(value: object) -> Record:
    data = as_object(value, "round")
    match = match_from_json(data)
    if match.round.phase != "over" or not match.round.history:
        raise Unreadable("contradiction", field="moves")
    return Record(match, as_number(required(data, "seat"), "seat", 0, len(match.players) - 1))


def checksum(*values: object) -> int:
    return zlib.crc32(json.dumps(values, sort_keys=True).encode())


def key_of(data: Json) -> int:
    """Tells one round from another, and ties a kept round to its line in the statistics."""
    return checksum(data["position"], data["moves"], data["seat"])


def _read_kept(value: object) -> Json:
    # A round is replayed only when it is opened: replaying them all would stall the page.
    data = as_object(value, "rounds")
    players = players_from_json(required(data, "players"))
    as_number(required(data, "seat"), "seat", 0, len(players) - 1)
    as_object(required(data, "position"), "position")
    for move in as_list(required(data, "moves"), "moves"):
        as_text(move, "moves")
    return data


ARCHIVE = Format("rounds", 1, lambda data: [*map(_read_kept, as_list(required(data, "rounds"), "rounds"))])
_LINK = Format("round", 1, record_from_json)


def kept_rounds(store: Store) -> dict[int, Json]:
    """By key, the oldest first."""
    return {key_of(data): data for data in store.load(ARCHIVE) or []}


def keep(store: Store, record: Record) -> int:
    """Keep the round, dropping the oldest past the limit. Gives its key."""
    data = record_to_json(record)
    key = key_of(data)
    others = [kept for other, kept in kept_rounds(store).items() if other != key]
    store.save(ARCHIVE, {"rounds": [*others, data][-KEPT_ROUNDS:]})
    return key


def packed(record: Record) -> str:
    """The round in letters and digits, which no messenger takes for markup."""
    text = json.dumps({"version": _LINK.version, **record_to_json(record)}, separators=(",", ":"))
    return base64.b32encode(zlib.compress(text.encode(), 9)).decode().rstrip("=").lower()


def unpacked(text: str) -> Record:
    # A pasted link may have line breaks in it, or the sentence's full stop after it.
    letters = "".join(letter for letter in text if letter.isascii() and letter.isalnum())
    inflater = zlib.decompressobj()
    try:
        data = base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
        content = inflater.decompress(data, UNPACKED_LIMIT + 1).decode()
    except (ValueError, zlib.error):
        raise Unreadable("round_damaged") from None
    if not inflater.eof and len(content) <= UNPACKED_LIMIT:
        raise Unreadable("round_damaged")
    return _LINK.parse(parse_json(content, UNPACKED_LIMIT))
