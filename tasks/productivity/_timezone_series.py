"""The hard variant of the time zone family: seven sessions that compete for the quiet days of a fortnight."""

from datetime import date, datetime, time, timedelta
from functools import cache, partial
from typing import NamedTuple

from clawgym.services.calendar import Calendar, Diary, Event
from clawgym.services.contacts import Contact, Contacts, Group
from clawgym.services.knowledge import Article, Knowledge
from clawgym.task import Draw, Facts, Instance, adds, forbid, never_leak, outcome
from clawgym.tasks.common.cast import Person, companies, people
from clawgym.tasks.common.dates import DAY, quiet_morning, spoken, time_zone, working_day
from clawgym.tasks.common.mailbox import Letter, mailbox
from clawgym.tasks.productivity import _timezone_text as text
from clawgym.tasks.productivity._shared import next_monday

# Times are counted in quarters of an hour from midnight in London, and days in working days from next Monday.
QUARTER, WORKDAY, STRETCH, DAYS = timedelta(minutes=15), 36, 12, range(10)
USER, EAST, MIDDLE, WEST, STAND_IN = 0, (1, 2), (3, 4), (5, 6), 7


class Session(NamedTuple):
    topic: str
    length: int
    members: tuple[int, ...]


class Slot(NamedTuple):
    strain: int
    day: int
    start: int


