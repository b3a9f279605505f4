"""The words for what can go wrong between friends, for the states of a seat, and for reactions."""

from collections.abc import Callable

from remi.engine.errors import Problem
from remi.game.players import Player
from remi.i18n import _
from remi.net.state import TableState
from remi.screen import problems
from remi.screen.names import seat_name

WORDS: dict[str, Callable[[problems.Facts], str]] = {
    "link_cut_short": lambda f: _("The link is cut short. Copy all of it, or ask for it again."),
    "link_damaged": lambda f: _("The link is damaged or cut short. Copy all of it, or ask for it again."),
    "link_newer": lambda f: _(
        "The link comes from a newer version of Remi. Update the app, and open it again."
    ),
    "link_older": lambda f: _(
        "The link comes from an older version of Remi. Ask your friend to update the app and send a new one."
    ),
    "no_invite": lambda f: _("There is no invite in that. Paste the whole link that your friend sent."),
    "no_reply": lambda f: _("There is no reply in that. Paste the whole link that your friend sent back."),
    "not_invite_but_reply": lambda f: _("That is a reply, not an invite. It is for the host to open."),
    "not_reply_but_invite": lambda f: _(
        "That is an invite, not a reply. Your friend opens it, taps Join, and sends a reply back."
    ),
    "invite_too_old": lambda f: _("This invite is more than a day old. Ask for a new one."),
    "invite_spent": lambda f: _("This invite has been used. Ask the host for a new one."),
    "own_invite": lambda f: _("This is your own invite. Send it to a friend."),
    "invite_used": lambda f: _("That invite has already been answered. Send your friend the new one."),
    "reply_repeated": lambda f: _(
        "That reply has been used. If your friend is not here, send the new invite."
    ),
    "invite_unknown": lambda f: _(
        "That reply answers an invite that is no longer open. Send your friend the new one."
    ),
    "no_webrtc": lambda f: _(
        "This browser allows no direct connections. Use a relay (see Connection), or another browser."
    ),
    "bad_address": lambda f: _("“{text}” is no address. Write it like {example}, or write off.", **f),
    "insecure_relay": lambda f: _("“{text}” is not secure: a relay's address starts with wss://.", **f),
    "too_many_addresses": lambda f: _("Give at most {most} addresses.", **f),
    # Why a guest's time at a table has ended
    "full": lambda f: _("The table is full. Ask the host to free a seat, then try again."),
    "started": lambda f: _(
        "The match has started, and every seat is taken. If one is yours, ask the host for a new invite."
    ),
    "removed": lambda f: _("The host has given your seat away."),
    "replaced": lambda f: _("Your seat is now played from another tab or device."),
    "closed": lambda f: _("The host has closed the table."),
    "left": lambda f: _("You have left the table."),
    "other_version": lambda f: _("The host has another version of Remi. Both of you, update the app."),
}


def explain(problem: Problem) -> str:
    return WORDS[problem.code](problem.facts) if problem.code in WORDS else problems.explain(problem)


def no_connection() -> str:
    return _(
        "No connection came about. Your friend's page must stay open. If it is, this network may allow "
        "none: join the same Wi-Fi, or use a relay (see Connection), and send the new invite."
    )


def presence_words(presence: str) -> str:
    return {
        "host": _("host"),
        "open": _("waiting for a friend"),
        "computer": "",
        "direct": _("connected directly"),
        "relay": _("connected through the relay"),
        "away": _("away"),
    }[presence]


def reactions() -> dict[str, tuple[str, str]]:
    return {
        "hello": ("👋", _("Hello!")),
        "bravo": ("👏", _("Well played!")),
        "laugh": ("😄", _("Ha ha!")),
        "wow": ("😮", _("Wow!")),
        "oops": ("🙈", _("Oops!")),
        "thanks": ("🙏", _("Thanks!")),
    }


def reaction_words(reaction: str) -> str:
    return " ".join(reactions()[reaction])


def name_at(state: TableState, seat: int) -> str:
    lobby = [Player(each.name, each.level) for each in state.seats]
    return seat_name(state.sight.players if state.sight else lobby, seat)
