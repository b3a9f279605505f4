"""Every screen of the coach fits, reads and is accessible."""

import pytest

from remi.i18n import LANGUAGES
from tests.browser.coach.tour import screens
from tests.browser.player import Player
from tests.browser.test_look import CUT_OFF, VIOLATIONS
from tests.browser.tour import SIZES


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_is_cut_off_at_any_size_or_at_twice_the_text_size(page, server, language):
    player = Player(page, f"{server.url}#pace=instant&lang={language}")
    for name in screens(player):
        for width, height in reversed(SIZES):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(CUT_OFF) == [], (name, width)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate(CUT_OFF) == [], (name, "200%")
        page.evaluate("document.documentElement.style.fontSize = ''")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violation(new_page, server, axe_source, theme):
    page = new_page(color_scheme=theme)
    player = Player(page, server.url + "#pace=instant")
    page.evaluate(axe_source)
    found = {name: page.evaluate(VIOLATIONS) for name in screens(player)}
    assert {name: faults for name, faults in found.items() if faults} == {}
