"""The flags that `build` and `serve` share: the servers that friend play uses on this site."""

import argparse

from remi.cli.errors import CommandError
from remi.engine.errors import Unreadable
from remi.net.servers import ADDRESS_LIMIT, EXAMPLES, KINDS, MOST_ADDRESSES, parse_addresses


def configure(parser: argparse.ArgumentParser) -> None:
    for kind in KINDS:
        parser.add_argument(
            f"--{kind}",
            action="append",
            metavar="URL",
            help=f"for friend play: an address like {EXAMPLES[kind]}, or off; may be repeated",
        )


def read(args: argparse.Namespace) -> dict[str, list[str]]:
    """The addresses by kind. A flag that was not given is absent, and `off` is an empty list."""
    return {kind: _addresses(kind, given) for kind in KINDS if (given := getattr(args, kind))}


def _addresses(kind: str, given: list[str]) -> list[str]:
    text = " ".join(given)
    if len(given) > 1 and "off" in text.lower().split():
        raise CommandError(f"--{kind} is given both an address and off")
    try:
        return list(parse_addresses(kind, text))
    except Unreadable as error:
        raise CommandError(
            f"--{kind} takes off, or up to {MOST_ADDRESSES} addresses like {EXAMPLES[kind]} "
            f"of at most {ADDRESS_LIMIT} characters, not {text!r}"
        ) from error
