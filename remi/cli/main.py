"""The `remi` command line. Each command is a module with `configure(parser)` and `run(args)`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from remi.cli.errors import CommandError

COMMANDS = {
    "serve": "serve the app on this machine (the default)",
    "build": "write the app as static files",
    "check": "judge moves, one JSON object a line",
    "advise": "play views, one JSON object a line",
    "arena": "play bots against each other and report their strength",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    parser = argparse.ArgumentParser(prog="remi", description="Remi, the rummy of Serbia and Norway.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported, so that `check` and `advise` start at once.
        if name == words[0]:
            module = import_module(f"remi.cli.{name}")
            module.configure(command)
    args = parser.parse_args(words)
    try:
        module.run(args)
    except CommandError as error:
        print(f"remi: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone. Python's own flush at exit would fail on the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
