"""A department's ledger, budgets, mail and minutes, which disguise what each line had and what it spent."""

from collections import defaultdict
from datetime import date, datetime
from decimal import Decimal
from functools import partial
from typing import Any

from clawgym.services.inventory import Inventory, Item, Movement
from clawgym.services.ledger import Budget, Entry
from clawgym.services.notes import Note
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.dates import DAY, office_hour
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.common.money import to_cents
from clawgym.tasks.finance import _budget_variance_text as text


def month_of(day: date, later: int = 0) -> date:
    """The first day of the month that is so many `later` than this day's."""
    year, month = divmod(day.year * 12 + day.month - 1 + later, 12)
    return date(year, month + 1, 1)


class Books:
    """Months are counted from the one reported, which is 0."""

    def __init__(self, draw: Draw, now: datetime, parties: list[str], controller: str, head: str) -> None:
        self.draw, self.now, self.parties, self.controller, self.head = draw, now, parties, controller, head
        self.start, self.payables = month_of(now.date(), -1), draw.id("GL")
        self.firsts = {later: month_of(self.start, later) for later in range(-14, 12)}
        self.ours, self.theirs = draw.sample(text.DEPARTMENTS[draw.language], 2)
        self.entries: list[Entry] = []
        self.budgets: list[Budget] = []
        self.letters: list[Letter] = []
        self.notes: list[Note] = []
        self.costs: dict[tuple[str, str, int], Decimal] = defaultdict(Decimal)
        """What each department truly spent on each account in each month."""
        self.gained: dict[tuple[str, int], int] = defaultdict(int)
        """What each line, by name, got by transfers in each month."""
        self.headcounts: dict[int, tuple[int, int]] = {}
        """In each month, the department's and the company's."""

    def named(self, month: int) -> str:
        return str(self.firsts[month])[:7]

    def plan(self, account: str, month: int, story: str, budget: Decimal) -> None:
        draw = self.draw
        other = budget + draw.pick((-1, 1)) * 100 * draw.integer(5, 9)
        versions = [(self.ours, other if story == "revised" else budget, "approved", 120)]
        if story == "revised":
            versions.append((self.ours, budget, "approved", 30))
        if story == "proposed" or (story == "revised" and draw.chance()):
            versions.append((self.ours, other + 200, draw.pick(("proposed", "rejected")), 10))
        if draw.chance(0.4):
            versions.append((self.theirs, other + 500, "approved", 120))
        for department, amount, status, age in versions:
            fields: dict[str, Any] = {"department": department, "amount": amount, "status": status}
            fields |= {"month": self.named(month), "dated": self.firsts[month] - age * DAY}
            self.budgets.append(Budget(id=draw.id("BUD"), account_id=account, **fields))

    def tell(self, account: str, month: int, story: str) -> None:
        """Book a story, about a `part` that may or may not count in the month, and some entries that don't."""
        draw, part, book = self.draw, self.draw.money(450, 900), partial(self.book, account)
        if story == "refund":
            book(-part, month)
        elif story in ("prepaid", "running", "expired"):
            length = draw.pick((3, 6) if story == "expired" else (3, 6, 12))
            first = month + {"prepaid": 0, "running": -draw.integer(1, length - 1), "expired": -length}[story]
            payer = draw.pick((self.ours, text.SHARED)) if self.headcounts else self.ours
            book(part * length, first, covers=(first, first + length - 1), department=payer)
        elif story == "late":
            book(part, month + 1, covers=(month, month))
        elif story == "early":
            book(part, month, covers=(month - 1, month - 1))
        elif story in ("moved out", "kept in", "wished", "moved in", "kept out"):
            self._recode(account, month, story, part)
        if draw.chance(0.3 if self.headcounts else 0.6):
            book(draw.money(300, 1_500), month, department=self.theirs)
        if self.headcounts:
            book(draw.money(400, 2_000), month, department=text.SHARED)
        elif draw.chance(0.4):
            book(draw.money(300, 1_500), month + draw.pick((-1, 1)))

    def settle(self, account: str, month: int, spent: Decimal) -> None:
        """Once every story is told, book the plain entries that bring the month's true spending to `spent`."""
        draw, (ours, everyone) = self.draw, self.headcounts.get(month, (0, 1))
        shared = to_cents(self.costs[text.SHARED, account, month] * ours / everyone)
        rest = spent - shared - self.costs[self.ours, account, month]
        self.book(account, some := to_cents(rest * draw.integer(15, 45) / 100), month)
        is_named = draw.language == "en" and draw.chance(0.3)
        self.book(account, rest - some, month, covers=(month, month) if is_named else None)

    def book(
        self,
        account: str,
        amount: Decimal,
        month: int,
        covers: tuple[int, int] | None = None,
        department: str = "",
        bearer: str = "",
    ) -> str:
        """It is booked to `department`, and truly belongs to `bearer`. Both are ours by default."""
        draw, memo, department = self.draw, self.draw.pick(self.parties), department or self.ours
        first, last = covers or (month, month)
        for covered in range(first, last + 1):
            self.costs[bearer or department, account, covered] += amount / (last - first + 1)
        if covers:
            words = text.FOR_MONTH if first == last else text.FOR_MONTHS
            memo = words(draw, party=memo, first=self.named(first), last=self.named(last))
        elif amount < 0:
            memo = text.REFUND(draw, party=memo)
        day = self.firsts[month] + draw.integer(0, 7 if month > 0 else 27) * DAY
        debit, credit = (account, self.payables) if amount > 0 else (self.payables, account)
        fields: dict[str, Any] = {"debit": debit, "credit": credit, "amount": abs(amount), "memo": memo}
        self.entries.append(Entry(id=draw.id("JE"), date=day, department=department, **fields))
        return self.entries[-1].id

    def committee(self, names: list[str], month: int) -> None:
        """The month's three meetings, which move budgets between these lines and settle the headcount."""
        draw = self.draw
        meetings = [[text.SMALL_TALK(draw)] for _ in range(3)]
        for fate in "stands", "kept", "rescinded", "lost", "theirs", "next month":
            (source, to), amount, when = draw.sample(names, 2), 50 * draw.integer(3, 9), draw.integer(0, 1)
            due = month + (fate == "next month")
            slots = {"motion": draw.id("M")[2:], "amount": amount, "source": source, "to": to}
            slots |= {"department": self.theirs if fate == "theirs" else self.ours, "month": self.named(due)}
            meetings[when].append((text.LOST if fate == "lost" else text.AGREED)(draw, **slots))
            if fate in ("kept", "rescinded"):
                meetings[when + 1].append((text.KEPT if fate == "kept" else text.RESCINDED)(draw, **slots))
            if fate in ("stands", "kept", "next month"):
                self.gained[source, due] -= amount
                self.gained[to, due] += amount
        counts = [(0, month, text.HEADCOUNT)] + [(1, month - 1, text.RECOUNT)] * (month - 1 in self.headcounts)
        for when, counted, words in counts[: draw.pick((1, 2, 2))]:
            ours, everyone = self.headcounts[counted] = draw.integer(21, 27), draw.integer(83, 91)
            meetings[when].append(words(draw, month=self.named(counted), department=self.ours, ours=ours, all=everyone))
        for index, (opening, *items) in enumerate(meetings):
            fields: dict[str, Any] = {"body": "\n".join([opening, *draw.shuffled(items)]), "author": self.controller}
            held = office_hour(draw, self.firsts[month] + (11 * index + 1) * DAY, self.now)
            self.notes.append(Note(id=draw.id("NOTE"), title=text.MINUTES(draw), written_at=held, **fields))

    def shipments(self, units: dict[int, int]) -> Inventory:
        """Movements in which so many units went to customers in each month."""
        draw, item = self.draw, Item(id=self.draw.id("SKU"), name="Starter kit", on_hand=self.draw.integer(300, 900))
        moves = [(self.firsts[min(units)] - DAY, 180, text.SHIPPED), (self.firsts[1] + DAY, 215, text.SHIPPED)]
        for month, total in units.items():
            loads = [draw.integer(90, 200) for _ in range(7)]
            whys = [(load, text.SHIPPED) for load in (*loads, total - sum(loads))]
            whys.append((draw.integer(40, 200), text.SCRAPPED))
            moves += [(self.firsts[month] + draw.integer(0, 27) * DAY, load, why) for load, why in whys]
        movements = [
            Movement(id=draw.id("MOV"), item_id=item.id, date=day, quantity=-load, reason=why(draw))
            for day, load, why in moves
        ]
        return Inventory(items=[item], movements=movements)

    def _recode(self, account: str, month: int, story: str, part: Decimal) -> None:
        draw, other = self.draw, self.draw.pick((self.theirs, text.SHARED)) if self.headcounts else self.theirs
        booked, claimed = (other, self.ours) if story in ("moved in", "kept out") else (self.ours, other)
        ref = self.book(account, part, month, department=booked, bearer=claimed if "moved" in story else booked)
        sender = self.head if story == "wished" else self.controller
        age = 4 - draw.integer(12, 28) * month
        self._write(sender, text.BELONGS, ref, age, claimed)
        if story.startswith("kept") or (story != "wished" and draw.chance()):
            self._write(
                sender, text.TAKEN_BACK if story.startswith("kept") else text.UPHELD, ref, draw.integer(1, age - 3)
            )

    def _write(self, sender: str, words: Phrase, ref: str, days_ago: int, department: str = "") -> None:
        draw, body = self.draw, words(self.draw, ref=ref, department=department)
        self.letters.append(Letter(days_ago + draw.integer(0, 2), sender, text.ABOUT(draw, ref=ref), body))
