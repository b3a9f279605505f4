"""Words that several of the coach's screens share."""

from collections.abc import Callable

from remi import i18n
from remi.coach.rule_sets import OWN
from remi.engine.errors import Problem
from remi.engine.rules import PRESETS
from remi.i18n import _
from remi.screen.app import App
from remi.screen.links import link_text
from remi.screen.names import rules_name
from remi.screen.problems import Facts, explain

WORDS: dict[str, Callable[[Facts], str]] = {
    "round_damaged": lambda f: _("The round in it is cut short or changed. Ask for the link again."),
    "bad_day": lambda f: _("“{text}” is no date. Write it like 2027-01-15.", **f),
    "day_to_come": lambda f: _("That day has not come yet."),
    "name_taken": lambda f: _("You already have rules called “{name}”.", **f),
    "too_many_sets": lambda f: _("There is room for {limit} sets of rules. Delete one first.", **f),
}


def cause(problem: Problem) -> str:
    return WORDS[problem.code](problem.facts) if problem.code in WORDS else explain(problem)


def day_text(day: str) -> str:
    year, month, number = day.split("-")
    return _("{year}-{month}-{day}", year=year, month=month, day=number)


def decimal(number: float) -> str:
    text = f"{round(number, 1) + 0.0:.1f}".replace("-", "−")
    return text if i18n.language() == "en" else text.replace(".", ",")


def label_name(label: str) -> str:
    """The name of a rule set in the statistics."""
    return rules_name(PRESETS[label]) if label in PRESETS else label.removeprefix(OWN) or _("House rules")


def address(app: App, **keys: str) -> str:
    return f"{app.platform.address}#{link_text(keys)}"
