"""Cards in flight. Only transforms move, and only a card's face: its button is in place at once."""

from typing import Any

import js
from pyodide.ffi import create_proxy
from pyscript import document

from remi.screen.base import Flight
from remi.screen.cards import face
from remi.screen.markup import h, to_html
from remi.ui.dom import plain

Box = tuple[float, float, float]  # the centre, and the width

_DURATIONS = {"slow": 520, "normal": 360, "fast": 200}
_EASING = "cubic-bezier(.2,.7,.3,1)"
_SEAT_CARD_WIDTH = 24


def _box(element_id: str) -> Box | None:
    element = document.getElementById(element_id)
    if not element:
        return None
    # A card is measured by its face, which a finger may have carried away.
    inner = element.querySelector(":scope > .face, :scope > .count")
    rect = (inner or element).getBoundingClientRect()
    width = rect.width
    return (rect.left + width / 2, rect.top + rect.height / 2, width) if width else None


class Motion:
    def __init__(self) -> None:
        self._reduced = js.matchMedia("(prefers-reduced-motion: reduce)")
        self._layer = document.createElement("div")
        document.body.append(self._layer)
        self._sweep = create_proxy(self._remove_landed)

    def departures(self, flights: list[Flight], pace: str) -> dict[str, Box | None]:
        """Where the flights start. Call it before the page changes."""
        if not flights or pace == "instant" or self._reduced.matches:
            return {}
        return {source: _box(source) for source in {flight.source for flight in flights}}

    def fly(self, flights: list[Flight], departures: dict[str, Box | None], pace: str) -> None:
        if not departures:
            return
        duration = _DURATIONS[pace]
        gap = min(duration / 8, duration * 1.8 / len(flights))
        # Measure everything before starting anything, so that the page is laid out once.
        routes = [
            (flight, departures[flight.source] or _box(flight.source), _box(flight.target))
            for flight in flights
        ]
        for index, (flight, start, end) in enumerate(routes):
            if start and end:
                timing = plain(
                    {"duration": duration, "delay": index * gap, "easing": _EASING, "fill": "backwards"}
                )
                (self._land if flight.lands else self._vanish)(flight, start, end, timing)

    def _land(self, flight: Flight, start: Box, end: Box, timing: Any) -> None:
        away = f"translate({start[0] - end[0]}px,{start[1] - end[1]}px) scale({start[2] / end[2]})"
        card = document.getElementById(flight.target).firstElementChild
        card.animate(plain({"transform": [away, "none"]}), timing)

    def _vanish(self, flight: Flight, start: Box, end: Box, timing: Any) -> None:
        width = start[2]
        node = h("span.card.ghost", face(flight.card), style=f"--w:{width}px", aria_hidden=True)
        self._layer.insertAdjacentHTML("beforeend", to_html(node))
        ghost = self._layer.lastElementChild
        path = [
            f"translate({x - width / 2}px,{y - width * 0.7}px) scale({size / width})"
            for x, y, size in (start, (*end[:2], _SEAT_CARD_WIDTH))
        ]
        animation = ghost.animate(plain({"transform": path}), timing)
        animation.onfinish = animation.oncancel = self._sweep

    def _remove_landed(self, event: Any) -> None:
        event.target.effect.target.remove()
