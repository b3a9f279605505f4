"""A round for learning. It has a document of its own, so it never costs the player their match."""

from remi.i18n import _
from remi.screen.markup import Child, Node, h
from remi.screen.table.solo import SoloGame
from remi.screen.widgets import item


class Practice(SoloGame):
    def round_ended(self) -> None:
        """Practice is left out of the statistics."""

    def can_finish(self) -> bool:
        return False

    def menu_items(self) -> Child:
        return [
            item("log", "history", _("Discards and moves")),
            item("rules", "book", _("Rules")),
            item("settings", "settings", _("Settings")),
            item("learn", "learn", _("Learn")),
            item("menu", "home", _("Main menu")),
        ]

    def on_learn(self) -> None:
        self.app.show_menu()
        self.app.tap("learn")


def band(title: str, *content: Child) -> Node:
    """The coach's words, over the table."""
    return h("div.band", h("b", title), content, role="status", tabindex=0)


def cheer(*content: Child) -> Node:
    return h("div.cheer", content)
