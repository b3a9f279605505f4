"""A match as one seat sees it. The screen draws this, whether the match is here or on a host."""

from dataclasses import dataclass

from remi.engine.errors import Unreadable
from remi.engine.match import Length, Sheet, length_from_json, length_to_json, sheet_from_json, totals
from remi.engine.notation import view_from_json, view_to_json
from remi.engine.reading import Json, as_flag, as_number, as_object, required
from remi.engine.view import View
from remi.game.players import Player, players_from_json, players_to_json


@dataclass(frozen=True, slots=True)
class Sight:
    view: View
    players: tuple[Player, ...]
    length: Length
    sheet: Sheet  # with this round's row, once it is over
    number: int  # of this round, from 1
    dealer: int
    stopped: bool = False  # finished early, on the totals so far

    @property
    def over(self) -> bool:
        return self.stopped or (self.view.round.phase == "over" and self.length.reached(self.sheet))

    @property
    def totals(self) -> tuple[int, ...]:
        return totals(self.sheet, len(self.players))


def sight_to_json(sight: Sight) -> Json:
    return {
        "view": view_to_json(sight.view),
        "players": players_to_json(sight.players),
        "length": length_to_json(sight.length),
        "sheet": [list(row) for row in sight.sheet],
        "number": sight.number,
        "dealer": sight.dealer,
        "stopped": sight.stopped,
    }


def sight_from_json(value: object) -> Sight:
    data = as_object(value, "sight")
    view = view_from_json(required(data, "view"))
    players = players_from_json(required(data, "players"))
    if len(players) != view.round.players:
        raise Unreadable("contradiction", field="players")
    sheet = sheet_from_json(required(data, "sheet"), len(players))
    number = len(sheet) + (view.round.phase != "over")
    if number < 1 or data.get("number") != number:
        raise Unreadable("contradiction", field="number")
    return Sight(
        view,
        players,
        length_from_json(required(data, "length")),
        sheet,
        number,
        as_number(required(data, "dealer"), "dealer", 0, len(players) - 1),
        as_flag(required(data, "stopped"), "stopped"),
    )
