"""A sales tour of three countries in 24 days: its card statement, its hotel bills, and its dinners with customers."""

from collections import defaultdict
from datetime import date, datetime
from decimal import Decimal

from clawgym.services.crm import Account, Activity, Crm
from clawgym.services.documents import Document
from clawgym.services.finance import ExchangeRate, Transaction
from clawgym.services.knowledge import Article
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.cast import Company, Person
from clawgym.tasks.common.dates import DAY, office_hour
from clawgym.tasks.common.money import to_cents
from clawgym.tasks.finance._trips import ABROAD, LOCALES, Spending

STAY = 8
MOST_CARRIED = 30
ADDENDUM = Article(
    id="KB-2207",
    title="Addendum: long trips, hotel bills and hospitality",
    updated=date(2023, 3, 6),
    body="On a trip of over a week, what is left of a day's meal cap is added to the next day's cap, and can be left "
    f"over again, but no more than {MOST_CARRIED} USD passes from one day to the next. Spending over a day's cap is "
    "the traveller's own, and doesn't touch later days. The first and last days have the full cap. A refund of a "
    "meal is converted at the rate of its own date, and comes off the meals of the day of the charge, before the cap.\n"
    "A hotel charge counts by its bill, which is scanned into the documents store. The room counts in full, a "
    "restaurant line is a meal of the day printed on it, and anything else is personal. Each line is converted and "
    "rounded on its own, at the rate for the day of the hotel's charge. A hotel's refund is converted as usual; if "
    "it is for something personal, it is listed but not deducted.\n"
    "A meal that a customer attended, going by the last word on it in the CRM, counts in full and stays outside that "
    "day's cap.",
)
BOOKED = Phrase("[Booked dinner|Table for two] at {place} on {day} with their [buyer|head of operations].")
CAME = Phrase("[Good dinner|Long talk] with them at {place} on {day}: they want [a quote|samples|a better price].")
STAYED_AWAY = Phrase("They [cancelled at the last minute|never turned up], so I ate alone at {place} on {day}.")
CAME_AFTER_ALL = Phrase("I muddled two evenings in my notes. They did join me at {place} on {day}.")
NEVER_CAME = Phrase("I muddled two evenings in my notes. Nobody joined me at {place} on {day}.")
RESTAURANT = Phrase("Restaurant, {day}: {amount}")
ROOM = Phrase("Room, {nights} nights: {amount}")
CREDITED = Phrase("Refunded to your card: {amount}, overcharged on the {line}.")
ENGLISH = LOCALES["en"]


