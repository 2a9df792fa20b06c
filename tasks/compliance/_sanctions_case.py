"""The world of the sanctions screening family."""

from datetime import date

from clawgym.task import Draw, Phrase
from clawgym.tasks.common.cast import companies, people
from clawgym.tasks.common.dates import DAY, working_morning
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.compliance import _sanctions_screening_text as text
from clawgym.tasks.compliance._screening import Entry, Holding, Notice, Registration
from clawgym.tasks.compliance._shared import ZONES

# What may be true of a person, by whether they are blocked. The first two of each need no bulletin.
STORIES = {
    True: ("respelled", "alias", "upheld", "added", "restored", "old name", "old name", "redated"),
    False: (
        "namesake",
        "removed",
        "same birthday",
        "added namesake",
        "removed by bulletin",
        "redated away",
        "new name",
    ),
}
STRANGERS = (
    ("DRAVECH", "KOLMURAT", "ZHARNEK", "BELTRUSO", "ORVANTI", "TESKALO", "MURADZE", "HALVERIC"),
    ("Anzor", "Ilka", "Temur", "Radmila", "Osip", "Zarina", "Casimir", "Yelda"),
)
RESPELLINGS = (("ph", "f"), ("ll", "l"), ("tt", "t"), ("k", "kh"), ("v", "w"), ("i", "y"), ("s", "ss"), ("n", "nn"))


def respelled(name: str) -> str:
    """As another transliteration has it, the family name first: `PETROW, Elyf`."""
    given, family = (
        next((word.replace(old, new, 1) for old, new in RESPELLINGS if old in word), word) for word in name.split()
    )
    return f"{family.upper()}, {given}"


