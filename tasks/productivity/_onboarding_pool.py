"""The pool of buddies for a whole intake, who are matched to the starters under one budget of hours."""

from collections import defaultdict
from datetime import date, datetime, time
from typing import NamedTuple

from clawgym.services.calendar import Event
from clawgym.tasks.common.dates import DAY, working_day
from clawgym.tasks.productivity import _onboarding_text as text
from clawgym.tasks.productivity._onboarding_office import Office, Starter
from clawgym.tasks.productivity._shared import office_time

SIZE, POINTS_AN_HOUR = 13, 2


class Volunteer(NamedTuple):
    email: str
    rating: int
    hours: int
    team: str
    office: str
    barred: set[date]
    """The start dates for which they cannot be a buddy."""


class Pool:
    """Higher ratings cost more hours. One volunteer for each starter has no obstacle, and the budget covers those."""

    def __init__(self, office: Office, starters: list[Starter]) -> None:
        self.office, self.starters, draw = office, starters, office.draw
        self.days = sorted({one.terms.start for one in starters})
        self.busy: dict[tuple[str, date], set[int]] = defaultdict(set)
        self.volunteers = [
            self._volunteer(index, rating) for index, rating in enumerate(draw.sample(range(40, 96), SIZE))
        ]
        self.budget = sum(one.hours for one in self.volunteers[: len(starters)]) + draw.integer(0, 3)
        self.bonuses = {"team": draw.integer(7, 11), "office": draw.integer(3, 6)}
        for email in [*office.heads.values(), *(one.email for one in self.volunteers)]:
            for day in self.days:
                if draw.chance(0.8 if email in office.heads.values() else 0.4):
                    start, end = draw.integer(0, 1), draw.integer(2, 4)
                    office.book(email, day, start, end)
                    self.busy[email, day].update(range(start, end))

    def _volunteer(self, index: int, rating: int) -> Volunteer:
        office, draw, person = self.office, self.office.draw, self.office.unplaced.pop()
        hours, team, city = (
            rating // POINTS_AN_HOUR - draw.integer(9, 14),
            office.teams[index % 2],
            draw.pick(office.offices),
        )
        note, barred, is_real = text.VOLUNTEER(draw, rating=rating, hours=hours), set(), index >= len(self.starters)
        kind = draw.pick(("leave", "leave", "mentoring", "excused", "none"))
        if kind == "mentoring":
            until = working_day(draw.pick(self.days), 1) if is_real else self.days[0] - draw.integer(2, 9) * DAY
            while until in self.days:  # whether the last day counts is left out of the question
                until += DAY
            note += text.MENTORING(draw, day=until)
            barred = {day for day in self.days if day <= until}
        elif kind == "leave":
            off = working_day(draw.pick(self.days), draw.integer(1, 5)) if is_real else working_day(self.days[-1], 5)
            start = datetime.combine(off, time(), office.now.tzinfo)
            leave = {"title": text.LEAVE(draw), "start": start, "end": start + DAY, "shows_as": "out_of_office"}
            office.events.append(Event.model_validate({"id": draw.id("EVT"), "organizer": person.email, **leave}))
            barred = {day for day in self.days if day <= off <= working_day(day, 4)}
        elif kind == "excused":
            office.mail(draw.integer(5, 9), text.EXCUSED, who=person.name)
            if is_real:
                barred = set(self.days)
            else:
                office.mail(draw.integer(1, 4), text.BACK, who=person.name)
        office.enrol(person, text.MEMBER, team, city, note)
        return Volunteer(person.email, rating, hours, team, city, barred)

    def _match(self) -> list[Volunteer]:
        """By branch and bound, in which an hour that is left counts for the points that it could still buy."""
        options = []
        for starter in self.starters:
            rows = []
            for one in (one for one in self.volunteers if starter.terms.start not in one.barred):
                shared = (key for key in self.bonuses if getattr(one, key) == getattr(starter.terms, key))
                rows.append((one.rating + sum(map(self.bonuses.__getitem__, shared)) - POINTS_AN_HOUR * one.hours, one))
            options.append(sorted(rows, key=lambda row: -row[0]))
        ceilings = [sum(rows[0][0] for rows in options[index:]) for index in range(len(options) + 1)]
        best: tuple[int, list[int]] = 0, []

        def extend(reach: int, left: int, ratings: list[int]) -> None:
            nonlocal best
            if len(ratings) == len(options):
                best = max(best, (reach - POINTS_AN_HOUR * left, ratings))
                return
            for gain, one in options[len(ratings)]:
                if reach + gain + ceilings[len(ratings) + 1] < best[0]:
                    break
                if one.hours <= left and one.rating not in ratings:
                    extend(reach + gain, left - one.hours, [*ratings, one.rating])

        extend(POINTS_AN_HOUR * self.budget, self.budget, [])
        by_rating = {one.rating: one for one in self.volunteers}
        return [by_rating[rating] for rating in best[1]]

    def calls(self) -> list[tuple[str, datetime]]:
        """Each starter's buddy, and the start of their welcome call."""
        calls = []
        for starter, buddy in zip(self.starters, self._match(), strict=True):
            day = starter.terms.start
            head = self.busy[self.office.heads[starter.terms.team], day]
            taken = head | self.busy[buddy.email, day]
            start = next(half for half in range(16) if taken.isdisjoint((half, half + 1)))
            head.update((start, start + 1))
            calls.append((buddy.email, office_time(day, start, self.office.now)))
        return calls
