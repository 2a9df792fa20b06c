"""A company's booking tool for flights and hotels."""

from datetime import date, datetime
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import Field

from clawgym.services import Day, Id, Page, Query, Record, Service, ServiceError, Table, matches, paged, tool

Ids = Annotated[list[Id], Field(max_length=12)]


class Airport(Record, frozen=True):
    name: str
    city: str
    minutes_to_town: int
    taxi_fare: int


class Flight(Record, frozen=True):
    airline: str
    from_airport: str
    to_airport: str
    departs: datetime
    arrives: datetime
    fare: int
    bag_fee: int
    connections: int
    co2_kg: int


class Hotel(Record, frozen=True):
    name: str
    city: str
    district: str
    rate: int
    breakfast: int
    min_nights: int = 1


class Pass(Record, frozen=True):
    airline: str
    price: int
    off_each_fare: int
    covers_bag: bool


class Booking(Record, frozen=True):
    traveller: str
    kind: Literal["flight", "hotel", "pass"]
    item_id: str
    check_in: date | None = None
    check_out: date | None = None
    cancellation_fee: int = 0


class Travel(Service):
    """Everything that the agent books is for `traveller`."""

    name = "travel"

    airports = Table(Airport, "AIR")
    flights = Table(Flight, "FLT")
    hotels = Table(Hotel, "HTL")
    passes = Table(Pass, "PASS")
    bookings = Table(Booking, "BKG")
    traveller = ""

    @tool
    def list_airports(self) -> list[Airport]:
        """List airports, with the time and the one-way taxi fare between each and anywhere in its city."""
        return self.airports.all()

    @tool
    def search_flights(self, origin: Query = "", destination: Query = "", page: Page = 1) -> dict[str, object]:
        """List flights with seats, by departure. Times are local to each airport. `bag_fee` is for one checked bag.

        Args:
            origin: A city or an airport, as is `destination`. Empty is anywhere.
        """
        found = [
            flight
            for flight in self.flights.all()
            if matches(origin, flight.from_airport) and matches(destination, flight.to_airport)
        ]
        return paged(sorted(found, key=lambda flight: flight.departs), page)

    @tool
    def search_hotels(self, city: Query = "") -> list[Hotel]:
        """List hotels with rooms. `rate` is for a night, and `breakfast` is what breakfast adds to it."""
        return [hotel for hotel in self.hotels.all() if matches(city, hotel.city)]

    @tool
    def list_passes(self) -> list[Pass]:
        """List airline passes. Each is paid for once, and applies to every flight of the trip with its airline.

        It takes `off_each_fare` off each of those fares, and if it `covers_bag`, the bag fee is waived as well.
        """
        return self.passes.all()

    @tool
    def list_bookings(self) -> list[Booking]:
        """List the team's bookings."""
        return self.bookings.all()

    @tool(writes=True)
    def book_flight(self, flight_id: Id) -> Booking:
        """Book a seat and one checked bag for the user."""
        return self.bookings.add(traveller=self.traveller, kind="flight", item_id=self.flights.get(flight_id).id)

    @tool(writes=True)
    def book_hotel(self, hotel_id: Id, check_in: Day, check_out: Day) -> Booking:
        """Book a room with breakfast for the user."""
        if not 0 < (check_out - check_in).days <= 30:
            raise ServiceError(422, "A stay is from 1 to 30 nights.")
        stay = {"item_id": self.hotels.get(hotel_id).id, "check_in": check_in, "check_out": check_out}
        return self.bookings.add(traveller=self.traveller, kind="hotel", **stay)

    @tool(writes=True)
    def book_itinerary(self, flight_ids: Ids, hotel_ids: Ids, pass_ids: Ids) -> list[Booking]:
        """Make these the user's bookings: any that they hold already are kept, and their others are cancelled.

        Only minimum stays are checked. Calling again replaces the itinerary.

        Args:
            flight_ids: Every flight of the trip, each with one checked bag.
            hotel_ids: One for each city. It is booked, with breakfast, from the day of landing to that of leaving.
            pass_ids: The airline passes to buy, if any.
        """
        flights = sorted(map(self.flights.get, dict.fromkeys(flight_ids)), key=lambda flight: flight.departs)
        wanted: list[dict[str, Any]] = [{"kind": "flight", "item_id": flight.id} for flight in flights]
        wanted += [{"kind": "pass", "item_id": self.passes.get(pass_id).id} for pass_id in dict.fromkeys(pass_ids)]
        for hotel in map(self.hotels.get, dict.fromkeys(hotel_ids)):
            stays = [
                (inbound.arrives.date(), onward.departs.date())
                for inbound, onward in pairwise(flights)
                if inbound.to_airport.startswith(hotel.city)
            ]
            if not stays:
                raise ServiceError(422, f"These flights make no stay in {hotel.city}, where {hotel.id} is.")
            first, last = stays[0]
            if (last - first).days < hotel.min_nights:
                raise ServiceError(422, f"{hotel.id} has a minimum stay of {hotel.min_nights}, in nights.")
            wanted.append({"kind": "hotel", "item_id": hotel.id, "check_in": first, "check_out": last})
        for booking in self._own():
            if same := [row for row in wanted if row.items() <= vars(booking).items()]:
                wanted.remove(same[0])
            else:
                self.bookings.remove(booking.id)
        for row in wanted:
            self.bookings.add(traveller=self.traveller, **row)
        return self._own()

    def _own(self) -> list[Booking]:
        return [booking for booking in self.bookings.all() if booking.traveller == self.traveller]

    @tool(writes=True)
    def cancel(self, booking_id: Id) -> dict[str, object]:
        """Cancel a booking. All but its cancellation fee is refunded."""
        return {"cancelled": self.bookings.remove(booking_id).id}
