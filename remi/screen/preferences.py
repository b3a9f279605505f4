"""The settings sheet, with export, import and installing."""

from typing import Any

from remi.engine.errors import Problem
from remi.game.store import FILE_LIMIT, Format, StorageError, read_export
from remi.i18n import LANGUAGES, _
from remi.screen.base import Confirm, Sheet
from remi.screen.links import link_text
from remi.screen.markup import Child, h
from remi.screen.platform import Platform
from remi.screen.problems import explain
from remi.screen.settings import SETTINGS, settings_to_json
from remi.screen.table.solo import SAVES
from remi.screen.widgets import item, segments, select, switch


def install_help(platform: Platform) -> Child:
    offer = platform.install_offer()
    if offer == "prompt":
        return item("install", "install", _("Install Remi"), _("On your home screen, and with no network"))
    if offer == "ios":
        steps = [_("Tap Share in Safari."), _("Choose “Add to Home Screen”."), _("Tap Add.")]
        return [h("h3", _("Install Remi")), h("ol", [h("li", step) for step in steps])]
    return None


def stored_formats(entries: list[Any]) -> list[Format[Any]]:
    """Everything that the app stores, given the entry modules of the lazy parts."""
    return [SETTINGS, *SAVES.values(), *(form for entry in entries for form in entry.FORMATS)]


class SettingsSheet(Sheet):
    def title(self) -> str:
        return _("Settings")

    def body(self) -> Child:
        settings = self.app.settings
        themes = {"auto": _("Auto"), "light": _("Light"), "dark": _("Dark")}
        paces = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast"), "instant": _("Instant")}
        return [
            h(
                "div.form",
                select("language", _("Language"), LANGUAGES, settings.language),
                select("pace", _("Speed"), paces, self.app.pace),
                segments("theme", _("Theme"), themes, settings.theme),
                switch("toggle", _("Four-colour cards"), settings.four_colours, arg="four_colours"),
                switch("toggle", _("Sounds"), settings.sound, arg="sound"),
                switch("toggle", _("Vibration"), settings.vibration, arg="vibration"),
            ),
            item("friend-servers", "link", _("Connection"), _("The servers for playing with friends")),
            item("export", "export", _("Export to a file"), _("Games, statistics and settings")),
            item("import", "import", _("Import from a file")),
            install_help(self.app.platform),
        ]

    def on_theme(self, theme: str) -> None:
        self.app.settings.theme = theme

    def on_toggle(self, name: str) -> None:
        setattr(self.app.settings, name, not getattr(self.app.settings, name))

    def set_pace(self, pace: str) -> None:
        self.app.settings.pace = pace
        self.app.link.pop("pace", None)
        self.app.platform.set_hash(link_text(self.app.link))

    def on_friend_servers(self) -> None:
        self.app.parts.use("friends", lambda friends: friends.choose_servers(self.app))

    def on_export(self) -> None:
        app = self.app
        app.store.save(SETTINGS, settings_to_json(app.settings))
        name = f"remi-{app.platform.today()}.json"
        app.parts.use_all(
            lambda entries: app.platform.download(name, app.store.export(stored_formats(entries)))
        )

    def on_import(self) -> None:
        def picked(content: bytes) -> None:
            self.app.parts.use_all(lambda entries: self._offer(content, stored_formats(entries)))

        self.app.platform.pick_file(FILE_LIMIT, self.app.guarded(picked))

    def _offer(self, content: bytes, forms: list[Format[Any]]) -> None:
        app = self.app
        try:
            texts, aside = read_export(content, forms)
        except Problem as problem:
            app.notify(
                _("This file cannot be imported, and nothing was changed. {cause}", cause=explain(problem))
            )
            return

        def restore() -> None:
            try:
                app.store.restore(texts, aside)
            except StorageError:
                app.notify(_("The storage is full or blocked, so nothing was imported."))
                return
            app.store.frozen = True
            app.platform.reload()

        warning = _("It replaces the games, statistics and settings on this device.")
        app.open(Confirm(app, _("Import this file?"), warning, _("Import"), restore))
