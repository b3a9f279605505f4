"""Runs the coach's thinking between events, so that the page keeps answering."""

from collections.abc import Callable
from typing import TypeVar

from remi.ai.work import Thinking
from remi.screen.app import App

T = TypeVar("T")


def in_slices(
    app: App,
    thinking: Thinking[T],
    then: Callable[[T], None],
    wanted: Callable[[], bool] = lambda: True,
    pause: float = 0,
) -> None:
    """Hand the answer to `then`, unless it has stopped being `wanted`."""

    def work() -> None:
        if not wanted():
            return
        try:
            next(thinking)
        except StopIteration as done:
            then(done.value)
            app.refresh()
        else:
            app.later(pause, work)

    app.later(pause, work)
