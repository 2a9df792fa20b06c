"""The world of the onboarding family."""

from datetime import date, datetime, time
from typing import NamedTuple

from clawgym.services.calendar import Event
from clawgym.services.contacts import Contact, Group
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.cast import Person, companies, people
from clawgym.tasks.common.dates import DAY, quiet_morning, spoken, working_day
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.productivity import _onboarding_text as text
from clawgym.tasks.productivity._shared import ZONES, next_monday, office_time


class Terms(NamedTuple):
    start: date
    team: str
    office: str
    contract: str


class Starter(NamedTuple):
    person: Person
    offer: str
    terms: Terms
    listed: Terms
    """What the directory still says."""


class Office:
    """A company with two teams and two offices. The truth comes first, and the records are then made to lag it."""

    def __init__(self, draw: Draw, headcount: int) -> None:
        self.draw, language = draw, draw.language
        self.now, self.firm = quiet_morning(draw, ZONES[language]), companies(draw, 1)[0]
        self.user, self.hr, *self.unplaced = people(draw, headcount, self.firm)
        self.teams, self.offices = draw.sample(text.TEAMS[language], 2), draw.sample(text.OFFICES[language], 2)
        self.contracts = text.CONTRACTS[language]
        self.contacts: list[Contact] = []
        self.events: list[Event] = []
        self.letters: list[Letter] = []
        self.enrol(self.hr, text.HR)
        self.heads = {team: self.enrol(self.unplaced.pop(), text.HEAD, team) for team in self.teams}
        self.support = {city: self.enrol(self.unplaced.pop(), text.SUPPORT, "IT", city) for city in self.offices}
        self.starts = {team: working_day(next_monday(self.now), draw.integer(14, 19)) for team in self.teams}
        self.list_ids = {what: draw.id("GRP") for what in (*self.teams, *self.offices, *self.contracts)}
        self.restricted_id = draw.id("GRP")
        self.lead = draw.integer(2, 3)
        self.extra = {draw.pick(self.teams): 2, draw.pick(self.offices): draw.pick((3, 4))}

    def enrol(self, person: Person, title: Phrase, team: str = "", office: str = "", note: str = "") -> str:
        where = {"department": team, "location": office or self.draw.pick(self.offices), "note": note}
        entry_id, job = self.draw.id("CON"), title(self.draw)
        self.contacts.append(Contact(id=entry_id, name=person.name, email=person.email, title=job, **where))
        return person.email

    def mail(self, days_ago: int, words: Phrase, sender: str = "", **slots: object) -> None:
        self.letters.append(
            Letter(days_ago, sender or self.hr.email, text.SUBJECT(self.draw), words(self.draw, **slots))
        )

    def book(self, who: str, day: date, start: int, end: int) -> None:
        if start < end:
            begins, ends = office_time(day, start, self.now), office_time(day, end, self.now)
            title = text.MEETING(self.draw)
            self.events.append(Event(id=self.draw.id("EVT"), title=title, start=begins, end=ends, organizer=who))

    def lists_for(self, terms: Terms) -> set[str]:
        return {self.list_ids[what] for what in terms[1:]}

    def laptop_for(self, terms: Terms) -> tuple[str, date, str]:
        days = self.lead + self.extra.get(terms.team, 0) + self.extra.get(terms.office, 0)
        return self.support[terms.office], working_day(terms.start, -days), "open"

    def hire(
        self, offer: str, team: str, changed: list[str], aliased: bool, withdraws: bool = False, later: int = 0
    ) -> Starter:
        """A starter whose `changed` terms are right only in HR's latest mail, which may give only the offer number."""
        draw, person = self.draw, self.unplaced.pop()
        terms = Terms(working_day(self.starts[team], later), team, draw.pick(self.offices), draw.pick(self.contracts))
        pairs = zip(terms[1:], (self.teams, self.offices, self.contracts), strict=True)
        others = [second if value == first else first for value, (first, second) in pairs]
        other = Terms(working_day(terms.start, draw.pick((-6, 6, 7))), *others)
        listed = terms._replace(**{field: getattr(other, field) for field in changed})
        note = text.OFFER(draw, offer=offer, start=listed.start, contract=listed.contract)
        self.enrol(person, text.STARTER, listed.team, listed.office, note)

        who = text.BY_OFFER(draw, offer=offer) if aliased else person.name
        for field in changed:
            value = spoken(terms.start, draw.language) if field == "start" else getattr(terms, field)
            self.mail(draw.integer(1, 4), text.CHANGES[field], who=who, value=value)
        if "start" in changed and draw.chance():  # it had moved once before
            interim = spoken(working_day(terms.start, draw.pick((-2, 3))), draw.language)
            self.mail(draw.integer(5, 9), text.CHANGES["start"], who=person.name, value=interim)
        if withdraws:
            self.mail(draw.integer(1, 4), text.WITHDRAWN, who=who)
        elif "office" not in changed and draw.chance():
            day = spoken(working_day(terms.start, 4), draw.language)
            wish = draw.pick(text.WISHES)(draw, day=day, office=other.office)
            self.mail(draw.integer(1, 6), text.WISH, person.email, wish=wish)
        return Starter(person, offer, terms, listed)

    def staff(self, team: str, obstacles: int) -> tuple[str, datetime]:
        """Fill a team from its longest-serving member down. Returns a starter's buddy and welcome call."""
        draw, day, calls = self.draw, self.starts[team], []
        joined, head_free = self.now.date() - draw.integer(2_600, 3_400) * DAY, draw.integer(0, 3)
        self.book(self.heads[team], day, 0, head_free)
        for is_able in [*[False] * obstacles, True, True]:
            person, joined = self.unplaced.pop(), joined + draw.integer(20, 350) * DAY
            note = text.JOINED(draw, day=joined)
            if not is_able or draw.chance(0.6):
                note += self._obstacle(person, day, real=not is_able)
            self.enrol(person, text.MEMBER, team, note=note)
            free = head_free + draw.integer(0, 2)
            self.book(person.email, day, draw.integer(0, 1) if head_free else 0, free)
            calls.append((person.email, office_time(day, free, self.now)))
        return calls[obstacles]

    def _obstacle(self, person: Person, start: date, real: bool) -> str:
        """Something that keeps a person from being a buddy, or only seems to. Returns what their entry says of it."""
        draw, kind = self.draw, self.draw.pick(("leave", "mentoring", "excused"))
        if kind == "mentoring":
            return text.MENTORING(draw, day=start + draw.integer(2, 9) * (DAY if real else -DAY))
        if kind == "excused":
            self.mail(draw.integer(5, 9), text.EXCUSED, who=person.name)
            if not real:
                self.mail(draw.integer(1, 4), text.BACK, who=person.name)
        else:
            day = datetime.combine(working_day(start, draw.integer(2, 4) if real else 5), time(), self.now.tzinfo)
            leave = {"title": text.LEAVE(draw), "start": day, "end": day + DAY, "shows_as": "out_of_office"}
            self.events.append(Event.model_validate({"id": draw.id("EVT"), "organizer": person.email, **leave}))
        return ""

    def groups(self, added: list[Starter], restricted_note: str) -> list[Group]:
        """The mailing lists, with the `added` starters on them as the directory would have it."""
        draw, staff = self.draw, [one for one in self.contacts if not text.OFFER.is_in(one.note)]
        links = dict.fromkeys(self.teams, "working in") | dict.fromkeys(self.offices, "based in")
        retired, suffixes = draw.pick([*links]), draw.shuffled(text.LIST_SUFFIXES[draw.language])
        rows = [(self.restricted_id, "deal-room", restricted_note, [*self.heads.values()])]
        for what, group_id in [*self.list_ids.items(), (retired, draw.id("GRP"))]:
            members = [one.email for one in staff if what in (one.department, one.location, self.contracts[0])]
            members += [one.person.email for one in added if group_id in self.lists_for(one.listed)]
            note = text.FOR(draw, link=links.get(what, "engaged as"), what=what)
            is_retired = group_id != self.list_ids[what]
            note += text.RETIRED(draw) if is_retired else ""
            name = what.split()[-1].lower() + suffixes[is_retired]
            rows.append((group_id, name, note, members))
        return [
            Group(id=group_id, name=name, email=address, members=tuple(sorted(members)), note=note)
            for group_id, name, note, members in draw.shuffled(rows)
            for address in [f"{name if name.isascii() else group_id.lower()}@{self.firm.domain}"]
        ]
