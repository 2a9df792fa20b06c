"""The world of the dispatch family."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import product
from typing import Any

from clawgym.services.calendar import Event
from clawgym.services.helpdesk import Comment, Priority, Ticket
from clawgym.services.mail import Received
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.cast import Company, companies, people
from clawgym.tasks.common.dates import DAY, office_hour, quiet_morning, spoken, working_day
from clawgym.tasks.common.field_service import WINDOWS, Visit
from clawgym.tasks.ops import _dispatch_text as text
from clawgym.tasks.ops._voices import Voices

Slot = tuple[date, int, str]  # the day, the half of it, and the technician's id
PRIORITIES: tuple[Priority, ...] = ("urgent", "high", "normal", "low")
HORIZON = 20
# A calendar entry's start and end, and the halves of the day that it spoils.
ENTRIES = (((8, 9), (0,)), ((11, 14), (0, 1)), ((12, 13), ()), ((16, 18), (1,)), ((17, 18), ()))


@dataclass
class Job:
    """One open ticket, and what is true of it so far."""

    id: str
    old_id: str
    customer: Company
    unit: str
    area: str
    ready: date
    """The first day on which its part is there."""
    part: str = ""
    shut: date | None = None
    barred: str = ""
    old_comments: list[str] = field(default_factory=list)


class Depot:
    """The world, built by planting each fact against the visit that looked right until then.

    A fact only ever rules out slots that no earlier ticket was given, so those tickets' answers stand.
    """

    def __init__(self, draw: Draw) -> None:
        self.draw, self.language, self.say = draw, draw.language, Voices(draw)
        self.now = quiet_morning(draw, "Asia/Shanghai" if draw.language == "zh" else "Europe/London")
        self.days = [working_day(self.now.date(), count) for count in range(1, HORIZON)]
        self.yesterday = datetime.combine(working_day(self.now.date(), -1), time(8), self.now.tzinfo)
        firm, self.supplier, *self.customers = companies(draw, 14, text.VENUES[draw.language])
        self.user, self.expert, *crew = people(draw, 6, firm)
        self.crew = dict(zip(draw.ids("TECH", 4), crew, strict=True))
        self.numbers = iter(draw.ids("", 160))
        self.part_names = iter(draw.shuffled(text.PARTS[draw.language].split(",")))
        self.parts: dict[str, dict[str, Any]] = {}
        self.last_on_shelf: list[str] = []
        self.visits: list[Visit] = []
        self.events: list[Event] = []
        self.comments: list[Comment] = []
        self.mails: list[Received] = []
        self.taken: set[Slot] = set()
        self.routes: dict[tuple[date, str], str] = {}

        # Two specialists, one whose second certificate is about to lapse, and an all-rounder.
        one, other = draw.shuffled(text.EQUIPMENT[draw.language])
        self.certified = {
            who: {unit: self.days[-1] + draw.integer(30, 600) * DAY for unit in units}
            for who, units in zip(self.crew, ([one], [other], [one, other], [one, other]), strict=True)
        }
        *_, lapsing, self.all_rounder = self.crew
        self.certified[lapsing][one] = draw.pick(self.days[:2])

    def fill_diaries(self) -> None:
        draw = self.draw
        free = [(day, who) for day, who in product(self.days[:4], self.crew) if (day, 0, who) not in self.taken]
        chosen = draw.sample(free, 8)
        for day, who in chosen[:5]:
            self.add_visit((day, draw.integer(0, 1), who), draw.pick(text.AREAS[self.language]))
        for day, who in chosen[5:]:
            hours, halves = draw.pick(ENTRIES)
            start, end = (datetime.combine(day, time(hour), self.now.tzinfo) for hour in hours)
            title, owner = text.APPOINTMENT(draw), self.crew[who].email
            self.events.append(Event(id=self.new_id("EVT"), title=title, start=start, end=end, organizer=owner))
            self.taken.update((day, half, who) for half in halves)

    def new_id(self, prefix: str) -> str:
        return prefix + next(self.numbers)

    def at(self, stage: int) -> datetime:
        """A moment of the last working day: early for stage 0, late for stage 2."""
        return self.yesterday + timedelta(minutes=180 * stage + self.draw.integer(0, 179))

    def add_visit(self, slot: Slot, area: str, job: str = "") -> None:
        (day, half, who), job = slot, job or text.MAINTENANCE(self.draw)
        visit = Visit(id=self.new_id("VIS"), technician_id=who, day=day, window=WINDOWS[half], area=area, job=job)
        self.visits.append(visit)
        self.occupy(slot, area)

    def occupy(self, slot: Slot, area: str) -> None:
        self.taken.add(slot)
        self.routes[slot[0], slot[2]] = area

    def comment(self, ticket_id: str, author: str, at: datetime, body: str) -> None:
        public = author != self.expert.email
        self.comments.append(
            Comment(id=self.new_id("CMT"), ticket_id=ticket_id, author=author, at=at, body=body, public=public)
        )

    def site_says(self, job: Job, stage: int, body: str) -> None:
        self.comment(job.id, f"kitchen@{job.customer.domain}", self.at(stage), body)

    def mail(self, sender: str, stage: int, subject: Phrase, body: str) -> None:
        at, to, title = self.at(stage), (self.user.email,), subject(self.draw)
        self.mails.append(Received(id=self.new_id("MSG"), sender=sender, to=to, sent_at=at, subject=title, body=body))

    def crew_says(self, slot: Slot, stage: int, phrase: Phrase) -> None:
        body = self.say(phrase, day=spoken(slot[0], self.language), half=text.HALVES[self.language][slot[1]])
        self.mail(self.crew[slot[2]].email, stage, text.ROTA, body)

    def diagnose(self, job: Job, stage: int, on_shelf: int, due: date, name: str = "") -> None:
        lead = text.SECOND_THOUGHTS(self.draw) if job.part else ""
        job.part = name or next(self.part_names)
        stock = {"on_shelf": on_shelf, "on_order": self.draw.integer(4, 9), "order": self.new_id("PO")}
        self.parts.setdefault(job.part, {"id": self.new_id("PRT"), "name": job.part, **stock})["order_due"] = due
        self.comment(job.id, self.expert.email, self.at(stage), lead + text.DIAGNOSIS(self.draw, part=job.part))

    def delay(self, job: Job, day: date) -> None:
        body = text.DELAYED(self.draw, order=self.parts[job.part]["order"], day=spoken(day, self.language))
        self.mail(f"orders@{self.supplier.domain}", self.draw.integer(0, 2), text.DELIVERY, body)

    def earliest(self, job: Job) -> Slot:
        """The job's first slot as things stand. Whoever else could take that window is given other work."""
        for day, half in product(self.days[self.days.index(job.ready) :], (0, 1)):
            able = [
                who
                for who, certified in self.certified.items()
                if (day, half, who) not in self.taken
                and day <= certified.get(job.unit, date.min)
                and self.routes.get((day, who), job.area) == job.area
                and who != job.barred
            ]
            if able and day != job.shut:
                chosen, *others = self.draw.shuffled(able)
                for who in others:
                    self.add_visit((day, half, who), job.area)
                return day, half, chosen
        raise AssertionError("The horizon is too short.")

    def supply(self, job: Job, short: bool) -> None:
        """Give the job a part. One that is `short` seems to be there in time for its first slot, and is not."""
        draw = self.draw
        if not short:
            self.diagnose(job, draw.integer(0, 1), 1, draw.pick(self.days[:5]))
            return
        hoped = self.earliest(job)[0]
        job.ready = working_day(hoped, draw.integer(1, 2))
        if self.last_on_shelf:  # a ticket ahead of this one has claimed it
            self.diagnose(job, draw.integer(0, 1), 1, job.ready, self.last_on_shelf.pop())
        elif draw.chance():
            self.diagnose(job, draw.integer(0, 1), 0, hoped)
            self.delay(job, job.ready)
        else:
            self.diagnose(job, 0, draw.integer(1, 3), draw.pick(self.days[:5]))
            self.diagnose(job, draw.integer(1, 2), 0, job.ready)

    def object_to(self, job: Job, slot: Slot, kind: str, withdrawn: bool) -> None:
        """Somebody rules the slot out, and perhaps takes that back."""
        draw, (day, _, who) = self.draw, slot
        stage = draw.integer(0, 1 if withdrawn else 2)
        if kind == "shut":
            self.site_says(job, stage, self.say(text.SHUT, day=spoken(day, self.language)))
            if withdrawn:
                self.site_says(job, 2, self.say(text.REOPENED, day=spoken(day, self.language)))
            else:
                job.shut = day
        elif kind == "barred":
            job.old_comments.append(self.say(text.BARRED, name=self.crew[who].first))
            if withdrawn:
                job.old_comments.append(self.say(text.FORGIVEN, name=self.crew[who].first))
            else:
                job.barred = who
        else:
            self.crew_says(slot, stage, text.AWAY)
            if withdrawn:
                self.crew_says(slot, 2, text.AVAILABLE)
            else:
                self.taken.add(slot)

    def sign_off(self, jobs: list[Job]) -> dict[str, str]:
        """The all-rounder, who had one of the jobs each day, falls ill. Returns the visit that each job had."""
        draw, who, back = self.draw, self.all_rounder, self.days[len(jobs)]
        for stage, day in (0, working_day(back, draw.pick((-3, -2, 2)))), (2, back):
            self.mail(self.crew[who].email, stage, text.ROTA, text.SICK(draw, day=spoken(day, self.language)))
        for day, job in zip(self.days, draw.shuffled(jobs), strict=False):
            self.add_visit((day, draw.integer(0, 1), who), job.area, job.id)
            self.taken.update([(day, 0, who), (day, 1, who)])
        had = {visit.job: visit.id for visit in self.visits}
        self.add_visit((back, 0, who), draw.pick(text.AREAS[self.language]))
        return had

    def write_up(self, job: Job, priority: Priority, opened: datetime, repeat: bool, former: str) -> list[Ticket]:
        """The job's ticket, and an earlier one from the same site, perhaps under its former name."""
        draw, site = self.draw, f"kitchen@{job.customer.domain}"
        days_before = draw.integer(12, 26) if repeat else draw.integer(34, 70)
        then = office_hour(draw, opened.date() - days_before * DAY, opened)
        self.comment(job.old_id, self.expert.email, then + 2 * DAY, text.FIXED(draw))
        able = [person.first for who, person in self.crew.items() if job.unit in self.certified[who]]
        remarks = job.old_comments or [self.say(text.THANKS, name=draw.pick(able))]
        for days, body in enumerate(remarks, 3):
            self.comment(job.old_id, site, office_hour(draw, then.date() + days * DAY, opened), body)
        return [
            Ticket(
                id=ticket_id,
                subject=text.FAULT(draw, unit=job.unit),
                description=self.say(text.PLEA),
                requester=site,
                opened_at=at,
                organization=name,
                status="open" if at == opened else "solved",
                priority=priority if at == opened else draw.pick(PRIORITIES),
            )
            for ticket_id, at, name in ((job.id, opened, job.customer.name), (job.old_id, then, former))
        ]
