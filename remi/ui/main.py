"""Starts the app once PyScript is running."""

from pyscript import document, window


def start() -> None:
    document.getElementById("app").textContent = "Remi"
    document.documentElement.dataset.state = "menu"
    window.remi.ready()
