"""What the core calls."""

from typing import TYPE_CHECKING

from remi.coach.archive import ARCHIVE, keep, record_of
from remi.game.match import Match

if TYPE_CHECKING:
    from remi.screen.app import App

FORMATS = (ARCHIVE,)


def round_ended(app: "App", match: Match, seat: int, kind: str) -> None:
    if match.round.history:
        keep(app.store, record_of(match, seat))
