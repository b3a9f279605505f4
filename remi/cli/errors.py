"""The failure that a command reports in one line, with no traceback."""


class CommandError(Exception):
    """Its text names the cause and, where there is one, the remedy."""
