"""What can go wrong: a stable code and the facts that explain it. Words are added at the edge."""


class Problem(Exception):
    def __init__(self, code: str, **facts: int | str) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def __str__(self) -> str:
        return " ".join([self.code, *(f"{name}={value!r}" for name, value in self.facts.items())])


class Refusal(Problem):
    """A move that the rules do not allow."""


class Unreadable(Problem):
    """Input that is no card, move, position or set of rules."""
