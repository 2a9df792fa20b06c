"""A month of books and bank statement that differ in known ways."""

from collections import defaultdict
from datetime import date
from decimal import Decimal
from typing import Any

from clawgym.services.documents import Document
from clawgym.services.ledger import Entry
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.dates import DAY
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.finance import _reconciliation_text as text

EXPENSES = ("repairs", "freight", "insurance", "software")


class Month:
    """The books, the statement and the papers, and what it takes to reconcile them. Money going out is negative."""

    def __init__(self, draw: Draw, end: date, colleague: str, has_scans: bool) -> None:
        self.draw, self.end, self.colleague, self.has_scans = draw, end, colleague, has_scans
        self.ids = {key: draw.id("GL") for key in text.ACCOUNTS}
        self.entries: list[Entry] = []
        self.lines: list[tuple[date, str, str, Decimal]] = []
        self.papers: list[Document] = []
        self.letters: list[Letter] = []
        self.carried: dict[str, Decimal] = {}
        self.to_post: dict[str, Decimal] = defaultdict(Decimal)
        self.outstanding: set[str] = set()
        self.bank_errors: set[str] = set()

    def book(self, day: date, account: str, amount: Decimal, memo: str, ref: str = "") -> None:
        debit, credit = (self.ids["bank"], self.ids[account])[:: 1 if amount > 0 else -1]
        fields: dict[str, Any] = {"debit": debit, "credit": credit, "amount": abs(amount), "memo": memo}
        self.entries.append(Entry(id=self.draw.id("JE"), date=day, reference=ref, **fields))

    def show(self, day: date, words: Phrase, amount: Decimal, ref: str = "", party: str = "") -> str:
        self.lines.append((day, line_id := self.draw.id("BNK"), words(self.draw, number=ref[4:], party=party), amount))
        return line_id

    def day(self) -> date:
        return self.end - self.draw.integer(8, 26) * DAY

    def leave_open(self, words: Phrase, amount: Decimal, ref: str) -> None:
        self.outstanding.add(ref)
        if amount > 0 or self.draw.chance(0.4):
            self.show(self.end + self.draw.integer(1, 3) * DAY, words, amount, ref)

    def bank_items(self) -> None:
        draw = self.draw
        for is_booked in False, draw.chance():
            day, fee = self.day(), -draw.money(8, 60)
            self.show(day, text.FEE, fee)
            if is_booked:
                self.book(day + DAY, "charges", fee, text.FEE_BOOKED(draw))
            else:
                self.to_post["charges"] += fee
        self.to_post["interest"] = draw.money(61, 95)
        self.show(self.end, text.INTEREST, self.to_post["interest"])
        self.show(self.end + draw.integer(1, 3) * DAY, text.FEE, -draw.money(3, 7))

    def receipt(self, story: str, party: str, other: str) -> None:
        draw, ref, amount = self.draw, self.draw.id("DEP"), self.draw.money(600, 5_000)
        day = self.end - draw.integer(0, 1) * DAY if story == "in transit" else self.day()
        self.book(day, "receivables", amount, text.RECEIVED(draw, party=party), ref)
        if story == "in transit":
            self.leave_open(text.DEPOSIT, amount, ref)
            return
        if story == "pooled":
            self.book(day, "receivables", more := draw.money(200, 590), text.RECEIVED(draw, party=other), ref)
            amount += more
        self.show(day + DAY, text.DEPOSIT, amount, ref)
        if story == "returned":
            self.show(day + 5 * DAY, text.RETURNED, -amount, party=party)
            self.to_post["receivables"] -= amount

    def check(self, story: str, party: str) -> None:
        draw, ref, amount, day = self.draw, self.draw.id("CHK"), -self.draw.money(300, 4_000), self.day()
        account, memo, cleared = draw.pick(EXPENSES), text.PAID(draw, party=party), day + draw.integer(2, 7) * DAY
        booked = shown = amount
        bank_erred = story == "swapped" and self.has_scans and draw.chance()
        if story == "swapped":
            amount, wrong = _swapped(draw, amount)
            booked, shown = (amount, wrong) if bank_erred else (wrong, amount)
            self.to_post[account] += amount - booked
        if self.has_scans and (story == "swapped" or draw.chance(0.2)):
            scan = text.SCAN(draw, number=ref[4:], party=party, amount=-amount)
            self.papers.append(Document(id=draw.id("DOC"), title=f"Scan {ref}", date=day, pages=(scan,), scanned=(1,)))
        self.book(day, account, booked, memo, ref)
        if story == "stop":
            is_lifted = draw.chance()
            self.write(text.STOP, text.LIFTED if is_lifted else text.STILL_LOST, party=party, ref=ref)
            if is_lifted:
                self.outstanding.add(ref)
            else:
                self.to_post["payables"] -= amount
        elif story == "uncleared":
            self.leave_open(text.CHECK, amount, ref)
        else:
            line_id = self.show(cleared, text.CHECK, shown, ref)
            self.bank_errors |= {line_id} if bank_erred else set()
        if story == "double":
            self.book(day + draw.integer(0, 3) * DAY, account, amount, memo, ref)
            self.to_post[account] -= amount
        elif story == "twins":
            self.book(self.day(), account, amount, memo, twin := draw.id("CHK"))
            self.leave_open(text.CHECK, amount, twin)

    def old_check(self, party: str) -> None:
        draw, ref, amount = self.draw, self.draw.id("CHK"), -self.draw.money(300, 4_000)
        is_stale = draw.chance()
        day = self.end - (draw.integer(93, 112) if is_stale else draw.integer(50, 87)) * DAY
        self.carried[text.BROUGHT_FORWARD(draw, ref=ref, day=day, party=party, amount=-amount)] = amount
        if draw.chance(0.4):
            self.show(self.day(), text.CHECK, amount, ref)
        elif is_stale:
            self.to_post["payables"] -= amount
        else:
            self.outstanding.add(ref)

    def direct_debit(self, party: str) -> None:
        draw, ref, amount = self.draw, self.draw.id("DIR"), -self.draw.money(100, 900)
        line_id = self.show(self.day(), text.DEBIT, amount, ref)
        first, second = draw.sample(EXPENSES, 2)
        sequel = draw.pick((text.RECODED, text.NOT_OURS, text.CONFIRMED))
        self.write(text.EXPLAINED, None, party=party, number=ref[4:], name=text.ACCOUNTS[first](draw))
        self.write(None, sequel, party=party, name=text.ACCOUNTS[second](draw))
        if sequel is text.NOT_OURS:
            self.bank_errors.add(line_id)
        else:
            self.to_post[second if sequel is text.RECODED else first] += amount

    def payouts(self) -> None:
        draw = self.draw
        miskeyed = draw.integer(0, 3), draw.integer(0, 1)
        for week, days_left in enumerate((23, 16, 9, 3, draw.pick((0, -1, -2)))):
            day, ref, advice, net = self.end - days_left * DAY, draw.id("OUT"), [], Decimal(0)
            for index in range(draw.integer(2, 3)):
                batch, (gross, wrong) = draw.id("CRD"), _swapped(draw, draw.money(900, 4_000))
                booked = wrong if (week, index) == miskeyed else gross
                self.book(min(day, self.end) - (index + 1) * DAY, "sales", booked, "Card takings", batch)
                self.to_post["sales"] += gross - booked
                self.outstanding |= {batch} if day > self.end else set()
                advice.append(text.BATCH(draw, ref=batch, amount=gross))
                net += gross
            extra = draw.pick(("receivables", "reserve", "released"))
            for kind, amount in ("charges", draw.money(96, 160)), (extra, draw.money(50, 400)):
                advice.append(text.DEDUCTIONS.get(kind, text.RELEASED)(draw, amount=amount))
                account, change = ("reserve", amount) if kind == "released" else (kind, -amount)
                self.to_post[account] += change if day <= self.end else 0
                net += change
            self.show(day, text.PAYOUT, net, ref)
            page, sent = "\n".join([*advice, f"Paid out: {net}."]), min(day - DAY, self.end)
            self.papers.append(Document(id=draw.id("DOC"), title=f"Payout advice {ref[4:]}", date=sent, pages=(page,)))

    def write(self, first: Phrase | None, sequel: Phrase | None, **slots: str) -> None:
        for words, days_ago in (first, self.draw.integer(3, 4)), (sequel, self.draw.integer(1, 2)):
            if words:
                self.letters.append(Letter(days_ago, self.colleague, slots["party"], words(self.draw, **slots)))


def _swapped(draw: Draw, amount: Decimal) -> tuple[Decimal, Decimal]:
    """An amount near this one, and the same with its tens and units swapped."""
    tens, units = draw.sample(range(10), 2)
    rest = abs(amount) // 100 * 100 + amount.copy_abs() % 1
    return (rest + 10 * tens + units).copy_sign(amount), (rest + 10 * units + tens).copy_sign(amount)