class Case:
    """The records, written from the verdicts down."""

    def __init__(self, draw: Draw, variant: str) -> None:
        self.draw = draw
        self.now = working_morning(draw, ZONES[draw.language])
        firm, *others = companies(draw, 16)
        self.user, *persons = people(draw, 1 if variant == "companies" else 12, firm)
        self.firms, self.names = [one.name for one in others], [one.name for one in persons]
        self.years = draw.sample(range(1950, 1985), len(persons))
        self.office = "bulletins@sanctions-office.example"
        self.entries: list[Entry] = []
        self.registrations: list[Registration] = []
        self.letters: list[Letter] = []
        self.notices: list[Notice] = []

    def ago(self, least: int, most: int) -> date:
        return self.now.date() - self.draw.integer(least, most) * DAY

    def enter(self, name: str, identity: str, *aliases: str, removed: bool = False) -> str:
        listed, ended = (self.ago(900, 1500), self.ago(400, 800)) if removed else (self.ago(60, 390), None)
        entry_id = self.draw.id("SL")
        self.entries.append(
            Entry(id=entry_id, name=name, also_known_as=aliases, identity=identity, listed=listed, removed=ended)
        )
        return entry_id

    def birthday(self) -> str:
        return str(date(self.years.pop(), 1, 1) + self.draw.integer(0, 360) * DAY)

    def stranger(self) -> str:
        return f"{self.draw.pick(STRANGERS[0])}, {self.draw.pick(STRANGERS[1])}"

    def announce(self, *news: str) -> None:
        for age, words in zip((self.draw.integer(20, 40), self.draw.integer(1, 19)), news, strict=False):
            self.letters.append(Letter(age, self.office, text.BULLETIN(self.draw), words))

    def person(self, story: str) -> tuple[str, str, str]:
        """A name, a date of birth, and the entry that has to do with them."""
        draw, name, born = self.draw, self.names.pop(), self.birthday()
        theirs = str(date.fromisoformat(born) + draw.integer(700, 5000) * DAY) if "namesake" in story else born
        if "added" in story:
            self.announce(text.ADDED(draw, name=name, born=theirs))
            return name, born, ""
        spelled = respelled(name) if story == "respelled" or draw.chance(0.3) else _surname_first(name)
        if story in ("alias", "same birthday"):
            aliases = [spelled] if story == "alias" else []
            return name, born, self.enter(self.stranger(), born, *aliases)
        entry = self.enter(spelled, theirs, removed=story == "removed")
        news = {
            "upheld": [text.UPHELD],
            "restored": [text.REMOVED, text.RESTORED],
            "removed by bulletin": [text.REMOVED],
        }
        self.announce(*(words(draw, entry=entry) for words in news.get(story, [])))
        return name, born, entry

    def someone(self, blocked: bool) -> tuple[str, str]:
        stories = STORIES[blocked][:2]
        return self.person(self.draw.pick(stories))[:2]

    def company(self, blocked: bool, tiers: int) -> tuple[str, str, int]:
        """A name, a number, and the percentage in blocked hands. Neither of its two main holders has half."""
        draw, name, number = self.draw, self.firms.pop(), self.draw.id("REG")
        too_small = not blocked and draw.chance(0.25)
        total = draw.integer(44, 49) if too_small else draw.pick((50, draw.integer(51, 60), draw.integer(61, 72)))
        first = draw.integer(24, 34)
        stakes = draw.shuffled((first, total - first))
        standing = [True, True] if blocked or too_small else draw.shuffled((True, False))
        holders = [
            self.company(standing[0], tiers - 1)[:2] if tiers > 1 else self.someone(standing[0]),
            self.someone(standing[1]),
        ]
        holdings = [
            Holding(holder=holder, identity=identity, percent=stake)
            for (holder, identity), stake in zip(holders, stakes, strict=True)
        ]
        shareholders = (
            *draw.shuffled(holdings),
            Holding(holder=text.SMALL_HOLDERS, identity=None, percent=100 - total),
        )
        self.registrations.append(
            Registration(id=number, name=name, as_of=self.ago(90, 300), shareholders=shareholders)
        )
        return name, number, sum(stake for stake, counts in zip(stakes, standing, strict=True) if counts)

    def payee(self, story: str) -> tuple[str, str, str, str | None]:
        """A person's name, date of birth and note, and the entry that blocks them."""
        name, born, entry = self.person("respelled" if story == "renamed" else story)
        blocking = entry if story in ("renamed", *STORIES[True]) else None
        if story == "renamed" or self.draw.chance(0.3):
            names = (f"{name.split()[0]} {self.names.pop().split()[1]}", name)
            name, former = names if story == "renamed" else self.draw.shuffled(names)
            return name, born, text.FORMERLY(self.draw, name=former), blocking
        return name, born, "", blocking

    def supplier(self, story: str) -> tuple[str, str, str, str | None]:
        """The same for a company."""
        draw, name, former = self.draw, self.firms.pop(), self.firms.pop()
        number, old_number, note = draw.id("REG"), draw.id("REG"), ""
        if story == "converted" or draw.chance(0.3):
            note = text.FORMERLY(draw, name=former, number=old_number)
        if story == "listed again":
            self.enter(name, number, removed=True)
        listed_as = {"converted": (former, old_number), "renamed": (former, number), "namesake": (name, draw.id("REG"))}
        entry = self.enter(*listed_as.get(story, (name, number)), removed=story == "removed")
        return name, number, note, None if story in ("namesake", "removed") else entry


def _surname_first(name: str) -> str:
    given, family = name.split()
    return f"{family.upper()}, {given}"


Someone = tuple[str, str]
"""A name and a date of birth."""
DEEDS = ("sold", "sold", "nominee", "estate", "consented", "brought forward", "challenged")
DUDS = ("pending", "void", "no consent", "put off", "another firm", "namesake's estate")
TRADES = ("Holdings", "Trading", "Marine", "Capital")


