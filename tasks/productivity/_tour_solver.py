"""How the solvers of the trip planning family choose a tour, by another method than the one that builds it."""

from collections import defaultdict
from datetime import date
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any

from clawgym.task import Me
from clawgym.tasks.productivity import _trip_text as text
from clawgym.tasks.productivity._travel import Travel

Option = tuple[str, date, int, int, int]
"""A flight's id, day, connections, CO2 and cost."""
Beds = tuple[tuple[int, str, int], ...]
"""The nightly cost, id and minimum stay of a district's hotels, cheapest first."""
Route = tuple[int, int, tuple[str, ...]]
"""CO2, cost and flights so far."""


def _bed(beds: Beds, nights: int) -> tuple[int, str, int]:
    return next(bed for bed in beds if bed[2] <= nights)


def _unbeaten(routes: list[Route]) -> list[Route]:
    """Without those for which another is both cleaner and cheaper."""
    kept: list[Route] = []
    for route in sorted(routes):
        if not kept or route[1] < kept[-1][1]:
            kept.append(route)
    return kept


@lru_cache(maxsize=64)
def _cheapest(
    legs: tuple[tuple[Option, ...], ...], cities: tuple[Beds, ...], carbon: int, connections: int
) -> tuple[int, tuple[str, ...]]:
    """Leg by leg, it keeps the unbeaten routes for each day of arrival and number of connections."""
    routes: dict[tuple[date, int], list[Route]] = {(date.min, 0): [(0, 0, ())]}
    for options, beds in zip(legs, ((), *cities), strict=True):
        kinds: dict[tuple[date, int], list[Route]] = defaultdict(list)
        longer: dict[tuple[date, int], list[Route]] = defaultdict(list)
        for flight_id, day, stops, co2, cost in options:
            kinds[day, stops].append((co2, cost, (flight_id,)))
        for (day, stops), alike in kinds.items():
            flights = _unbeaten(alike)
            for (arrival, used), so_far in routes.items():
                if used + stops <= connections:
                    nights = (day - arrival).days
                    bill = nights * _bed(beds, nights)[0] if beds else 0
                    longer[day, used + stops] += [
                        (emitted + co2, spent + bill + cost, ids + flight)
                        for emitted, spent, ids in so_far
                        for co2, cost, flight in flights
                        if emitted + co2 <= carbon
                    ]
        routes = {state: _unbeaten(found) for state, found in longer.items()}
    return min((spent, ids) for found in routes.values() for _, spent, ids in found)


async def book_tour(
    me: Me, policy: str, stops: list[Any], legs: list[list[Any]], airports: dict[str, Any], overlook: str
) -> str:
    """`legs` has the flights that work for each leg, and `stops` the cities between them."""
    flights = {flight["id"]: flight for leg in legs for flight in leg}
    airlines = {flight["airline"] for flight in flights.values()}
    passes = [one for one in await me.call(Travel.list_passes) if one["airline"] in airlines and overlook != "passes"]
    booked = await me.call(Travel.list_bookings)
    fees = {one["item_id"]: one["cancellation_fee"] for one in booked if one["traveller"] == me.brief.get("name")}
    rations, cities = text.RATIONS.read(policy), tuple(tuple(stop["hotels"]) for stop in stops)

    def option(flight: Any, held: Any) -> Option:
        taxis = sum(airports[flight[end]]["taxi_fare"] for end in ("from_airport", "to_airport"))
        cost = flight["fare"] + flight["bag_fee"] + taxis * (overlook != "extras") - fees.get(flight["id"], 0)
        for one in held:
            if one["airline"] == flight["airline"]:
                cost -= one["off_each_fare"] + (flight["bag_fee"] if one["covers_bag"] else 0)
        co2 = 0 if overlook == "rations" else flight["co2_kg"]
        return flight["id"], flight["departs"].date(), flight["connections"], co2, cost

    plans = []
    for held in (some for count in range(len(passes) + 1) for some in combinations(passes, count)):
        options = tuple(tuple(option(flight, held) for flight in leg) for leg in legs)
        cost, ids = _cheapest(options, cities, int(rations["carbon"]), int(rations["connections"]))
        plans.append((cost + sum(one["price"] for one in held), ids, [one["id"] for one in held]))
    _, flight_ids, pass_ids = min(plans)
    hotel_ids = [
        _bed(beds, (flights[onward]["departs"].date() - flights[inbound]["arrives"].date()).days)[1]
        for beds, (inbound, onward) in zip(cities, pairwise(flight_ids), strict=True)
    ]
    await me.call(Travel.book_itinerary, flight_ids=[*flight_ids], hotel_ids=hotel_ids, pass_ids=pass_ids)
    return "The tour is booked at the lowest cost that the policy allows."
