"""Retakes the README's picture: `uv run python -m scripts.pictures`."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from remi.cli.site.assemble import assemble
from tests.browser.launch import NO_HELPERS, PHONE, SiteServer, launch
from tests.browser.player import Player
from tests.browser.tour import screens

TARGET = Path(__file__).parents[1] / "docs" / "table.png"
WANTED = ("opening", "crowded", "round-over")
GAP = 24


def main():
    with SiteServer(assemble(NO_HELPERS)) as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(**PHONE, device_scale_factor=1.5)
        player = Player(page, server.url + "#pace=instant")
        shots = [Image.open(BytesIO(page.screenshot())) for name in screens(player) if name in WANTED]
    width, height = shots[0].size
    picture = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    for index, shot in enumerate(shots):
        picture.paste(shot, (index * (width + GAP), 0))
    picture.save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