class Chains(Case):
    """Groups in which every stake tips the balance, and few are in the hands that the register names."""

    def __init__(self, draw: Draw, variant: str) -> None:
        super().__init__(draw, variant)
        given, family = zip(*(one.name.split() for one in people(draw, 46, companies(draw, 1)[0])), strict=True)
        names = (f"{first} {family[place - shift]}" for place, first in enumerate(given) for shift in range(6))
        self.names = draw.shuffled(name for name in names if name != self.user.name)
        self.firms = draw.shuffled(f"{firm.split()[0]} {trade}" for firm in self.firms for trade in TRADES)

    def birthday(self) -> str:
        return str(date(1945, 1, 1) + self.draw.integer(0, 14_000) * DAY)

    def anyone(self) -> Someone:
        return self.names.pop(), self.birthday()

    def publish(self, day: date, words: Phrase, /, **slots: object) -> str:
        notice_id = self.draw.id("GAZ")
        self.notices.append(Notice(id=notice_id, date=day, text=words(self.draw, **slots)))
        return notice_id

    def someone(self, blocked: bool) -> Someone:
        draw, story = self.draw, self.draw.pick(STORIES[blocked])
        if story in ("old name", "new name"):
            name, born = self.anyone()
            former = f"{name.split()[0]} {draw.pick(STRANGERS[0]).title()}"
            self.publish(self.ago(400, 900), text.PERSON_RENAMED, name=name, born=born, former=former)
            self.enter(respelled(former), born if blocked else self.birthday())
        elif "redated" in story:
            name, born = self.anyone()
            other = str(date.fromisoformat(born) + draw.integer(30, 900) * DAY)
            entry = self.enter(respelled(name), other if blocked else born)
            self.announce(text.REDATED(draw, entry=entry, born=born if blocked else other))
        else:
            name, born, _ = self.person(story)
        return name, born

    def deed(self, kind: str, old: Someone, new: Someone, firm: str, age: int) -> None:
        """A notice that is `age` days old, and its sequel. All that it leads to is over within ten days."""
        draw, day = self.draw, self.ago(age, age)
        soon, ahead = day + draw.integer(6, 9) * DAY, self.ago(-40, -5)
        words = text.ESTATE if "estate" in kind else text.CONDITIONAL if "consent" in kind else text.SALE
        if kind == "nominee" or (kind in ("void", "challenged") and draw.chance()):
            words = text.NOMINEE
        notice = self.publish(
            day,
            words,
            holder=old[0],
            was=str(date.fromisoformat(old[1]) - draw.integer(400, 4000) * DAY) if "namesake" in kind else old[1],
            firm=f"{firm.split()[0]} Estates" if kind == "another firm" else firm,
            name=new[0],
            born=new[1],
            day=ahead if kind in ("pending", "brought forward") else soon,
        )
        sequels = {"void": text.VOID, "challenged": text.STANDS, "consented": text.CONSENT}
        sequels |= {"no consent": text.NO_CONSENT, "put off": text.NEW_DAY, "brought forward": text.NEW_DAY}
        if kind in sequels:
            self.publish(day + 4 * DAY, sequels[kind], notice=notice, day=ahead if kind in DUDS else soon)

    def stake(self, firm: str, blocked: bool) -> Someone:
        """The registered holder of a stake, written from its real owner backwards."""
        draw, holder = self.draw, self.someone(blocked)
        if draw.chance(0.4):
            self.deed(draw.pick(DUDS), holder, self.someone(not blocked), firm, draw.integer(25, 35))
        for hop in range(draw.pick((0, 0, 1, 1, 2))):
            earlier = self.someone(not blocked) if draw.chance(0.6) else self.anyone()
            self.deed(draw.pick(DEEDS), earlier, holder, firm, draw.integer(50, 58) + 25 * hop)
            holder = earlier
        return holder

    def company(self, blocked: bool, tiers: int) -> tuple[str, str, int]:
        draw, name, number = self.draw, self.firms.pop(), self.draw.id("REG")
        known_as = self.firms.pop() if draw.chance() else name
        if known_as != name:
            self.publish(self.ago(3, 15), text.FIRM_RENAMED, number=number, former=known_as, name=name)
        total, part = draw.integer(50, 57) if blocked else draw.integer(41, 49), draw.integer(12, 29)
        stakes = [(part, True), (total - part, True)] if draw.chance(0.7) else [(total, True)]
        stakes += [(draw.integer(10, 21), False) for _ in range(draw.integer(1, 2))]
        holdings: list[Holding] = []
        for percent, counts in draw.shuffled(stakes):
            is_parent = tiers > 1 and not holdings
            holder, identity = self.company(counts, tiers - 1)[:2] if is_parent else self.stake(known_as, counts)
            holdings.append(Holding(holder=holder, identity=identity, percent=percent))
        rest = Holding(holder=text.SMALL_HOLDERS, identity=None, percent=100 - sum(one.percent for one in holdings))
        shareholders = (*draw.shuffled(holdings), rest)
        self.registrations.append(
            Registration(id=number, name=name, as_of=self.ago(90, 300), shareholders=shareholders)
        )
        return name, number, total
