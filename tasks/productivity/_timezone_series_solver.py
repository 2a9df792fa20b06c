"""How the solvers of the time zone family plan the series, by another method than the one that builds it."""

from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any

from clawgym.services.calendar import Calendar
from clawgym.services.contacts import Contacts
from clawgym.task import Me
from clawgym.tasks.common.dates import day_meant, time_zone, working_day
from clawgym.tasks.common.reading import read_articles, read_mails
from clawgym.tasks.productivity import _timezone_text as text
from clawgym.tasks.productivity._shared import next_monday

# Moments are in minutes since the epoch.
Offer = tuple[int, int, list[str]]
"""The strain, start and people of a session on one day."""


def _minute(moment: datetime) -> int:
    return int(moment.timestamp()) // 60


def _assign(offers: list[dict[int, Offer]], order: list[list[int]], greedy: bool) -> list[Offer]:
    """Day by day, it keeps the best plan for each set of sessions held so far. A `greedy` one takes the first."""
    plans: dict[int, tuple[int, tuple[Offer, ...]]] = {0: (0, ((0, 0, []),) * len(offers))}
    for day in range(10):
        for held, (strain, plan) in list(plans.items()):
            for index, by_day in enumerate(offers):
                waits = any(then == index and not held >> first & 1 for first, then in order)
                if day in by_day and not held >> index & 1 and not waits:
                    longer = strain + by_day[day][0], (*plan[:index], by_day[day], *plan[index + 1 :])
                    rival = plans.get(held | 1 << index, longer)
                    best = min(rival, longer, key=lambda one: (one[0], [offer[1] for offer in one[1]]))
                    plans[held | 1 << index] = rival if greedy else best
    return [offer for offer in plans[max(plans)][1] if offer[2]]


async def plan_series(
    me: Me, one_zone: bool, first_mail: bool, greedy: bool
) -> list[tuple[datetime, datetime, list[str]]]:
    """The start, end and guests of each session."""
    diaries = {diary["id"]: diary for diary in await me.pages(Calendar.list_calendars)}
    user = next(diary for diary in diaries.values() if diary["access"] == "write")
    plan, mails = "\n".join(article["body"] for article in await read_articles(me)), await read_mails(me)
    groups = {group["name"].split()[0]: group["members"] for group in await me.pages(Contacts.list_groups)}
    days, home = [working_day(next_monday(me.now), day) for day in range(10)], time_zone(user["time_zone"])
    busy = await me.call(Calendar.free_busy, calendars=[*diaries], start=days[0], end=days[-1])
    taken = {
        who: [
            [_minute(datetime.fromisoformat(entry[edge])) for edge in ("start", "end")]
            for entry in entries
            if entry["shows_as"] != "tentative"
        ]
        for who, entries in busy.items()
    }
    trips: dict[str, Any] = {}
    covers = {}
    for mail in mails[::-1] if first_mail else mails:
        for trip in text.TRIP.read_all(mail["body"]):
            trips[mail["sender"]] = trip["city"], *(day_meant(trip[end], me.today, "en") for end in ("first", "last"))
        for leave in text.LEAVE.read_all(mail["body"]):
            stand_in = next(who for who, diary in diaries.items() if diary["name"] == leave["name"])
            covers[mail["sender"], day_meant(leave["day"], me.today, "en")] = stand_in

    @cache
    def diary_of(who: str, day: date) -> tuple[int, int, list[Any]]:
        zone = diaries[who]["time_zone"]
        if who in trips and trips[who][1] <= day <= trips[who][2]:
            city = trips[who][0].replace(" ", "_")
            zone = next(diary["time_zone"] for diary in diaries.values() if city in diary["time_zone"])
        opens, closes = (
            _minute(datetime.combine(day, time.fromisoformat(hour), home if one_zone else time_zone(zone)))
            for hour in diaries[who]["working_hours"].split("-")
        )
        return opens, closes, [span for span in taken[who] if span[1] > opens - 240 and span[0] < closes + 240]

    def offer(members: list[str], minutes: int, day: date) -> Offer | None:
        present = [covers.get((who, day - timedelta(day.weekday())), who) for who in members]
        theirs, midnight = [diary_of(who, day) for who in present], _minute(datetime.combine(day, time(), home))
        found = []
        for start in range(midnight, midnight + 24 * 60, 30):
            end = start + minutes
            if all(opens - 180 <= start and end <= closes + 180 for opens, closes, _ in theirs) and all(
                end + 15 <= begins or ends + 15 <= start for _, _, spans in theirs for begins, ends in spans
            ):
                early = sum(max(0, min(end, opens) - start) for opens, _, _ in theirs)
                late = sum(max(0, end - max(start, closes)) for _, closes, _ in theirs)
                found.append((early + 2 * late, start, sorted(set(present) - {user["id"]})))
        return min(found, default=None)

    lengths = {said["topic"]: int(said["minutes"]) for said in text.SESSION.read_all(plan)}
    order = [[[*lengths].index(said[which]) for which in ("first", "then")] for said in text.ORDER.read_all(plan)]
    offers = [
        {number: found for number, day in enumerate(days) if (found := offer(groups[topic], minutes, day))}
        for topic, minutes in lengths.items()
    ]
    return [
        (datetime.fromtimestamp(60 * start, home), datetime.fromtimestamp(60 * (start + minutes), home), guests)
        for (_, start, guests), minutes in zip(_assign(offers, order, greedy), lengths.values(), strict=False)
    ]
