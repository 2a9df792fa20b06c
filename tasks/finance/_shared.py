"""What several finance families need."""

from datetime import datetime

from clawgym.task import Draw
from clawgym.tasks.common.dates import DAY, working_morning


def morning_from(draw: Draw, zone: str, day: int, month: int | None = None) -> datetime:
    """A working morning in the week that starts on this day of the month."""
    drawn = working_morning(draw, zone)
    first = drawn.replace(month=month or drawn.month, day=day)
    return first + (drawn.weekday() - first.weekday()) % 7 * DAY
