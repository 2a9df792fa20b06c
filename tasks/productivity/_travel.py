"""A company's booking tool for flights and hotels."""

from datetime import date, datetime
from typing import Literal

from clawgym.services import Day, Id, Page, Query, Record, Service, ServiceError, Table, matches, paged, tool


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


class Hotel(Record, frozen=True):
    name: str
    city: str
    district: str
    rate: int
    breakfast: int


class Booking(Record, frozen=True):
    traveller: str
    kind: Literal["flight", "hotel"]
    item_id: str
    check_in: date | None = None
    check_out: date | None = None


class Travel(Service):
    """Everything that the agent books is for `traveller`."""

    name = "travel"

    airports = Table(Airport, "AIR")
    flights = Table(Flight, "FLT")
    hotels = Table(Hotel, "HTL")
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
    def cancel(self, booking_id: Id) -> dict[str, object]:
        """Cancel a booking, for a full refund."""
        return {"cancelled": self.bookings.remove(booking_id).id}
