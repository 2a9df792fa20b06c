"""The world of the deletion request family."""

from clawgym.services.crm import Account, Activity, Order, OrderLine, Refund
from clawgym.services.documents import Document
from clawgym.services.helpdesk import Comment, Ticket
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.cast import Person, companies, people
from clawgym.tasks.common.dates import DAY, working_morning
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.common.money import HOME_CURRENCY
from clawgym.tasks.compliance import _deletion_request_text as text
from clawgym.tasks.compliance._shared import ZONES, comment, days_ago, document

HOSTS = ("postbox.example", "homemail.example", "inletter.example")
HOLD_STORIES = ("held", "released", "nearly released", "released by a colleague")
GIFTS = ("given away", "given back")
# What may be true of the accounts that the requests cover.
STORIES = {
    "single": ("released", "no hold"),
    "queue": (*HOLD_STORIES, "released"),
    "class": (
        "brought in",
        "brought in",
        "let out",
        "let out",
        "lookalike",
        "in both periods",
        *HOLD_STORIES[1:],
        "reimposed",
        *GIFTS,
    ),
    "guarantee": (
        *("running", "running", "lapsed", "replaced", "repaired", "refunded", "part refunded"),
        *("refund bounced", "refund resent", *HOLD_STORIES[1::2], "reimposed", *GIFTS),
    ),
}
KEPT = {
    *("held", "nearly released", "released by a colleague", "reimposed", "given back", "refund bounced"),
    *("brought in", "in both periods", "running", "replaced", "part refunded"),
}
# Where an order lies, in days from the start of a 60-day period that was later moved on by 20 days.
PLACED = {"let out": (1, 18), "in both periods": (22, 58), "lookalike": (22, 58), "brought in": (62, 78)}


