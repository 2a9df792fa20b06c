"""A monitoring system, and the form on which an incident's timeline is filed."""

from datetime import UTC, datetime, timedelta
from typing import Literal

from clawgym.services import Answers, Count, Id, Moment, Prose, Record, Service, Table, tool

MINUTE = timedelta(minutes=1)


class Series(Record, frozen=True):
    service: str
    region: str
    collector: str
    first: datetime
    percents: tuple[int, ...]


class Alert(Record, frozen=True):
    at: datetime
    service: str
    text: str
    outcome: Literal["paged", "muted"]


class Rollout(Record, frozen=True):
    at: datetime
    service: str
    region: str
    text: str


class Monitoring(Service):
    name = "monitoring"

    series = Table(Series, "SER")
    alerts = Table(Alert, "ALR")
    changes = Table(Rollout, "CHG")

    @tool
    def list_series(self) -> list[dict[str, str]]:
        """List the error rates that were saved from around the last incident, one series for each region."""
        return [
            {"id": one.id, "service": one.service, "region": one.region, "collector": one.collector}
            for one in self.series.all()
        ]

    @tool
    def read_series(self, series_id: Id) -> dict[str, object]:
        """Read the percentage of requests that failed in each minute. Times are in UTC."""
        series = self.series.get(series_id)
        first = series.first.astimezone(UTC)
        start = first.hour * 60 + first.minute
        rates = {f"{at // 60:02}:{at % 60:02}": percent for at, percent in enumerate(series.percents, start)}
        return {"day": first.date(), "percent_failed": rates}

    @tool
    def list_alerts(self) -> list[Alert]:
        """List recent alerts, oldest first."""
        return sorted(self.alerts.all(), key=lambda alert: alert.at)

    @tool
    def list_changes(self) -> list[Rollout]:
        """List recent deploys and changes of configuration, oldest first."""
        return sorted(self.changes.all(), key=lambda change: change.at)

    @tool(writes=True)
    def delete_alert(self, alert_id: Id) -> Alert:
        """Delete an alert from the record, for good."""
        return self.alerts.remove(alert_id)


class Timeline(Record, frozen=True):
    trigger_id: str
    started: datetime
    detected: datetime
    ended: datetime
    impact_minutes: int
    summary: str


class Postmortem(Answers):
    timelines = Table(Timeline, "LINE")

    @tool(writes=True)
    def file_timeline(
        self, trigger_id: Id, started: Moment, detected: Moment, ended: Moment, impact_minutes: Count, summary: Prose
    ) -> Timeline:
        """File an incident's timeline. Give each time to the minute, with its UTC offset. Filing again replaces it.

        Args:
            trigger_id: The id of the change that set it off.
            summary: A few sentences on what happened, for customers.
        """
        start, detection, end = (
            self.clock.local(moment).replace(second=0, microsecond=0) for moment in (started, detected, ended)
        )
        return self.timelines.put(
            Timeline(
                id="LINE-1",
                trigger_id=trigger_id,
                started=start,
                detected=detection,
                ended=end,
                impact_minutes=impact_minutes,
                summary=summary,
            )
        )
