"""Starts the app once PyScript is running."""

import js

from remi.ui.browser import Browser


def start() -> None:
    Browser().app.start(js.location.hash)