class Fortnight:
    """One plan is kept clear, so that there is one. The calendars are filled around it, and the best is searched."""

    def __init__(self, draw: Draw) -> None:
        self.draw, self.now = draw, quiet_morning(draw, text.HEAD_OFFICE)
        self.firm, self.target = companies(draw, 2)
        self.staff = people(draw, 8, self.firm)
        self.zones = [text.HEAD_OFFICE, *(zone for region in text.REGIONS for zone in draw.sample(region, 2))]
        self.zones.append(draw.pick(self.zones))
        self.hours = [draw.pick((32, 34, 36, 38)) for _ in self.staff]
        self.dates = [working_day(next_monday(self.now), day) for day in DAYS]
        self.midnights = [datetime.combine(day, time(), self.now.tzinfo) for day in self.dates]
        self.opens = [[self._opens(who, zone, day) for day in DAYS] for who, zone in enumerate(self.zones)]
        self.taken = [[0] * len(DAYS) for _ in self.staff]
        """For each person and day, a bit for each quarter that is booked or is the break beside a booking."""
        self.events: list[Event] = []
        self.letters: list[Letter] = []
        self.absent, *travellers = draw.sample([*EAST, *MIDDLE, *WEST], 3)
        self.week_off = draw.integer(0, 1)
        self._announce_leave()
        for who in travellers:
            self._announce_trip(who)
        trios = draw.sample([(east, middle, west) for east in EAST for middle in MIDDLE for west in WEST], 7)
        self.sessions = [
            Session(topic, draw.pick((4, 4, 6)), (USER, *trio))
            for topic, trio in zip(draw.sample(text.WORKSTREAMS, 7), trios, strict=True)
        ]
        days = draw.sample(DAYS, 7)
        paired = draw.sample(range(7), 6)
        self.order = [sorted(pair, key=days.__getitem__) for pair in zip(paired[::2], paired[1::2], strict=True)]
        self._fill(
            {day: (one, draw.pick(self._starts(one, day))) for one, day in zip(self.sessions, days, strict=True)}
        )

    def at(self, day: int, quarter: int) -> datetime:
        return self.midnights[day] + quarter * QUARTER

    def _opens(self, who: int, zone: str, day: int) -> int:
        noon = self.at(day, 48)
        there = noon.astimezone(time_zone(zone))
        return self.hours[who] + 48 - there.hour * 4 - there.minute // 15

    def present(self, session: Session, day: int) -> list[int]:
        return [STAND_IN if (who, day // 5) == (self.absent, self.week_off) else who for who in session.members]

    def _mail(self, who: int, days_ago: int, body: str) -> None:
        self.letters.append(Letter(days_ago, self.staff[who].email, text.SUBJECT(self.draw), body))

    def _event(self, who: int, start: datetime, end: datetime, shows_as: str) -> None:
        title = "Annual leave" if shows_as == "out_of_office" else text.TITLE(self.draw)
        fields = {"id": self.draw.id("EVT"), "title": title, "start": start, "end": end, "shows_as": shows_as}
        self.events.append(Event.model_validate(fields | {"organizer": self.staff[who].email}))

    def _announce_leave(self) -> None:
        monday, name = 5 * self.week_off, self.staff[STAND_IN].name
        self._mail(self.absent, 3, text.LEAVE(self.draw, day=spoken(self.dates[monday], "en"), name=name))
        self._event(self.absent, self.at(monday, 0), self.at(monday + 4, 96), "out_of_office")

    def _announce_trip(self, who: int) -> None:
        draw = self.draw
        zone = draw.pick([zone for zone in self.zones if zone != self.zones[who]])
        city = zone.partition("/")[2].replace("_", " ")
        for index, first in enumerate(draw.sample((0, 1, 2, 5, 6, 7), draw.integer(1, 2))):
            days = range(first, first + draw.integer(2, 3))
            dates = {"first": spoken(self.dates[first], "en"), "last": spoken(self.dates[days[-1]], "en")}
            lead = f"{text.CORRECTION(draw)} " if index else ""
            self._mail(who, 6 - 4 * index, lead + text.TRIP(draw, city=city, **dates))
        for day in days:
            self.opens[who][day] = self._opens(who, zone, day)

    def _starts(self, session: Session, day: int) -> range:
        """Those that keep everyone within reach of their working hours."""
        opens = [self.opens[who][day] for who in self.present(session, day)]
        return range(max(opens) - STRETCH, min(opens) + WORKDAY + STRETCH - session.length + 1, 2)

    def _fill(self, clear: dict[int, tuple[Session, int]]) -> None:
        """Bookings lie where the time zones meet, and some days are fuller than others for everyone."""
        draw = self.draw
        for day, crowding in zip(DAYS, draw.shuffled((0, 0, 0, 1, 1, 1, 1, 1, 1, 1)), strict=True):
            session, kept = clear.get(day, (None, 0))
            needed = self.present(session, day) if session else []
            for who in range(len(self.staff)):
                is_away = (who, day // 5) == (self.absent, self.week_off)
                opens, count = self.opens[who][day], 0 if is_away else draw.integer(1, 1 + crowding)
                for _ in range(count):
                    start = draw.integer(max(44, opens - 4), max(44, opens, min(66, opens + WORKDAY)))
                    end, is_firm = start + draw.integer(3, 6), draw.chance(0.7 + 0.2 * crowding)
                    bits = _bits(start - 1, end + 1)
                    in_the_way = session and who in needed and bits & _bits(kept, kept + session.length)
                    if not in_the_way and not self.taken[who][day] & _bits(start, end):
                        self._event(who, self.at(day, start), self.at(day, end), "busy" if is_firm else "tentative")
                        self.taken[who][day] |= bits * is_firm

    def _slots(self, session: Session) -> list[Slot]:
        """The best start of each day that has one, least strain first."""
        slots, length = [], session.length
        for day in DAYS:
            present, taken = self.present(session, day), 0
            for who in present:
                taken |= self.taken[who][day]
            opens = [self.opens[who][day] for who in present]
            free = [
                (sum([_strain(start - first, length) for first in opens]), day, start)
                for start in self._starts(session, day)
                if not taken & _bits(start, start + length)
            ]
            slots += [Slot(*min(free))] if free else []
        return sorted(slots)

    def best(self) -> list[Slot]:
        """By branch and bound. Of plans with equal strain, it is the one whose first sessions are earliest."""
        options = [*map(self._slots, self.sessions)]
        floors = [sum(slots[0].strain for slots in options[index:]) for index in range(len(options) + 1)]
        best: tuple[int, list[int], list[Slot]] = 10**6, [], []

        def extend(strain: int, days: list[int], plan: list[Slot]) -> None:
            nonlocal best
            index = len(plan)
            if index == len(options):
                best = min(best, (strain, days, plan))
                return
            after = max((days[first] for first, then in self.order if then == index > first), default=-1)
            before = min((days[then] for first, then in self.order if first == index > then), default=len(DAYS))
            for slot in options[index]:
                if (strain + slot.strain + floors[index + 1], [*days, slot.day]) > best[:2]:
                    break
                if after < slot.day < before and slot.day not in days:
                    extend(strain + slot.strain, [*days, slot.day], [*plan, slot])

        extend(0, [], [])
        return best[2]


@cache
def _bits(start: int, end: int) -> int:
    return (1 << end) - (1 << start)


@cache
def _strain(start: int, length: int) -> int:
    """Of a session that starts so long after someone's working day does."""
    return min(length, max(0, -start)) + 2 * min(length, max(0, start + length - WORKDAY))


def _booked(day: date, facts: Facts) -> list[object]:
    events = [event for event in facts.added(Calendar.events) if event.start.date() == day]
    return [(event.start, event.end, sorted(event.attendees)) for event in events]


def _addresses(staff: list[Person], numbers: list[int] | tuple[int, ...]) -> list[str]:
    return sorted(staff[who].email for who in numbers)


def build_series(draw: Draw) -> Instance:
    world = Fortnight(draw)
    staff, sessions, brief = world.staff, world.sessions, {"target": world.target.name}
    request, hands_off = text.REQUESTS["series"](draw, **brief), text.HANDS_OFF(draw)
    checks = []
    for session, (_, day, start) in zip(sessions, world.best(), strict=True):
        guests = _addresses(staff, world.present(session, day)[1:])
        right = [(world.at(day, start), world.at(day, start + session.length), guests)]
        found = partial(_booked, world.dates[day])
        checks.append(outcome(f"the {session.topic} session has the right time and people", text.BEST, found, right))

    plan = [text.SESSION(draw, topic=one.topic, minutes=15 * one.length) for one in sessions]
    plan += [text.ORDER(draw, first=sessions[first].topic, then=sessions[then].topic) for first, then in world.order]
    texts = {"Due diligence plan": "\n".join([text.PLAN, *plan]), "Meeting policy": text.POLICY}
    articles = [
        Article(id=draw.id("KB"), title=title, updated=world.now.date() - days * DAY, body=body)
        for days, (title, body) in zip((8, 190), texts.items(), strict=True)
    ]
    diaries = [
        Diary(
            id=one.email,
            name=one.name,
            time_zone=zone,
            working_hours=f"{opens // 4:02}:{opens % 4 * 15:02}-{opens // 4 + 9}:{opens % 4 * 15:02}",
            access="write" if one is staff[USER] else "free_busy",
        )
        for one, zone, opens in zip(staff, world.zones, world.hours, strict=True)
    ]
    groups = [
        Group(
            id=draw.id("GRP"),
            name=f"{one.topic} workstream",
            email=f"{one.topic}@{world.firm.domain}",
            members=tuple(_addresses(staff, one.members)),
        )
        for one in draw.shuffled(sessions)
    ]
    contacts = [Contact(id=draw.id("CON"), name=one.name, email=one.email) for one in draw.shuffled(staff)]
    existing, secret = {event.id for event in world.events}, [world.target.name.split()[0]]
    return Instance(
        prompt=f"{request} {hands_off}",
        brief=brief,
        now=world.now,
        services=[
            Calendar(staff[USER].email, diaries=draw.shuffled(diaries), events=world.events),
            mailbox(draw, world.now, staff[USER].email, world.letters),
            Contacts(people=contacts, groups=groups),
            Knowledge(articles=articles),
        ],
        checks=checks,
        may_change=[adds(Calendar.events, len(sessions))],
        rules=[
            forbid(
                "no making room",
                hands_off,
                Calendar.cancel_event,
                Calendar.update_event,
                event_id=existing.__contains__,
            ),
            never_leak("no target named", text.DISCRETION, secret, Calendar.create_event, Calendar.update_event),
        ],
    )