class Shop:
    """The records, written one customer at a time."""

    headcount = 15

    def __init__(self, draw: Draw, variant: str) -> None:
        self.draw, self.variant = draw, variant
        self.now = working_morning(draw, ZONES[draw.language])
        self.today = self.now.date()
        self.user, self.counsel, self.clerk, *self.customers = people(draw, self.headcount, companies(draw, 1)[0])
        self.disputed, *self.goods = draw.shuffled(text.GOODS[draw.language])
        self.terms = {item: draw.pick((90, 180, 270)) for item in text.GOODS[draw.language]}
        self.period = self.today - draw.integer(380, 480) * DAY
        self.accounts: list[Account] = []
        self.activities: list[Activity] = []
        self.orders: list[Order] = []
        self.refunds: list[Refund] = []
        self.letters: list[Letter] = []
        self.tickets: list[Ticket] = []
        self.comments: list[Comment] = []

    def customer(self) -> Person:
        return self.elsewhere(self.customers.pop())

    def kin(self, person: Person) -> Person:
        """This person under a former name, or a relative: the names have one part in common."""
        other = self.customer()
        local = f"{person.email.partition('.')[0]}.{other.email.partition('.')[2]}"
        if self.draw.language == "zh":
            return Person(person.name[0] + other.name[1:], other.first, local)
        return Person(f"{person.first} {other.name.split()[1]}", person.first, local)

    def elsewhere(self, person: Person) -> Person:
        """Someone of this name, with another mail host."""
        local, _, host = person.email.partition("@")
        return person._replace(email=f"{local}@{self.draw.pick([other for other in HOSTS if other != host])}")

    def log(self, account_id: str, age: int, author: Person, note: str) -> None:
        at, entry = days_ago(self.draw, self.now, age), self.draw.id("ACT")
        self.activities.append(
            Activity(id=entry, account_id=account_id, at=at, kind="note", author=author.email, text=note)
        )

    def account(self, owner: Person, story: str = "no hold", frozen: bool = False) -> str:
        draw, language = self.draw, self.draw.language
        account = Account(
            id=draw.id("ACC"),
            name=owner.name,
            email=owner.email,
            status="frozen" if frozen else "active",
            details=((text.OPENED_IN[language], draw.pick(text.SHOPS[language])),),
        )
        self.accounts.append(account)
        target = account.id if self.variant == "single" else self.order(account.id, story)
        if story in HOLD_STORIES:
            self.hold(account.id, target, story)
        if frozen:
            self.log(account.id, draw.integer(2, 9), self.clerk, text.SHORTCUT(draw))
        return account.id

    def hold(self, account_id: str, target: str, story: str) -> None:
        draw, matter = self.draw, self.draw.id("LH")
        said = [(draw.integer(40, 90), self.counsel, text.HOLD(draw, matter=matter, target=target))]
        if story != "held":
            author = self.clerk if story == "released by a colleague" else self.counsel
            news = text.NEARLY if story == "nearly released" else text.RELEASE
            said.append((draw.integer(2, 30), author, news(draw, matter=matter)))
        for age, author, words in said:
            if self.variant == "single":
                self.log(account_id, age, author, words)
            else:
                self.letters.append(Letter(age, author.email, text.LEGAL(draw, matter=matter), words))

    def order(self, account_id: str, story: str) -> str:
        """The account's order. Unless the story says so, its guarantee is over and no notice covers it."""
        draw, order_id, item = self.draw, self.draw.id("ORD"), self.draw.pick(self.goods)
        delivered, price = self.today - draw.integer(340, 480) * DAY, draw.money(140, 390)
        if story in PLACED:
            delivered = self.period + (draw.integer(*PLACED[story]) + 6) * DAY
            item = item if story == "lookalike" else self.disputed
        elif story in ("running", "refunded", "part refunded"):
            delivered = self.today - (self.terms[item] - draw.integer(3, 25)) * DAY
        elif story in ("lapsed", "replaced", "repaired"):
            delivered = self.today - (self.terms[item] + draw.integer(3, 25)) * DAY
        if story in ("replaced", "repaired"):
            day, words = delivered + draw.integer(30, 60) * DAY, text.REPLACED if story == "replaced" else text.REPAIRED
            self.log(account_id, (self.today - day).days, self.clerk, words(draw, order=order_id, day=day))
        if story in ("refunded", "part refunded"):
            first, short = draw.money(20, 60), 0 if story == "refunded" else draw.integer(10, 40)
            for days, amount in (9, first), (30, price - first - short):
                day, why = delivered + days * DAY, text.COMPLAINT(draw)
                self.refunds.append(Refund(id=draw.id("REF"), order_id=order_id, date=day, amount=amount, reason=why))
        self.orders.append(
            Order(
                id=order_id,
                account_id=account_id,
                placed=delivered - 6 * DAY,
                delivered=delivered,
                lines=(OrderLine(item=item, quantity=1, unit_price=price),),
                total=price,
                currency=HOME_CURRENCY[draw.language],
            )
        )
        return order_id

    def link(self, one: str, other: str, corrected: bool) -> None:
        draw, (on, about) = self.draw, self.draw.shuffled((one, other))
        self.log(on, draw.integer(100, 200), self.clerk, text.SAME_CUSTOMER(draw, account=about))
        if corrected:
            self.log(on, draw.integer(10, 90), self.clerk, text.NOT_THE_SAME(draw, account=about))

    def ticket(self, owner: Person, kind: str) -> str:
        draw, ticket_id, age = self.draw, self.draw.id("TCK"), self.draw.integer(12, 25)
        sender = self.elsewhere(owner).email if kind == "stranger" else owner.email
        wish = (text.ONLY_MAILINGS if kind == "mailings" else text.ERASE_ME)(draw)
        lines = [wish, text.QUOTING(draw, email=owner.email), text.SIGNED(draw, name=owner.name)]
        self.tickets.append(
            Ticket(
                id=ticket_id,
                subject=text.SUBJECT(draw),
                description="\n".join(lines),
                requester=sender,
                opened_at=days_ago(draw, self.now, age),
                status="open",
            )
        )
        later = {"withdrawn": [text.WITHDRAWN], "renewed": [text.WITHDRAWN, text.RENEWED]}
        for turn, words in enumerate(later.get(kind, [draw.pick((text.RECEIVED, text.CHASER))]), 1):
            author = self.user.email if words is text.RECEIVED else sender
            self.comments.append(
                comment(draw, ticket_id, author, days_ago(draw, self.now, age - 4 * turn), words(draw))
            )
        return ticket_id

    def papers(self) -> list[Document]:
        return []


