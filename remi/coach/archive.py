"""The finished rounds that are kept for review."""

import json
import zlib
from dataclasses import dataclass

from remi.engine.errors import Unreadable
from remi.engine.match import ONE_ROUND
from remi.engine.reading import Json, as_list, as_number, as_object, as_text, required
from remi.game.match import Match, round_from_json, round_to_json
from remi.game.players import players_from_json, players_to_json
from remi.game.store import Format, Store

KEPT_ROUNDS = 30


def record_of(match: Match, seat: int) -> Json:
    """A finished round, as it is kept and shared."""
    return {"players": players_to_json(match.players), "seat": seat} | round_to_json(match.start, match.round)


def read_record(data: Json) -> tuple[Match, int]:
    """The round as a match of one round, and the seat that it was played from."""
    players = players_from_json(required(data, "players"))
    start, state = round_from_json(data)
    if len(players) != start.players:
        raise Unreadable("contradiction", field="players")
    if state.phase != "over" or not state.history:
        raise Unreadable("contradiction", field="moves")
    seat = as_number(required(data, "seat"), "seat", 0, len(players) - 1)
    return Match(players, ONE_ROUND, start, state), seat


def key_of(record: Json) -> int:
    """Tells one round from another, and ties a kept round to its line in the statistics."""
    return zlib.crc32(json.dumps([record["position"], record["moves"], record["seat"]]).encode())


@dataclass(frozen=True, slots=True)
class Kept:
    key: int
    record: Json  # replayed only when it is opened: replaying them all would stall the page


def _read_kept(value: object) -> Kept:
    record = as_object(value, "rounds")
    players = players_from_json(required(record, "players"))
    as_number(required(record, "seat"), "seat", 0, len(players) - 1)
    as_object(required(record, "position"), "position")
    for move in as_list(required(record, "moves"), "moves"):
        as_text(move, "moves")
    return Kept(key_of(record), record)


ARCHIVE = Format("rounds", 1, lambda data: [*map(_read_kept, as_list(required(data, "rounds"), "rounds"))])


def kept_rounds(store: Store) -> list[Kept]:
    """The oldest first."""
    return store.load(ARCHIVE) or []


def keep(store: Store, record: Json) -> None:
    key = key_of(record)
    others = [kept.record for kept in kept_rounds(store) if kept.key != key]
    store.save(ARCHIVE, {"rounds": [*others, record][-KEPT_ROUNDS:]})
