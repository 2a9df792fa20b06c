"""Virtual time. Nothing in an episode sleeps or reads the wall clock."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta


@dataclass(slots=True)
class Clock:
    """A task's own clock. `start` carries the task's time zone."""

    start: datetime
    elapsed_s: float = 0.0

    @property
    def now(self) -> datetime:
        # Adding in UTC keeps elapsed time right across a daylight saving change.
        moment = self.start.astimezone(UTC) + timedelta(seconds=int(self.elapsed_s))
        return moment.astimezone(self.start.tzinfo)

    @property
    def today(self) -> date:
        return self.now.date()

    def local(self, moment: datetime) -> datetime:
        """`moment` in the task's time zone, which is also what a time without an offset means."""
        zone = self.start.tzinfo
        return moment.replace(tzinfo=zone) if moment.tzinfo is None else moment.astimezone(zone)