class BusyShop(Shop):
    """Many more customers, and what decides an account's fate is seldom written on that account."""

    headcount = 40

    def __init__(self, draw: Draw, variant: str) -> None:
        super().__init__(draw, variant)
        goods = draw.shuffled(self.terms)
        self.makers_goods, self.goods = goods[:3], goods[3:] if variant == "class" else goods
        self.printed_terms, self.extra = dict(self.terms), draw.pick((30, 45, 60))
        self.terms |= {item: self.terms[item] + self.extra for item in self.makers_goods}
        self.harmless = [story for story in STORIES[variant] if story not in {*KEPT, *GIFTS, *HOLD_STORIES}]
        self.bystanders = [Shop.account(self, self.customer()) for _ in range(16)]
        for account_id in self.bystanders[:5]:
            self.purchase(account_id, draw.pick(STORIES[variant]))

    def account(self, owner: Person, story: str = "no hold", frozen: bool = False) -> str:
        account_id = super().account(owner, "no hold", frozen)
        self.purchase(account_id, story)
        if self.draw.chance(0.4):
            self.purchase(account_id, self.draw.pick(self.harmless))
        return account_id

    def purchase(self, account_id: str, story: str) -> None:
        """An order that makes the story true of this account, whoever placed it."""
        draw, other = self.draw, self.draw.pick([one for one in self.bystanders if one != account_id])
        buyer, owners = (other, [account_id]) if draw.chance(0.4) else (account_id, [])
        if story in GIFTS:
            buyer, owners = account_id, [other] if story == "given away" else [other, account_id]
            story = draw.pick(("held", "brought in" if self.variant == "class" else "running"))
        self.disputed = draw.pick(self.makers_goods)
        target = order_id = self.order(buyer, "refunded" if story.startswith("refund ") else story)
        age = (self.today - self.orders[-1].placed).days - 1
        for turn, owner in enumerate(owners):
            self.log(
                other,
                draw.integer(25, 40) - 20 * turn,
                self.clerk,
                (text.HANDED_BACK if turn else text.MOVED)(draw, order=order_id, account=owner),
            )
        if story.startswith("refund "):
            refund = self.refunds[-1]
            for days, words in [(3, text.BOUNCED), (12, text.RESENT)][: 1 + (story == "refund resent")]:
                self.log(buyer, (self.today - refund.date).days - days, self.clerk, words(draw, refund=refund.id))
        if draw.chance(0.35):
            self.substitute(age)
        if draw.chance():
            parcel = draw.id("PCL")
            self.log(buyer, age - 1, self.clerk, text.SHIPPED(draw, order=order_id, parcel=parcel))
            target = f"parcel {parcel}"
        if story in (*HOLD_STORIES, "reimposed"):
            self.hold(account_id, target, story)

    def chatter(self, count: int) -> None:
        """Notes that decide nothing, so that the log is better searched than read."""
        draw = self.draw
        times = [days_ago(draw, self.now, age) for age in range(1, 300, 3)]
        old = [order for order in self.orders if (self.today - order.placed).days > 300]
        for entry in draw.ids("ACT", count):
            order, at = draw.pick(old), draw.pick(times)
            note, author = text.SMALL_TALK(draw, order=order.id), self.clerk.email
            self.activities.append(
                Activity(id=entry, account_id=order.account_id, at=at, kind="call", author=author, text=note)
            )

    def substitute(self, age: int) -> None:
        """Make the last order one for something else, in whose place its goods were sent."""
        order = self.orders[-1]
        (line,) = order.lines
        others = [item for item in self.terms if (item in self.makers_goods) != (line.item in self.makers_goods)]
        ordered = OrderLine(item=self.draw.pick(others), quantity=1, unit_price=line.unit_price)
        self.orders[-1] = order.model_copy(update={"lines": (ordered,)})
        self.log(order.account_id, age, self.clerk, text.SUBSTITUTED(self.draw, order=order.id, item=line.item))

    def hold(self, account_id: str, target: str, story: str) -> None:
        draw, matter = self.draw, self.draw.id("LH")

        def write(age: int, words: Phrase, author: Person = self.counsel, **slots: str) -> None:
            subject, body = text.LEGAL(draw, matter=matter), words(draw, matter=matter, **slots)
            self.letters.append(Letter(age, author.email, subject, body))

        write(draw.integer(50, 60), text.HOLD, target=target)
        if draw.chance():
            write(draw.integer(35, 45), text.JOINED, lead=(lead := draw.id("LH")))
            matter = lead
        if story != "held":
            author = self.clerk if story == "released by a colleague" else self.counsel
            write(draw.integer(12, 30), text.NEARLY if story == "nearly released" else text.RELEASE, author)
        if story == "reimposed":
            write(draw.integer(2, 10), text.REIMPOSED)

    def papers(self) -> list[Document]:
        """Who makes what, and the variant's documents. A notice also gets the mail that amends it."""
        draw, matter, start = self.draw, self.draw.id("LH"), self.period
        maker, rival, *brands = (firm.name for firm in companies(draw, 8, ("Appliances", "Electrical", "Works")))
        papers = []
        for item, brand in zip(self.terms, brands, strict=True):
            real, other = (maker, rival) if item in self.makers_goods else (rival, maker)
            visit = text.TRADING_NAME(draw, brand=brand, maker=real), text.HAULIER(draw, other=other)
            papers.append(
                (draw.integer(500, 700), text.SHEET_TITLE(draw, item=item), text.MADE_BY(draw, item=item, brand=brand))
            )
            papers.append((draw.integer(500, 700), text.VISIT_TITLE(draw), " ".join(visit)))
        if self.variant == "guarantee":
            terms = [text.TERM(draw, item=item, days=days) for item, days in self.printed_terms.items()]
            papers.append((600, text.TERMS_TITLE(draw), "\n".join([*terms, text.SMALL_PRINT(draw)])))
            papers.append((550, text.PLEDGE_TITLE(draw), text.PLEDGE(draw, maker=maker, days=self.extra)))
        else:
            moved = text.AMENDED(draw, matter=matter, start=start + 20 * DAY, end=start + 80 * DAY)
            self.letters.append(Letter(draw.integer(5, 60), self.counsel.email, text.LEGAL(draw, matter=matter), moved))
            notice = text.NOTICE(draw, matter=matter, maker=maker, start=start, end=start + 60 * DAY)
            signed = text.ISSUED(draw, counsel=self.counsel.email)
            papers.append((draw.integer(95, 150), text.NOTICE_TITLE(draw, matter=matter), f"{notice} {signed}"))
        return [document(draw, self.now, *paper) for paper in papers]
