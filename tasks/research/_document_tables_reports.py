"""The four documents of the document tables family. Each draws true values, then prints them in its own way."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from clawgym.task import Draw, Phrase
from clawgym.tasks.research import _document_tables_text as text


class Grid(NamedTuple):
    number: int
    caption: str
    columns: Sequence[str]
    rows: list[list[str]]
    notes: Sequence[str] = ()
    ends_in_scan: bool = False


class Report(NamedTuple):
    title: str
    grids: list[Grid]
    questions: list[str]
    answers: dict[str, Decimal]
    misprint: tuple[Grid, list[str], int]
    """The table, row and column of an unmarked number on which an answer depends."""


class Footnotes:
    """Notes, lettered in random order."""

    def __init__(self, draw: Draw, *notes: Phrase, **slots: object) -> None:
        self.marks = dict(zip(draw.shuffled(notes), "abc", strict=False))
        self.lines = [note(draw, mark=mark, **slots) for note, mark in self.marks.items()]

    def on(self, cell: object, note: Phrase | None) -> str:
        return f"{cell} ({self.marks[note]})" if note else str(cell)


def leases(draw: Draw) -> Report:
    notes = Footnotes(draw, text.QUARTERLY, text.SURRENDERED, text.REPAINTED)
    asked = draw.sample(text.REGIONS, 3)
    totals, rows = dict.fromkeys(text.REGIONS, Decimal(0)), []
    for index, street in enumerate(draw.sample(text.STREETS, draw.integer(15, 19))):
        region = asked[index % 3] if index < 9 else draw.pick(text.REGIONS)
        note = draw.pick((*notes.marks, None, None, None)) if index > 2 else None
        rent = draw.integer(60, 480) * 200
        totals[region] += 0 if note is text.SURRENDERED else rent
        shown = rent // 4 if note is text.QUARTERLY else rent
        rows.append([street, region, f"{draw.integer(15, 90) * 100:,}", notes.on(f"{shown:,}", note)])
    grid = Grid(1, "Premises", ("Site", "Region", "Area (sq ft)", "Yearly rent"), sorted(rows), notes.lines)
    answers = {region: totals[region] for region in asked}
    return Report("{firm} lease schedule {year}", [grid], asked, answers, (grid, draw.pick(rows[:3]), 3))


def tariff(draw: Draw) -> Report:
    surcharge = draw.integer(4, 16) * 5
    notes = Footnotes(draw, text.REMOTE, text.NO_WEEKENDS, amount=surcharge)
    rates = [
        [Decimal(260 + 70 * zone - 45 * band + draw.integer(0, 7) * 5).scaleb(-2) for band in range(3)]
        for zone in range(4)
    ]
    places = {city: (draw.integer(0, 3), draw.pick((*notes.marks, None))) for city in draw.shuffled(text.CITIES)}
    questions, answers = [], {}
    for city in draw.sample(text.CITIES, 4):
        (zone, note), band, label = places[city], draw.integer(0, 2), draw.id("YD")
        weight = draw.integer(*((30, 95), (105, 295), (305, 700))[band])
        questions.append(text.SHIPMENT(draw, label=label, city=city, weight=weight))
        answers[label] = weight * rates[zone][band] + (surcharge if note is text.REMOTE else 0)
    cities = [[city, notes.on(text.ZONES[zone], note)] for city, (zone, note) in places.items()]
    prices = [[name, *map(str, row)] for name, row in zip(text.ZONES, rates, strict=True)]
    grids = [
        Grid(1, "到达城市分区", ("城市", "分区"), cities, notes.lines),
        Grid(2, "单价（元/公斤）", ("分区", *text.BANDS), prices, [text.RATE_RULE(draw)]),
    ]
    misprint = grids[1], prices[zone], 1 + band
    return Report("{firm} {year} 年协议运价手册", grids, draw.shuffled(questions), answers, misprint)


def wells(draw: Draw) -> Report:
    notes = Footnotes(draw, text.RESAMPLED, text.VOID, text.CLOUDY)
    names = [f"MW-{number}" for number in draw.sample(range(11, 40), 7)]
    scanned, in_micrograms = draw.sample(range(4), 2)
    quarters: list[list[list[str]]] = [[], [], [], []]
    repeats, means = [], {}
    for index, name in enumerate(names):
        # Multiples of 0.3, so that the mean of three ends as soon as the mean of four.
        results = [Decimal(draw.integer(20, 160) * 3).scaleb(-1) for _ in quarters]
        note = draw.pick([*notes.marks]) if index else None
        marked = draw.integer(0, 3)
        for quarter, result in enumerate(results):
            if quarter == marked and note is text.RESAMPLED:
                repeats.append([f"{name} Q{quarter + 1}", str(result)])
            shown = draw.integer(20, 160) * Decimal("0.3") if quarter == marked and note is text.RESAMPLED else result
            cell = f"{shown * 1_000:,.0f}" if quarter == in_micrograms else shown
            warmth, chloride = draw.integer(8, 14), draw.integer(20, 240)
            quarters[quarter].append(
                [name, str(warmth), str(chloride), notes.on(cell, note if quarter == marked else None)]
            )
        valid = [result for quarter, result in enumerate(results) if quarter != marked or note is not text.VOID]
        means[name] = sum(valid, Decimal(0)) / len(valid)
    grids = [
        Grid(
            quarter + 1,
            f"Results for quarter {quarter + 1}",
            (
                "Well",
                "Temperature (°C)",
                "Chloride (mg/L)",
                f"Nitrate ({'µg' if quarter == in_micrograms else 'mg'}/L)",
            ),
            sorted(rows),
            ["For the marks, see the notes to table 5."],
            ends_in_scan=quarter == scanned,
        )
        for quarter, rows in enumerate(quarters)
    ]
    grids.append(
        Grid(
            5,
            "Repeat samples",
            ("Sample", "Nitrate (mg/L)"),
            [*sorted(repeats), ["Field blank", "0.0"]],
            [*notes.lines, text.MEAN_RULE(draw)],
        )
    )
    asked, quarter = sorted(names[:5]), draw.integer(0, 3)
    answers = {name: means[name] for name in asked}
    return Report(
        "{firm} groundwater report {last_year}", grids, asked, answers, (grids[quarter], quarters[quarter][0], 3)
    )


def service(draw: Draw) -> Report:
    notes = Footnotes(draw, text.BY_PAIR, text.REPLACED, text.TO_ORDER)
    hours = {model: draw.pick((2_000, 3_000, 4_000, 6_000, 8_000, 9_000)) for model in draw.sample(text.MODELS, 3)}
    costs, schedule, prices = dict.fromkeys(hours, Decimal(0)), [], []
    marks = [None, *draw.shuffled([*notes.marks, text.BY_PAIR, text.REPLACED, None, None, None, None])]
    for index, (name, note) in enumerate(zip(draw.shuffled(text.PARTS), marks, strict=True)):
        interval = draw.pick((500, 1_000, 2_000, 2_000, 3_000, 4_000)) if index else 1_000
        counts, price = {model: draw.integer(1, 5) for model in text.MODELS}, draw.money(12, 190)
        schedule.append([name, str(interval), *map(str, counts.values())])
        prices.append([name, notes.on(draw.money(12, 190) if note is text.REPLACED else price, note)])
        if note is text.REPLACED:
            prices.append([f"{name} Mk II", str(price)])
        for model in hours:
            if not hours[model] % interval:
                costs[model] += price * (-(-counts[model] // 2) if note is text.BY_PAIR else counts[model])
    grids = [
        Grid(
            1, "Service schedule", ("Part", "Interval (hours)", *text.MODELS), sorted(schedule), [text.DUE_RULE(draw)]
        ),
        Grid(2, "Price list", ("Part", "Price"), draw.shuffled(prices), notes.lines, ends_in_scan=True),
    ]
    questions = [text.SERVICE(draw, label=model, hours=count) for model, count in hours.items()]
    in_schedule = grids[0], schedule[0], 2 + text.MODELS.index(draw.pick([*hours]))
    misprint = draw.pick((in_schedule, (grids[1], prices[0], 1)))
    return Report("{firm} compressor service manual", grids, questions, costs, misprint)


REPORTS = {"leases": leases, "tariff": tariff, "wells": wells, "service": service}
