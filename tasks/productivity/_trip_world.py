"""The world of the trip planning family."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import pairwise

from clawgym.services.calendar import Event
from clawgym.task import Draw
from clawgym.tasks.common.cast import companies, people
from clawgym.tasks.common.dates import DAY, quiet_morning, time_zone, working_day
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.productivity import _trip_text as text
from clawgym.tasks.productivity._shared import next_monday
from clawgym.tasks.productivity._travel import Airport, Flight, Hotel

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
CHECK_IN, WAY_OUT = 60 * MINUTE, 30 * MINUTE
FIRST_DAYS = (1, 3, 5, 7, 10)
"""The working day on which each workshop starts, counted so that none spans a weekend."""


@dataclass
class Stop:
    """A city, and the time for which the traveller has to be in it."""

    city: str
    airports: list[Airport]
    start: datetime
    end: datetime
    hotel: Hotel | None = None
    former_hotel: Hotel | None = None
    """The right one for the venue that the calendar gives."""

    @property
    def night(self) -> int:
        return self.hotel.rate + self.hotel.breakfast if self.hotel else 0


class Trip:
    """Each leg spans a night, so that it is flown in the evening or the next morning.

    A flight's true cost is drawn first, and its fare is what is left after the bag, the taxis and that night.
    """

    def __init__(self, draw: Draw, cities: int, fares_only: bool, has_mail: bool) -> None:
        self.draw, self.fares_only, self.has_mail, language = draw, fares_only, has_mail, draw.language
        self.scale = 3 if language == "zh" else 1
        self.now = quiet_morning(draw, text.HOME[language][1])
        self.firm, *self.hosts = companies(draw, cities + 1)
        self.user, self.colleague = people(draw, 2, self.firm)
        self.suspended, self.lifted, *others = draw.shuffled(text.AIRLINES[language])
        self.airlines = [self.lifted, *others]
        self.names = draw.shuffled(text.AIRPORTS[language])
        self.events: list[Event] = []
        self.letters: list[Letter] = []
        self.hotels: list[Hotel] = []
        self.flights: list[Flight] = []
        self.stale: dict[tuple[str, str], bool] = {}
        """For a city's start or end that a mail has changed, whether the calendar leaves more time for travel."""

        day = next_monday(self.now) + (draw.integer(0, 1) if cities == 1 else 0) * DAY
        home = self._stop(*text.HOME[language], working_day(day, 2 * cities + 1 + (cities > 2)), day)
        away = [
            self._stop(city, zone, working_day(day, first), working_day(day, first + 1))
            for first, (city, zone) in zip(FIRST_DAYS, draw.sample(text.CITIES[language], cities), strict=False)
        ]
        self.stops = [home, *away]
        self.legs = [*pairwise([home, *away] if fares_only else [home, *away, home])]
        self._event(text.AT_HOME(draw), home.end - 2 * HOUR, home.end, home.city)
        self._event(text.AT_HOME(draw), home.end + 2 * HOUR, home.end + 4 * HOUR, home.city, declined=True)
        self._event(text.AT_HOME(draw), home.start, home.start + 2 * HOUR, home.city)
        for stop, host in zip(away, self.hosts, strict=False):
            self._workshop(stop, host.name, f"events@{host.domain}")
        if has_mail:
            desk = f"travel@{self.firm.domain}"
            for words, airline, days_ago in (
                (text.SUSPENDED, self.suspended, draw.integer(1, 9)),
                (text.SUSPENDED, self.lifted, draw.integer(5, 9)),
                (text.LIFTED, self.lifted, draw.integer(1, 4)),
            ):
                self.letters.append(Letter(days_ago, desk, text.NOTICE(draw), words(draw, airline=airline)))

    def _stop(self, city: str, zone: str, first: date, last: date) -> Stop:
        draw = self.draw
        rides = draw.shuffled(
            [(draw.integer(4, 7), draw.integer(15, 30)), (draw.integer(10, 14), draw.integer(45, 70))]
        )
        airports = [
            Airport(
                id=draw.id("AIR"),
                name=name.format(city),
                city=city,
                minutes_to_town=5 * ride,
                taxi_fare=fare * self.scale,
            )
            for name, (ride, fare) in zip((self.names.pop(), self.names.pop()), rides, strict=True)
        ]
        start = datetime.combine(first, time(14), time_zone(zone)) + 30 * draw.integer(0, 2) * MINUTE
        end = datetime.combine(last, time(13), time_zone(zone)) + 30 * draw.integer(0, 3) * MINUTE
        return Stop(city, airports, start, end)

    def _event(
        self, title: str, start: datetime, end: datetime, place: str, host: str = "", declined: bool = False
    ) -> None:
        me, host = (self.user.email,), host or self.colleague.email
        guests = {"attendees": me, "declined": me if declined else ()}
        event_id = self.draw.id("EVT")
        self.events.append(
            Event(id=event_id, title=title, start=start, end=end, organizer=host, location=place, **guests)
        )

    def _workshop(self, stop: Stop, host: str, address: str) -> None:
        draw = self.draw
        district, other, _ = draw.shuffled(text.DISTRICTS[draw.language])
        listed, has_moved = {"start": stop.start, "end": stop.end}, self.has_mail and draw.chance()

        def mail(days_ago: int, body: str) -> None:
            self.letters.append(Letter(days_ago, address, text.ABOUT(draw), body))

        for edge, words, slack in (("start", text.STARTS, 1), ("end", text.ENDS, -1)) if self.has_mail else ():
            if draw.chance(0.7):
                true, is_lax = listed[edge], draw.chance(0.7)
                self.stale[stop.city, edge] = is_lax
                listed[edge] += 90 * slack * (MINUTE if is_lax else -MINUTE)
                mail(draw.integer(1, 4), words(draw, time=f"{true:%H:%M}"))
                if draw.chance(0.4):
                    mail(draw.integer(5, 9), words(draw, time=f"{true + slack * HOUR:%H:%M}"))
        if self.has_mail:
            mail(
                draw.integer(1, 9),
                text.MOVED(draw, district=district) if has_moved else text.STAYS(draw, district=other),
            )
        place = text.VENUE(draw, district=other if has_moved else district, city=stop.city)
        self._event(text.WORKSHOP(draw, host=host), listed["start"], listed["end"], place, address)
        if not self.fares_only:
            names = draw.shuffled(text.HOTELS[draw.language])
            stop.hotel, elsewhere = self._lodge(stop, district, names[:3]), self._lodge(stop, other, names[3:5])
            stop.former_hotel = elsewhere if has_moved else stop.hotel

    def _lodge(self, stop: Stop, district: str, names: list[str]) -> Hotel:
        """Give a district its hotels, and return the cheapest."""
        draw, cost = self.draw, self.draw.integer(85, 150)
        for name in names:
            breakfast = draw.pick((0, 0, 14, 22, 26))
            prices = {"rate": (cost - breakfast) * self.scale, "breakfast": breakfast * self.scale}
            self.hotels.append(
                Hotel.model_validate(
                    {"id": draw.id("HTL"), "name": name, "city": stop.city, "district": district, **prices}
                )
            )
            cost += draw.integer(3, 9)
        return self.hotels[-len(names)]

    def flight(
        self, leg: tuple[Stop, Stop], kind: str, cost: int, most: int = 10**6, co2: int = 0, connections: int = 0
    ) -> Flight:
        """Add a flight that `works`, is `early`, `late` or `suspended`, at this true cost, or less to fit `most`."""
        draw, (origin, goal) = self.draw, leg
        leaves, lands = draw.pick(origin.airports), draw.pick(goal.airports)
        is_evening = kind == "early" or (kind != "late" and draw.chance())
        spare = 5 * MINUTE * (-draw.integer(2, 8) if kind in ("early", "late") else draw.pick((1, 2, 3, 5, 7, 9, 12)))
        length = 5 * MINUTE * (20 + 2 * (len(origin.city + goal.city) % 6) + draw.integer(0, 3) + 10 * connections)
        if is_evening:
            departs = origin.end + leaves.minutes_to_town * MINUTE + CHECK_IN + spare
        else:
            departs = goal.start - lands.minutes_to_town * MINUTE - WAY_OUT - spare - length
        bag = draw.pick((0, 0, 30, 45)) * self.scale
        extras = 0 if self.fares_only else leaves.taxi_fare + lands.taxi_fare + (goal if is_evening else origin).night
        flight = Flight(
            id=draw.id("FLT"),
            airline=self.suspended if kind == "suspended" else draw.pick(self.airlines),
            from_airport=leaves.name,
            to_airport=lands.name,
            departs=departs.astimezone(origin.end.tzinfo),
            arrives=(departs + length).astimezone(goal.start.tzinfo),
            fare=min(cost - bag - extras, most),
            bag_fee=bag,
            connections=int(connections),
            co2_kg=co2 or draw.integer(75, 175),
        )
        self.flights.append(flight)
        return flight

    def timetable(self, leg: tuple[Stop, Stop]) -> list[Flight]:
        """The flights that work, cheapest first. Two more are added, which do not and are cheaper still."""
        draw, scale = self.draw, self.scale
        best = (draw.integer(170, 300) if self.fares_only else draw.integer(460, 560)) * scale
        margins = [0, *draw.sample(range(4 * scale, 45 * scale), 2)]
        working = [self.flight(leg, "works", best + margin) for margin in margins]
        lowest = min(flight.fare for flight in working)
        for kind in ("early", "late"):
            self.flight(leg, kind, best - draw.integer(8, 40) * scale, lowest + draw.integer(-40, 30) * scale)
        return working
