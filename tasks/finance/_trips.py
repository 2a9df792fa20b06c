"""A three-day business trip, and the untidy card statement that it left."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from clawgym.services.finance import ExchangeRate, Transaction
from clawgym.task import Draw
from clawgym.tasks.common.dates import DAY
from clawgym.tasks.common.money import HOME_CURRENCY, to_cents


class Spending(NamedTuple):
    category: str
    merchants: tuple[str, ...]


class Locale(NamedTuple):
    scale: int
    """What a dollar's worth costs, roughly."""
    cities: tuple[str, ...]
    travel: Spending
    lodging: Spending
    transport: Spending
    meals: Spending
    leisure: Spending


LOCALES = {
    "en": Locale(
        1,
        ("Denver", "Atlanta", "Portland", "Tucson"),
        Spending("travel", ("Northwind Air", "Skylark Airways", "Meridian Jet")),
        Spending("lodging", ("Hotel Aurelia", "The Linden House", "Parkside Suites", "Old Mill Inn")),
        Spending("transport", ("City Cabs", "Metro Rides", "Blue Line Taxi")),
        Spending("meals", ("Marigold", "Trattoria Sole", "Noodle Yard", "Copper Pot", "Bistro Verde", "Harbour Grill")),
        Spending("leisure", ("Starlight Cinema", "Lotus Day Spa", "Riverside Golf")),
    ),
    "zh": Locale(
        3,
        ("北京", "深圳", "杭州", "南京", "成都", "武汉"),
        Spending("机票", ("云雀航空", "远帆航空", "晴川航空")),
        Spending("住宿", ("栖云酒店", "望江宾馆", "梧桐里酒店")),
        Spending("市内交通", ("顺达出租", "畅行网约车", "安途出行")),
        Spending("餐饮", ("春和楼", "小满食堂", "南园茶餐厅", "老灶火锅", "禾丰小馆", "听涛酒家")),
        Spending("休闲娱乐", ("星光影城", "清莲足道", "麦浪 KTV")),
    ),
}
# City, currency, and roughly what one unit is worth in ten-thousandths of a dollar.
ABROAD = (
    ("Lisbon", "EUR", 10_800),
    ("Munich", "EUR", 10_800),
    ("Leeds", "GBP", 12_700),
    ("Basel", "CHF", 11_300),
    ("Ottawa", "CAD", 7_300),
    ("Perth", "AUD", 6_600),
)


class Trip:
    """At any rate of exchange, the `feast` comes to more than 80 dollars' worth, and the `snack` to less than 50."""

    def __init__(self, draw: Draw, today: date, *, abroad: bool) -> None:
        self.draw = draw
        self.locale = locale = LOCALES[draw.language]
        self.home = home = HOME_CURRENCY[draw.language]
        self.city, self.currency, typical_rate = draw.pick(ABROAD) if abroad else (draw.pick(locale.cities), home, 0)
        end = today - draw.integer(9, 16) * DAY
        start, middle, refunded_on = end - 2 * DAY, end - DAY, end + draw.integer(2, 6) * DAY
        self.start, self.end = start, end
        self.rates = {
            day: Decimal(typical_rate + draw.integer(-250, 250)).scaleb(-4)
            for day in ((start, middle, end, refunded_on, today) if abroad else ())
        }
        self._ids, self._receipts = iter(draw.ids("TXN", 15)), iter(draw.ids("R", 12))
        self._eateries = draw.shuffled(locale.meals.merchants)

        feast_day, snack_day, self.day_without_meals = draw.sample((start, middle, end), 3)
        self.feast = [self.charge(feast_day, locale.meals, 66, 95) for _ in range(2)]
        self.snack = self.charge(snack_day, locale.meals, 12, 36)
        ride = self.charge(middle, locale.transport, 14, 38)
        self.rides = [ride, self._like(ride, receipt=next(self._receipts))]  # there and back
        self.flight = self.charge(start, locale.travel, 420, 980, home)
        self.hotel = self.charge(end, locale.lodging, 330, 560)
        self.refund = self._like(self.hotel, date=refunded_on, amount=-draw.money(15 * locale.scale, 40 * locale.scale))
        self.claimable = [*self.feast, self.snack, *self.rides, self.flight, self.hotel, self.refund]

        self.original = draw.pick((self.hotel, self.snack, self.feast[0]))
        self.double = self._like(self.original)
        self.originals = {self.double.id: self.original.id}
        self.meal_at_home = self.charge(start - draw.integer(1, 3) * DAY, locale.meals, 15, 60, home)
        treat = self.charge(draw.pick((start, middle, end)), locale.leisure, 20, 120)
        self.unclaimable = [
            self.double,
            self.meal_at_home,
            treat,
            self.charge(end + DAY, locale.transport, 9, 30, home),
        ]
        if draw.chance():
            self.unclaimable.append(self._like(treat, date=refunded_on, amount=-treat.amount))

    def charge(self, day: date, kind: Spending, low: int, high: int, currency: str = "") -> Transaction:
        return Transaction(
            id=next(self._ids),
            date=day,
            merchant=self._eateries.pop() if kind is self.locale.meals else self.draw.pick(kind.merchants),
            category=kind.category,
            amount=self.draw.money(low * self.locale.scale, high * self.locale.scale),
            currency=currency or self.currency,
            receipt=next(self._receipts),
        )

    def _like(self, entry: Transaction, **changes: object) -> Transaction:
        return Transaction(**vars(entry) | changes | {"id": next(self._ids)})

    def worth(self, entry: Transaction, part: Decimal | None = None) -> Decimal:
        """The entry, or this part of it, in the home currency."""
        amount = entry.amount if part is None else part
        return amount if entry.currency == self.home else to_cents(amount * self.rates[entry.date])

    def exchange_rates(self) -> list[ExchangeRate]:
        return [
            ExchangeRate(id=f"FX-{number}", date=day, currency=self.currency, rate=rate)
            for number, (day, rate) in enumerate(self.rates.items(), 101)
        ]
