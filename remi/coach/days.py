"""Dates, as `YYYY-MM-DD`."""

import re
from datetime import date

from remi.engine.errors import Unreadable
from remi.engine.reading import as_text, quote


def as_day(value: object) -> str:
    text = as_text(value, "day")
    found = re.fullmatch(r"\s*(\d{4})[-./](\d\d?)[-./](\d\d?)\W*", text)
    try:
        if found:
            return date(*map(int, found.groups())).isoformat()
    except ValueError:
        pass
    raise Unreadable("bad_day", text=quote(text))


def day_number(day: str) -> int:
    return date.fromisoformat(day).toordinal()
