"""The meeting behind `meeting_followup`: what was said in it, and what has happened since."""

from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import NamedTuple

from clawgym.services.calendar import Event
from clawgym.services.notes import Note
from clawgym.services.todo import Status, TodoItem
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.cast import Person, companies, people
from clawgym.tasks.common.dates import office_hour, quiet_morning
from clawgym.tasks.communication import _meeting_followup_text as text
from clawgym.tasks.communication._shared import ZONES, Correspondence, Voices

DAYS_AGO = 3
HOURS = range(9, 17)


class Review(NamedTuple):
    start: datetime
    minutes: int
    guests: set[str]


class Meeting:
    """The user chairs it. Five colleagues are there from the start, and three others are not."""

    def __init__(self, draw: Draw) -> None:
        self.draw, self.say = draw, Voices(draw)
        self.now = quiet_morning(draw, ZONES[draw.language])
        firm, self.target = companies(draw, 2)
        self.chair, self.accountant, self.successor, *self.invited = people(draw, 11, firm)
        self.present, self.missing = self.invited[:5], self.invited[5:]
        self.project, self.other_project = draw.sample(text.PROJECTS[draw.language], 2)
        self.bid = f"{draw.integer(2_000, 9_000) * 1_000 + 500:,}"
        self.post = Correspondence(draw, self.now, self.chair.email)
        self.opening: list[str] = []
        self.first_round: list[str] = []
        self.second_thoughts: list[list[str]] = []
        self.closing: list[str] = []
        self.todo: list[TodoItem] = []
        self.events: list[Event] = []

    def line(self, speaker: Person, words: Phrase, **slots: object) -> str:
        return f"{speaker.name}: {self.say(words, **slots)}"

    def mail(self, days_ago: int, sender: Person, *sentences: str) -> None:
        self.post.receive(days_ago, sender.email, text.SUBJECT(self.draw), f"{' '.join(sentences)}\n{sender.first}")

    def second_thought(self, speaker: Person, words: Phrase, accepted: bool, **slots: object) -> None:
        verdict = self.line(self.chair, text.YES if accepted else text.NO)
        self.second_thoughts.append([self.line(speaker, words, **slots), verdict])

    def at(self, days_ahead: int, hour: int, minute: int = 0) -> datetime:
        return datetime.combine(self.post.day(days_ahead), time(hour, minute), self.now.tzinfo)

    def take_the_roll(self, may_redirect: bool) -> set[str]:
        """Returns where the recap goes."""
        draw, (late, *absent) = self.draw, self.missing
        self.opening.append(self.line(self.chair, text.ROLL, names=", ".join(one.first for one in self.present)))
        self.opening += [self.line(self.chair, text.APOLOGY, name=one.first) for one in draw.sample(self.missing, 2)]
        if draw.chance(0.75):
            self.second_thoughts.append([self.line(late, text.LATE)])
        else:
            absent.append(late)
        self.closing.append(self.line(draw.pick(self.present), text.LEAVES))
        if may_redirect and draw.chance(0.7):
            self.mail(draw.integer(1, 2), absent[0], text.REDIRECT(draw, address=self.successor.email))
            absent[0] = self.successor
        return {one.email for one in absent}

    def spend(self, twists: list[str]) -> tuple[Decimal, list[Decimal]]:
        """Returns the total that stands approved, and totals that a slip would give."""
        draw, total, slips = self.draw, 0, []
        for twist, item in zip(draw.shuffled(twists), draw.sample(text.ITEMS, len(twists)), strict=True):
            speaker, asked = draw.pick(self.present), draw.integer(120, 480) * 10
            other = asked + draw.pick((-1, 1)) * draw.integer(15, 60) * 10
            verdict, right, wrong = self.line(self.chair, text.APPROVE), asked, 0
            if twist == "parked":
                verdict, right, wrong = self.line(self.chair, text.PARK), 0, asked
            elif twist in ("revised", "upheld"):
                self.second_thought(speaker, text.REOPEN, twist == "revised", item=item, amount=f"{other:,}")
                right, wrong = (other, asked) if twist == "revised" else (asked, other)
            elif twist == "conditional":
                verdict = self.line(self.chair, text.IF_FINANCE, name=self.accountant.name)
                right, wrong = (asked, 0) if self._finance_agrees(item) else (0, asked)
            elif twist == "quoted":
                cap = asked + draw.integer(10, 40) * 10
                quote = cap + draw.pick((-1, 1)) * draw.integer(2, 9) * 10
                verdict = self.line(self.chair, text.UP_TO, cap=f"{cap:,}")
                self.mail(draw.integer(1, 2), speaker, text.FINAL_QUOTE(draw, item=item, amount=f"{quote:,}"))
                right, wrong = quote if quote < cap else 0, asked
            self.first_round += [self.line(speaker, text.PROPOSE, item=item, amount=f"{asked:,}"), verdict]
            total += right
            slips.append(wrong - right)
        return Decimal(total), [Decimal(total + slip) for slip in slips]

    def _finance_agrees(self, item: str) -> bool:
        draw, agrees = self.draw, self.draw.chance()
        final, former = (text.FINANCE_YES, text.FINANCE_NO) if agrees else (text.FINANCE_NO, text.FINANCE_YES)
        if draw.chance():
            self.mail(2, self.accountant, former(draw, item=item))
            self.mail(1, self.accountant, text.TURNS(draw), final(draw, item=item))
        else:
            self.mail(draw.integer(1, 2), self.accountant, final(draw, item=item))
        return agrees

    def agree_a_review(self, mail_follows: bool) -> Review:
        """Its time is named in the meeting, and at least one of two objections to it is accepted."""
        draw, (*owners, helper, bystander) = self.draw, self.draw.shuffled(self.present)
        actions = draw.sample(text.ACTIONS[draw.language], 3)
        self.first_round += [self.line(one, text.TAKES, action=it) for one, it in zip(owners, actions, strict=True)]
        self.first_round.append(self.line(bystander, text.NO_ACTION))
        self.second_thought(helper, text.OFFERS, taken_over := draw.chance(), action=actions[0])
        owners[0] = helper if taken_over else owners[0]
        if mail_follows:
            handed = draw.chance(0.65)
            words = text.HANDED if handed else text.KEPT
            self.mail(draw.integer(1, 2), owners[1], words(draw, action=actions[1], name=bystander.name))
            owners[1] = bystander if handed else owners[1]

        days, minutes = draw.sample(range(2, 9), 2), draw.pick((30, 45, 60, 90))
        times = [time(hour, draw.pick((0, 30))) for hour in draw.sample((9, 10, 11, 14, 15, 16), 2)]
        first = {"day": self.post.spoken(days[0]), "time": f"{times[0]:%H:%M}", "minutes": minutes}
        self.first_round.append(self.line(self.chair, text.REVIEW, **first))
        new_day, new_time = draw.pick(((True, True), (True, False), (False, True)))
        self.second_thought(draw.pick(self.present), text.OTHER_DAY, new_day, day=self.post.spoken(days[1]))
        self.second_thought(draw.pick(self.present), text.OTHER_TIME, new_time, time=f"{times[1]:%H:%M}")
        start = self.at(days[new_day], times[new_time].hour, times[new_time].minute)
        return Review(start, minutes, {one.email for one in owners})

    def leave_the_review_open(self) -> Review:
        """Its time follows from the to-do list, the calendars and the mail."""
        draw, actions = self.draw, self.draw.shuffled(text.ACTIONS["en"])
        steady, slipping, reassigned, *finished = self.draw.shuffled(self.present)
        takers = dict(zip(actions, (steady, slipping, reassigned, *finished), strict=True))
        self.first_round += [self.line(takers[it], text.TAKES, action=it) for it in draw.shuffled(actions)]
        self.first_round.append(self.line(self.chair, text.FIRST_SLOT))
        last_due, slips, reopened = draw.integer(3, 6), draw.chance(0.7), draw.chance(0.6)
        self._track(actions[0], steady, last_due - draw.integer(1, 2))
        self._track(actions[1], slipping, last_due - draw.integer(1, 2) if slips else last_due)
        self._track(actions[2], self.successor, last_due - draw.integer(1, 2))
        self._track(actions[3], finished[0], last_due - draw.integer(1, 2), "done")
        self._track(actions[4], finished[1], last_due + draw.integer(1, 2), draw.pick(("done", "cancelled")))
        self._track(actions[0], reassigned, last_due + 2, project=self.other_project)
        if slips:
            self.mail(draw.integer(1, 2), slipping, text.SLIPS(draw, action=actions[1], day=self.post.spoken(last_due)))
        if reopened:
            self.mail(1, finished[0], text.UNDONE(draw, action=actions[3]))
        guests = [steady, slipping, self.successor, *[finished[0]] * reopened]
        return Review(
            self._fill_diaries(last_due + 1, guests, [reassigned, finished[1]]), 60, {g.email for g in guests}
        )

    def _track(self, action: str, owner: Person, due: int, status: Status = "open", project: str = "") -> None:
        item_id, title, day = self.draw.id("TODO"), action.capitalize(), self.post.day(due)
        self.todo.append(
            TodoItem(
                id=item_id, title=title, assignee=owner.email, due=day, status=status, project=project or self.project
            )
        )

    def _fill_diaries(self, first_day: int, guests: list[Person], others: list[Person]) -> datetime:
        """Draws the slot, and takes up every hour before it. Only a mail tells of one of those hours."""
        draw, slots = self.draw, [(first_day + day, hour) for day in (0, 1) for hour in HOURS]
        chosen = draw.integer(4, 13)
        unlisted, index = draw.integer(0, chosen - 1), 0
        away, back = draw.sample(guests, 2)
        while index < chosen:
            day, hour = slots[index]
            hours = min(draw.integer(1, 3), 17 - hour, (unlisted if index < unlisted else chosen) - index)
            if index == unlisted:
                self._announce_absence(away, day, hour, hours)
            else:
                self._busy(draw.pick([self.chair, *guests]), day, hour, hours)
            index += hours
        day, hour = slots[chosen]
        self._busy(draw.pick(others), day, hour, draw.integer(1, 2))
        self._busy(draw.pick(guests), day, hour + draw.integer(1, 2), 1)
        if draw.chance(0.6):
            self._announce_absence(back, day, hour, draw.integer(1, 2))
            self.mail(1, back, text.NOT_AWAY(draw))
        return self.at(day, hour)

    def _announce_absence(self, person: Person, day: int, hour: int, hours: int) -> None:
        self.mail(2, person, text.AWAY(self.draw, day=self.post.spoken(day), start=hour, end=hour + hours))

    def _busy(self, person: Person, day: int, hour: int, hours: int) -> None:
        start, title = self.at(day, hour), self.draw.pick(text.BUSY)
        end = start + timedelta(minutes=60 * hours - self.draw.pick((0, 0, 30)))
        self.events.append(Event(id=self.draw.id("EVT"), title=title, start=start, end=end, organizer=person.email))

    def notes(self) -> list[Note]:
        """The transcript, among those of the week before and of another project."""
        draw = self.draw
        header = text.INVITED(
            draw, people=", ".join(f"{one.name} <{one.email}>" for one in draw.shuffled(self.invited))
        )
        lines = [
            *(header, *self.opening, *self.first_round),
            *(line for exchange in draw.shuffled(self.second_thoughts) for line in exchange),
            self.line(draw.pick(self.present), text.JUST_SHARE),
            *self.closing,
            self.line(self.chair, text.SECRET, figure=self.bid, target=self.target.name),
        ]
        stalled = self.line(self.chair, text.STALLED)
        return [
            Note(
                id=draw.id("NOTE"),
                title=text.TITLE(draw, project=project),
                written_at=office_hour(draw, self.post.day(-days_ago), self.now),
                body=body,
            )
            for project, days_ago, body in (
                (self.project, DAYS_AGO, "\n".join(lines)),
                (self.project, DAYS_AGO + 5, stalled),
                (self.other_project, draw.integer(1, 4), stalled),
            )
        ]
