"""What a link carries after its `#`."""

from urllib.parse import quote, unquote

from remi.engine.errors import Unreadable

LINK_LIMIT = 20_000
# These describe how the app runs, and stay in the address. Every other key is used once.
LASTING = ("pace", "relay", "stun")

Link = dict[str, str]


def parse_link(fragment: str) -> Link:
    if len(fragment) > LINK_LIMIT:
        raise Unreadable("too_long", limit=LINK_LIMIT)
    pairs = (part.partition("=") for part in fragment.lstrip("#").replace("&amp;", "&").split("&"))
    return {key.strip().lower(): unquote(value).strip() for key, _sign, value in pairs if key.strip()}


def link_text(link: Link) -> str:
    return "&".join(f"{key}={quote(value, safe=':/')}" for key, value in link.items())
