"""The flags that `build` and `serve` share: the helpers that friend play uses on this site."""

import argparse
import re

from remi.cli.errors import CommandError

HOST = r"(\[[0-9a-f:]+\]|[\w.-]+)(:\d{1,5})?"
# For each flag: what it names, the form of its address, and an example.
FLAGS = {
    "relay": (
        "an MQTT broker",
        rf"(wss://([^\s/@]+@)?{HOST}|ws://(localhost|127\.0\.0\.1)(:\d{{1,5}})?)([/?]\S*)?",
        "wss://example.org:8884/mqtt",
    ),
    "stun": ("a STUN server", rf"stuns?:{HOST}", "stun:example.org:3478"),
    "turn": ("a TURN server", rf"turns?:(\S+@)?{HOST}(\?\S+)?", "turn:user:password@example.org:3478"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    for flag, (what, _form, example) in FLAGS.items():
        parser.add_argument(
            f"--{flag}",
            action="append",
            metavar="URL",
            help=f"{what} for friend play, such as {example}, or off; may be repeated",
        )


def read(args: argparse.Namespace) -> dict[str, list[str]]:
    """The addresses by flag. A flag that was not given is absent, and `off` is an empty list."""
    settings = {}
    for flag, (_what, form, example) in FLAGS.items():
        if given := [address.strip() for address in getattr(args, flag) or ()]:
            settings[flag] = [address for address in given if address.lower() != "off"]
            if 0 < len(settings[flag]) < len(given):
                raise CommandError(f"--{flag} is given both an address and off")
            for address in settings[flag]:
                if not re.fullmatch(form, address, re.IGNORECASE):
                    raise CommandError(f"--{flag} takes off or an address like {example}, not {address!r}")
    return settings
