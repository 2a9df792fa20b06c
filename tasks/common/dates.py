"""Dates and times."""

from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from clawgym.task import HOUSE_RULES, Draw
from clawgym.task.prompt import Language

DAY = timedelta(days=1)
_FIRST_MONDAY = date(2025, 1, 6)
_QUIET_WEEKS = (8, 9, 27, 28, 29, 41, 42, 43, 60, 61, 79, 80, 81, 93, 94, 95)
_MONTHS = "January February March April May June July August September October November December"


@cache
def time_zone(key: str) -> ZoneInfo:
    """`ZoneInfo` itself keeps only eight zones, and reads the others from disk again."""
    return ZoneInfo(key)


def working_morning(draw: Draw, zone: str) -> datetime:
    """A moment between 9 and 11 on a weekday in 2025 or 2026."""
    day = _FIRST_MONDAY + timedelta(7 * draw.integer(0, 100) + draw.integer(0, 4))
    return datetime.combine(day, time(draw.integer(9, 10), draw.integer(0, 59)), time_zone(zone))


def office_hour(draw: Draw, day: date, now: datetime) -> datetime:
    """A moment between 8 and 18 on `day`, in the time zone of `now`."""
    return datetime(day.year, day.month, day.day, draw.integer(8, 17), draw.integer(0, 59), tzinfo=now.tzinfo)


def quiet_morning(draw: Draw, zone: str) -> datetime:
    """A working morning with no public holiday in China or England from four days before to two weeks after."""
    day = _FIRST_MONDAY + timedelta(7 * draw.pick(_QUIET_WEEKS) + draw.integer(0, 4))
    return datetime.combine(day, time(draw.integer(9, 10), draw.integer(0, 59)), time_zone(zone))


def working_day(day: date, count: int) -> date:
    """The day `count` working days after a weekday, or before it if `count` is negative."""
    weeks, weekday = divmod(day.weekday() + count, 5)
    return day + timedelta(7 * weeks + weekday - day.weekday())


@cache
def spoken(day: date, language: Language) -> str:
    """A day as people write it in a message: `Monday 9 March`, or `3月9日（星期一）`."""
    weekday = HOUSE_RULES[language].weekdays[day.weekday()]
    if language == "zh":
        return f"{day.month}月{day.day}日（{weekday}）"
    return f"{weekday} {day.day} {_MONTHS.split()[day.month - 1]}"


def day_meant(text: str, today: date, language: Language) -> date:
    """For solvers: the day, within two months of `today`, that is `spoken` as `text`."""
    for distance in range(62):
        for day in (today + distance * DAY, today - distance * DAY):
            if spoken(day, language) == text:
                return day
    raise LookupError(f"{text!r} is no day near {today}")
