"""The sheets over a table: its menu, the score sheet, and the discards with the round's moves."""

from typing import TYPE_CHECKING

from remi.i18n import _
from remi.screen.base import Sheet
from remi.screen.cards import fan
from remi.screen.markup import Child, h
from remi.screen.names import dotted, rules_name, seat_name
from remi.screen.table.results import score_sheet
from remi.screen.table.story import turn_words, turns

if TYPE_CHECKING:
    from remi.screen.table.game import GameScreen


class _TableSheet(Sheet):
    def __init__(self, game: "GameScreen") -> None:
        super().__init__(game.app)
        self.game = game


class GameMenu(_TableSheet):
    def title(self) -> str:
        sight = self.game.turn.sight
        return dotted(_("Round {number}", number=sight.number), rules_name(sight.view.round.rules))

    def body(self) -> Child:
        return self.game.menu_items()


class ScoresSheet(_TableSheet):
    def title(self) -> str:
        return _("Score sheet")

    def body(self) -> Child:
        return h("div", score_sheet(self.game.turn.sight), data_zone=None if self.game.ended else "scores")


class LogSheet(_TableSheet):
    def title(self) -> str:
        return _("Discards and moves")

    def body(self) -> Child:
        state, sight = self.game.turn.round, self.game.turn.sight
        me = sight.view.seat
        lines = [
            h("li", h("b", seat_name(sight.players, seat, me) + ": "), turn_words(moves, own=seat == me))
            for seat, moves in reversed(turns(state.history))
        ]
        return [
            h("h3", _("Discards, the top one last")),
            h("div.pile-spread", fan(state.discards)) if state.discards else h("p", _("No discards")),
            h("h3", _("Moves, the latest first")),
            h("ol.log", lines, reversed=True) if lines else h("p", _("Nobody has moved yet.")),
        ]
