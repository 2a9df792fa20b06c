"""Dates and times."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from clawgym.task import Draw

DAY = timedelta(days=1)
_FIRST_MONDAY = date(2025, 1, 6)


def working_morning(draw: Draw, zone: str) -> datetime:
    """A moment between 9 and 11 on a weekday in 2025 or 2026."""
    day = _FIRST_MONDAY + timedelta(7 * draw.integer(0, 100) + draw.integer(0, 4))
    return datetime.combine(day, time(draw.integer(9, 10), draw.integer(0, 59)), ZoneInfo(zone))


def office_hour(draw: Draw, day: date, now: datetime) -> datetime:
    """A moment between 8 and 18 on `day`, in the time zone of `now`."""
    return datetime(day.year, day.month, day.day, draw.integer(8, 17), draw.integer(0, 59), tzinfo=now.tzinfo)
