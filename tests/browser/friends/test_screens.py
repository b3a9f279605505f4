"""Every screen of friend play is accessible, and fits a small phone."""

import pytest

from tests.browser.friends.tour import tour

TOO_WIDE = """() => [...document.querySelectorAll("#app :is(p, b, small, h1, h2, .button, select, label)")]
  .filter((each) => !each.closest(".unseen, [inert]") && each.getBoundingClientRect().width > 1)
  .filter((each) => each.getBoundingClientRect().right > innerWidth
    || each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.outerHTML)"""
VIOLATIONS = """async () => (await axe.run()).violations
  .flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html}`))"""


@pytest.mark.parametrize(("locale", "scheme"), [("sr-Cyrl", "light"), ("nb", "dark")])
def test_every_screen(friend, server, axe_source, locale, scheme):
    options = {"locale": locale, "color_scheme": scheme, "reduced_motion": "reduce"}
    found = {}
    for name, who in tour(friend("Aleksandra Marić", **options), friend("W" * 16, **options), server):
        if not who.page.evaluate("'axe' in window"):
            who.page.evaluate(axe_source)
        found[name] = who.page.evaluate(VIOLATIONS) + who.page.evaluate(TOO_WIDE)
    assert len(found) > 12
    assert not {name: faults for name, faults in found.items() if faults}