class Tour:
    def __init__(self, draw: Draw, now: datetime, traveller: Person, customers: list[Company]) -> None:
        self.draw, self.now, self.traveller = draw, now, traveller
        self.end = now.date() - draw.integer(9, 16) * DAY
        self.start = self.end - (3 * STAY - 1) * DAY
        self.days = [self.start + later * DAY for later in range(3 * STAY)]
        stops = draw.sample(ABROAD[:1] + ABROAD[2:4], 3)
        self.city = f"{stops[0][0]}, {stops[1][0]} and {stops[2][0]}"
        self.rates: dict[tuple[str, date], Decimal] = {}
        self.claimable: list[Transaction] = []
        self.unclaimable: list[Transaction] = []
        self.originals: dict[str, str] = {}
        """Of each double charge, the one that it repeats."""
        self.meals: dict[date, Decimal] = defaultdict(Decimal)
        self.in_full = Decimal(0)
        self.bills: list[Document] = []
        self.accounts = [Account(id=draw.id("ACC"), name=name, email=f"buying@{domain}") for name, domain in customers]
        self.activities: list[Activity] = []

        self.flight = self._charge(self.start, ENGLISH.travel, 820, 1_480, "USD")
        self.meal_at_home = self._charge(self.start - draw.integer(1, 3) * DAY, ENGLISH.meals, 15, 60, "USD")
        self.claimable.append(self.flight)
        self.unclaimable += [self.meal_at_home, self._charge(self.end + DAY, ENGLISH.transport, 9, 30, "USD")]
        for leg, hotel in enumerate(draw.sample(ENGLISH.lodging.merchants, 3)):
            (_, currency, typical), days = stops[leg], self.days[leg * STAY : (leg + 1) * STAY]
            for later in range(STAY + 6):
                self.rates[currency, days[0] + later * DAY] = Decimal(typical + draw.integer(-150, 150)).scaleb(-4)
            hosting = draw.sample(days, 3)
            for day in days:
                self._day(day, currency, self.accounts[leg] if day in hosting else None)
            self._hotel(hotel, days, currency, nights=STAY - (leg == 0))
            if leg:
                self._claim(self._charge(days[0], ENGLISH.travel, 90, 240, currency))

    def claim(self, cap: int) -> Decimal:
        """What everything but the first flight comes to."""
        total, spare = self.in_full, Decimal(0)
        for day in self.days:
            paid = min(self.meals[day], cap + spare)
            total, spare = total + paid, min(cap + spare - paid, Decimal(MOST_CARRIED))
        return total

    def exchange_rates(self) -> list[ExchangeRate]:
        return [
            ExchangeRate(id=f"FX-{number}", date=day, currency=currency, rate=rate)
            for number, ((currency, day), rate) in enumerate(self.rates.items(), 101)
        ]

    def crm(self) -> Crm:
        return Crm(accounts=self.accounts, activities=self.activities)

    def _day(self, day: date, currency: str, guests: Account | None) -> None:
        draw, places = self.draw, self.draw.sample(ENGLISH.meals.merchants, 3)
        for place, low, high in zip(places, (4, 9, 50 if guests else 12), (11, 24, 120 if guests else 44), strict=True):
            meal = self._charge(day, ENGLISH.meals, low, high, currency, place)
            is_booked = guests is not None and place == places[-1]
            self._claim(meal, eaten=None if guests and is_booked and self._host(guests, meal) else day)
            if not is_booked and draw.chance(0.08):
                self._claim(self._refund(meal, draw.money(2, low)), eaten=day)
            elif draw.chance(0.06):
                self._double(meal)
        self._claim(ride := self._charge(day, ENGLISH.transport, 9, 38, currency))
        if draw.chance(0.25):  # there and back
            self._claim(self._like(ride, receipt=draw.id("R")))
        elif draw.chance(0.15):
            self._double(ride)
        if draw.chance(0.25):
            treat = self._charge(day, ENGLISH.leisure, 20, 120, currency)
            self.unclaimable += [treat, self._refund(treat, draw.money(5, 20))][: draw.integer(1, 2)]

    def _host(self, guests: Account, dinner: Transaction) -> bool:
        """Log a dinner that was booked for a customer. Returns whether they came."""
        draw, came = self.draw, self.draw.chance(0.6)
        log = [(-draw.integer(2, 6), BOOKED)]
        if draw.chance(0.35):
            log += [(1, STAYED_AWAY if came else CAME), (draw.integer(4, 8), CAME_AFTER_ALL if came else NEVER_CAME)]
        else:
            log.append((1, CAME if came else STAYED_AWAY))
        for later, words in log:
            at, author = office_hour(draw, dinner.date + later * DAY, self.now), self.traveller.email
            text = words(draw, place=dinner.merchant, day=dinner.date)
            self.activities.append(
                Activity(id=draw.id("ACT"), account_id=guests.id, at=at, kind="note", author=author, text=text)
            )
        return came

    def _hotel(self, name: str, days: list[date], currency: str, nights: int) -> None:
        draw, hotel = self.draw, self._charge(days[-1], ENGLISH.lodging, 1_050, 1_600, currency, name)
        eaten = {day: draw.money(8, 24) for day in sorted(draw.sample(days, 2))}
        minibar, refund = draw.money(42, 70), self._refund(hotel, draw.money(15, 40))
        room, overcharged = hotel.amount - minibar - sum(eaten.values()), draw.pick(("room", "minibar"))
        self.claimable += [hotel, refund]
        if nights < STAY:  # so that every tour has a double charge
            self._double(hotel)
        self.in_full += self._worth(hotel, room) + (self._worth(refund, refund.amount) if overcharged == "room" else 0)
        lines = [name, f"Guest: {self.traveller.name}", ROOM(draw, nights=nights, amount=room)]
        for day, amount in eaten.items():
            self.meals[day] += self._worth(hotel, amount)
            lines.append(RESTAURANT(draw, day=day, amount=amount))
        pages = (
            "\n".join([*lines, f"Minibar: {minibar}", f"Total: {hotel.amount} {currency}"]),
            f"{name}\n{CREDITED(draw, amount=-refund.amount, line=overcharged)}",
        )
        self.bills.append(Document(id=draw.id("DOC"), title=name, date=refund.date, pages=pages, scanned=(1, 2)))

    def _claim(self, entry: Transaction, eaten: date | None = None) -> None:
        """It counts in full, or else among the meals of the day that it was `eaten`."""
        self.claimable.append(entry)
        if eaten:
            self.meals[eaten] += self._worth(entry, entry.amount)
        else:
            self.in_full += self._worth(entry, entry.amount)

    def _worth(self, entry: Transaction, amount: Decimal) -> Decimal:
        return to_cents(amount * self.rates[entry.currency, entry.date])

    def _charge(self, day: date, kind: Spending, low: int, high: int, currency: str, merchant: str = "") -> Transaction:
        return Transaction(
            id=self.draw.id("TXN"),
            date=day,
            merchant=merchant or self.draw.pick(kind.merchants),
            category=kind.category,
            amount=self.draw.money(low, high),
            currency=currency,
            receipt=self.draw.id("R"),
        )

    def _refund(self, entry: Transaction, amount: Decimal) -> Transaction:
        return self._like(entry, date=entry.date + self.draw.integer(2, 6) * DAY, amount=-amount)

    def _double(self, entry: Transaction) -> None:
        self.unclaimable.append(double := self._like(entry))
        self.originals[double.id] = entry.id

    def _like(self, entry: Transaction, **changes: object) -> Transaction:
        return Transaction(**vars(entry) | changes | {"id": self.draw.id("TXN")})
