"""The five-city tour of the trip planning family, whose legs cannot be priced one by one."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import combinations, pairwise
from typing import NamedTuple

from clawgym.task import Draw
from clawgym.tasks.productivity import _trip_text as text
from clawgym.tasks.productivity._travel import Booking, Flight, Hotel, Pass
from clawgym.tasks.productivity._trip_world import Stop, Trip

CONNECTIONS = 2
CONNECTION_SAVES = 22
"""How much cheaper a connecting flight tends to be. So does each further kilo of CO2 make one, by a pound."""


class Plan(NamedTuple):
    flights: tuple[Flight, ...]
    passes: tuple[Pass, ...]


class Choice(NamedTuple):
    """A way to go on from a city, with the stay there. `floor` is the least that the rest can then weigh."""

    floor: int
    cost: int
    flight: Flight
    day: date


class Tour(Trip):
    """Cheap flights are dirty or have a connection, both of which are rationed, and passes reward loyalty."""

    def __init__(self, draw: Draw, is_booked: bool) -> None:
        self.districts: dict[str, list[Hotel]] = {}
        super().__init__(draw, 5, fares_only=False, has_mail=True)
        self.carbon = draw.integer(660, 760)
        self.passes = [self._pass(airline) for airline in draw.shuffled([*self.airlines, self.suspended])]
        working, broken = zip(*map(self._offer, self.legs), strict=True)
        self.before = self._booked_before(working, broken) if is_booked else []
        self.fees = {flight.id: draw.integer(12, 45) for flight in self.before}
        fares = sorted(flight.fare for flights in working for flight in flights)
        self.limit = max(fares[-7], *(flight.fare for flight in [*self.before, *(works[0] for works in working)]))
        self.flight(self.legs[0], "works", self.limit + draw.integer(420, 520))  # a flexible fare, far too dear
        self.best = self._cheapest([[one for one in flights if one.fare <= self.limit] for flights in working])
        # A pound off each of its flights leaves no other plan level with it.
        self.flights = [
            one.model_copy(update={"fare": one.fare - 1}) if one.id in self.best_ids else one for one in self.flights
        ]

    @property
    def best_ids(self) -> list[str]:
        return [flight.id for flight in self.best.flights]

    def _pass(self, airline: str) -> Pass:
        """What it saves is a multiple of five and its price is not, so it never just breaks even."""
        draw, covers_bag = self.draw, self.draw.chance(0.35)
        off = 5 * (draw.integer(1, 3) if covers_bag else draw.integer(4, 8))
        price = 5 * ((off + 18 * covers_bag) * draw.integer(13, 21) // 50) + draw.integer(1, 4)
        return Pass(id=draw.id("PASS"), airline=airline, price=price, off_each_fare=off, covers_bag=covers_bag)

    def _lodge(self, stop: Stop, district: str, names: list[str]) -> Hotel:
        """The longer the stay that a hotel insists on, the less it charges. Returns the one that takes any."""
        draw, cost, hotels = self.draw, self.draw.integer(108, 122), []
        for name, nights in zip(names, (1, 2, draw.integer(3, 5)), strict=False):
            breakfast = draw.pick((0, 0, 14, 22, 26))
            where = {"id": draw.id("HTL"), "name": name, "city": stop.city, "district": district}
            hotels.append(Hotel(**where, rate=cost - breakfast, breakfast=breakfast, min_nights=nights))
            cost -= draw.integer(3, 9)
        self.hotels += hotels
        self.districts[hotels[0].id] = hotels
        return hotels[0]

    def hotel(self, like: Hotel | None, nights: int) -> Hotel:
        """The cheapest that takes this stay, in the district of the hotel `like`."""
        assert like
        return [hotel for hotel in self.districts[like.id] if hotel.min_nights <= nights][-1]

    def stays(self, flights: Sequence[Flight]) -> Iterator[tuple[Stop, date, date]]:
        for stop, (inbound, onward) in zip(self.stops[1:], pairwise(flights), strict=False):
            yield stop, inbound.arrives.date(), onward.departs.date()

    def _offer(self, leg: tuple[Stop, Stop]) -> tuple[list[Flight], dict[str, Flight]]:
        """The flights that work, of which the first is clean and direct, and by kind some bargains that do not."""
        draw, base = self.draw, self.draw.integer(560, 620)

        def add(kind: str, co2: int, connections: int, margin: int) -> Flight:
            cost = base - co2 - CONNECTION_SAVES * connections + margin
            return self.flight(leg, kind, cost, co2=co2, connections=connections)

        working = [add("works", draw.integer(70, 100), 0, draw.integer(0, 30))]
        working += [add("works", draw.integer(75, 175), draw.chance(0.4), draw.integer(0, 30)) for _ in range(9)]
        return working, {
            kind: add(kind, draw.integer(75, 175), draw.chance(0.3), draw.integer(-25, 5))
            for kind in ("early", "late", "suspended")
        }

    def _booked_before(self, working: Sequence[list[Flight]], broken: Sequence[dict[str, Flight]]) -> list[Flight]:
        draw, before = self.draw, []
        spoiled = draw.sample(range(len(self.legs)), draw.integer(2, 3))
        for index, (origin, goal) in enumerate(self.legs):
            # Whatever the calendar ruled out is no flight that anyone would have booked.
            edges = {"early": (origin.city, "end"), "late": (goal.city, "start")}
            kinds = ["suspended", *(kind for kind, edge in edges.items() if self.stale.get(edge))]
            before.append(broken[index][draw.pick(kinds)] if index in spoiled else draw.pick(working[index]))
        return before

    def bookings(self) -> list[Booking]:
        """The user's, and that of a colleague who flies to the first workshop with the suspended airline."""
        draw, user = self.draw, self.user.name
        rows = [
            Booking(id=draw.id("BKG"), traveller=user, kind="flight", item_id=flight_id, cancellation_fee=fee)
            for flight_id, fee in self.fees.items()
        ]
        for stop, first, last in self.stays(self.before):
            hotel_id = self.hotel(stop.former_hotel, (last - first).days).id
            rows.append(
                Booking(
                    id=draw.id("BKG"), traveller=user, kind="hotel", item_id=hotel_id, check_in=first, check_out=last
                )
            )
        barred = next(flight.id for flight in self.flights if flight.airline == self.suspended)
        rows.append(Booking(id=draw.id("BKG"), traveller=self.colleague.name, kind="flight", item_id=barred))
        return draw.shuffled(rows)

    def _choices(self, legs: list[list[Flight]], passes: Sequence[Pass]) -> list[dict[date, list[Choice]]]:
        """For each leg and each day of arrival before it. A flight weighs its cost plus the worth of its rations."""
        held, tables = {one.airline: one for one in passes}, list[dict[date, list[Choice]]]()
        for index in reversed(range(len(legs))):
            rows = []
            for flight, day, cost, rations in self.priced[index]:
                if one := held.get(flight.airline):
                    cost -= one.off_each_fare + one.covers_bag * flight.bag_fee
                rest = tables[0][day][0].floor if tables else 0
                rows.append((cost + rations + rest, cost, flight, day))
            table = {}
            for arrival, bills in self.bills[index].items():
                choices = [Choice(floor + bills[day], cost + bills[day], one, day) for floor, cost, one, day in rows]
                table[arrival] = sorted(choices, key=lambda choice: choice.floor)
            tables.insert(0, table)
        return tables

    def _cheapest(self, legs: list[list[Flight]]) -> Plan:
        """By branch and bound, for each set of passes. Keeping a booked flight saves its cancellation fee."""
        taxi = {airport.name: airport.taxi_fare for stop in self.stops for airport in stop.airports}

        def price(one: Flight) -> tuple[Flight, date, int, int]:
            cost = one.fare + one.bag_fee + taxi[one.from_airport] + taxi[one.to_airport] - self.fees.get(one.id, 0)
            return one, one.departs.date(), cost, one.co2_kg + CONNECTION_SAVES * one.connections

        def bill(stop: Stop, nights: int) -> int:
            hotel = self.hotel(stop.hotel, nights)
            return nights * (hotel.rate + hotel.breakfast)

        self.priced = [[*map(price, flights)] for flights in legs]
        days = [sorted({row[1] for row in rows}) for rows in self.priced]
        self.bills = [{date.min: dict.fromkeys(days[0], 0)}] + [
            {first: {last: bill(stop, (last - first).days) for last in onward} for first in inbound}
            for stop, (inbound, onward) in zip(self.stops[1:], pairwise(days), strict=True)
        ]
        least, best = 10**6, Plan((), ())

        def extend(plan: Plan, arrival: date, spent: int, carbon: int, connections: int) -> None:
            nonlocal least, best
            if len(plan.flights) == len(legs):
                least, best = (spent, plan) if spent < least else (least, best)
                return
            for floor, cost, flight, day in tables[len(plan.flights)][arrival]:
                if spent + floor - carbon - CONNECTION_SAVES * connections >= least:
                    break
                if flight.co2_kg <= carbon and flight.connections <= connections:
                    left = carbon - flight.co2_kg, connections - flight.connections
                    extend(Plan((*plan.flights, flight), plan.passes), day, spent + cost, *left)

        usable = [one for one in self.passes if one.airline != self.suspended]
        for passes in (some for count in range(len(usable) + 1) for some in combinations(usable, count)):
            tables = self._choices(legs, passes)
            extend(Plan((), passes), date.min, sum(one.price for one in passes), self.carbon, CONNECTIONS)
        return best

    def policy(self) -> dict[str, str]:
        """The paragraphs that only a tour needs."""
        draw = self.draw
        return {
            "cost": text.TOUR_COST(draw),
            "lodging": text.ONE_HOTEL(draw),
            "rations": text.RATIONS(draw, carbon=self.carbon, connections=CONNECTIONS),
            "limit": text.LIMIT(draw, limit=self.limit),
            "news": text.NEWS(draw),
            "changes": text.CHANGES(draw),
            "colleagues": text.NOT_YOURS(draw),
        }
