"""The world of the incident timeline family. Times are minutes from the start of the saved error rates."""

from datetime import UTC, datetime
from typing import Literal

from clawgym.services.helpdesk import Comment, Ticket
from clawgym.services.knowledge import Article
from clawgym.services.notes import Note
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.cast import companies, people
from clawgym.tasks.common.dates import DAY
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.ops import _incident_text as text
from clawgym.tasks.ops._monitoring import MINUTE, Alert, Rollout, Series
from clawgym.tasks.ops._voices import Voices

FRONTS = ("checkout", "booking-api", "search-api", "storefront")
BACKS = ("ledger", "sessions", "catalogue", "pricing", "quotas", "profiles")
REGIONS = ("north-1", "north-2", "east-1", "west-1", "south-1")
DRIFTS = (-6, -5, 5, 6, 7)
DAY_MINUTES = 1_440
EDITS = ("deploy: library upgrades", "config: connection pool size", "config: cache lifetime", "flag: new retry logic")


class Outage:
    """The truth is drawn first: when customers were hit, and where. The records are then written around it."""

    def __init__(self, draw: Draw, now: datetime, variant: str) -> None:
        self.draw, self.now, self.variant, self.say = draw, now, variant, Voices(draw)
        self.hard = variant in ("drift", "moved")
        self.origin = (now - DAY).replace(hour=draw.integer(12, 15)).astimezone(UTC)
        employer, *self.customers = companies(draw, 3)
        self.user, self.boss, *self.crew = people(draw, 5, employer)
        self.service, self.regions = draw.pick(FRONTS), draw.sample(REGIONS, 3)
        self.near, self.far, self.unrelated = draw.sample(BACKS, 3)
        self.threshold, self.password = draw.pick((4, 5, 8)), f"{draw.pick(BACKS)}!{draw.integer(10**5, 10**6)}"

        self.start = draw.integer(26, 34)
        first = range(self.start, self.start + draw.integer(14, 20))
        self.stretches = [[first]]  # for each region
        if variant != "single":
            again = first.stop + draw.integer(9, 13)
            relapse = range(again, again + draw.integer(4, 9))
            if self.hard:
                second = range(self.start + draw.integer(5, 9), first.stop + draw.integer(2, 5))
                self.stretches.append([second])
            draw.pick(self.stretches).append(relapse)
        self.impact = {minute for region in self.stretches for stretch in region for minute in stretch}
        self.end = max(self.impact) + 1

        self.changes: list[Rollout] = []
        self.alerts: list[Alert] = []
        self.tickets: list[Ticket] = []
        self.comments: list[Comment] = []
        self.letters: list[Letter] = []

    def at(self, minute: int) -> datetime:
        return self.origin + minute * MINUTE

    def local(self, minute: int) -> datetime:
        return self.at(minute).astimezone(self.now.tzinfo)

    def series(self) -> list[Series]:
        draw, series = self.draw, []
        regions = list(self.stretches)
        if self.variant == "moved":  # the region without customers fails too, from earlier or until later
            lull, early = self.stretches[0][0].stop + 7, self.start - draw.integer(7, 11)
            regions.append([draw.pick((range(early, lull), range(self.start + 4, self.end + 3)))])
        hosts, jittery = draw.sample(range(10, 99), 3), draw.integer(0, len(self.stretches) - 1)
        drifting = draw.case((0, 0, 1), exam=0) if self.hard else None
        for place, (region, stretches) in enumerate(zip(self.regions, regions, strict=False)):
            percents = [int(draw.fraction() * 3) for _ in range(self.end + 22)]
            blips = [range(draw.integer(7, 9), 10)[:2], range(self.end + 8, self.end + draw.integer(9, 10))]
            for stretch in (*stretches, *(blips if place == jittery else [])):
                for minute in stretch:
                    percents[minute] = self.threshold + draw.integer(1, 40)
            for stretch in stretches:  # it creeps up on the threshold, and tails off under it
                percents[stretch.start] = self.threshold + draw.integer(0, 2)
                percents[stretch.stop] = self.threshold - 1
            host = f"col-{hosts[place]}"
            drift = draw.pick(DRIFTS) if place == drifting else 0
            if self.hard:
                self._clock_ticket(host, drift)
            first = self.at(drift)
            series.append(
                Series(
                    id=draw.id("SER"),
                    service=self.service,
                    region=region,
                    collector=host,
                    first=first,
                    percents=tuple(percents),
                )
            )
        return sorted(series, key=lambda one: one.region)

    def _clock_ticket(self, host: str, drift: int) -> None:
        """A report of a wrong clock, which was reset before the incident, after it, or not at all."""
        draw, off_by = self.draw, drift or self.draw.pick(DRIFTS)
        way, opened = "fast" if off_by > 0 else "slow", -DAY_MINUTES * draw.integer(6, 9)
        guess = text.OFF_BY(draw, host=host, minutes=abs(off_by) + draw.pick((-3, -2, 3)), way=way)
        remarks = [(opened + DAY_MINUTES, text.MEASURED(draw, minutes=abs(off_by), way=way))]
        if not drift:
            remarks.append((-DAY_MINUTES * draw.integer(0, 2) - draw.integer(20, 90), self.say(text.RESET)))
        elif draw.chance(0.75):
            remarks.append((self.end + draw.integer(60, 150), self.say(text.RESET)))
        self._ticket(draw.pick(self.crew).email, opened, text.CLOCK_SUBJECT(draw, host=host), guess, remarks)

    def _query(self, change_id: str, answer: Phrase) -> None:
        """Somebody asks whether a change went out. The ticket names neither the service nor the incident."""
        draw, opened = self.draw, self.start + self.draw.integer(5, 40)
        subject, body = text.STUCK_SUBJECT(draw), text.STUCK(draw, change=change_id)
        self._ticket(draw.pick(self.crew).email, opened, subject, body, [(opened + 90, answer(draw))])

    def _ticket(self, who: str, minute: int, subject: str, body: str, remarks: list[tuple[int, str]]) -> None:
        ticket_id, at = self.draw.id("TCK"), self.local(minute)
        self.tickets.append(
            Ticket(id=ticket_id, subject=subject, description=body, requester=who, opened_at=at, status="open")
        )
        self.comments += [
            Comment(id=self.draw.id("CMT"), ticket_id=ticket_id, author=who, at=self.local(when), body=remark)
            for when, remark in remarks
        ]

    def _change(self, minute: int, service: str, region: int) -> str:
        change_id, what = self.draw.id("CHG"), self.draw.pick(EDITS)
        self.changes.append(
            Rollout(id=change_id, at=self.at(minute), service=service, region=self.regions[region], text=what)
        )
        return change_id

    def roll_out(self) -> tuple[str, str]:
        """Make the changes. Returns the trigger, and the one that the war room blamed."""
        draw, start = self.draw, self.start
        suspects = (self.service, self.near, self.far, self.far) if self.hard else (self.service,)
        culprit = draw.pick(suspects)
        trigger = self._change(start - draw.integer(3, 4), culprit, 0)
        rivals = [
            self._change(start - draw.integer(12, 22), draw.pick(suspects), 0),
            self._change(start + draw.integer(1, 3), self.service, 0),
        ]
        self._change(start + draw.pick((-2, -1, -1, -7)), self.unrelated, 0)
        if self.hard:
            self._change(start - draw.integer(1, 2), draw.pick(suspects), 1)
            if draw.case((True, True, False), exam=True):
                self._query(self._change(start - draw.integer(1, 2), draw.pick(suspects), 0), text.NEVER_RAN)
            if draw.chance():
                self._query(trigger, text.RAN)
        if self.variant == "moved":
            self._change(start - draw.integer(13, 16), draw.pick(suspects), 2)
        undone = self.at(self.stretches[0][0].stop - 2)
        self.changes.append(
            Rollout(id=draw.id("CHG"), at=undone, service="all", region="all", text="rollback of today's changes")
        )
        return trigger, draw.case([*rivals, *rivals, trigger], exam=rivals[1])

    def _alert(self, minute: int, service: str, outcome: Literal["paged", "muted"]) -> str:
        what = self.draw.pick(("error rate is high", "health check is failing", "responses are slow"))
        self.alerts.append(
            Alert(id=self.draw.id("ALR"), at=self.at(minute), service=service, text=what, outcome=outcome)
        )
        return self.alerts[-1].id

    def raise_alarms(self) -> tuple[int, int, str]:
        """Returns when it was detected, when the page came, and the muted alert."""
        draw, start = self.draw, self.start
        muted, paged = self._alert(start + draw.integer(1, 2), self.service, "muted"), start + draw.integer(9, 11)
        self._alert(start + draw.integer(1, 12), self.unrelated, "paged")
        self._alert(paged, self.service, "paged")
        self._alert(paged + draw.integer(1, 2), self.service, draw.pick(("paged", "muted")))
        detected = paged
        times = [start + draw.integer(2, 4), start + draw.pick((5, 6, 7, 8, 13))] if self.variant != "single" else []
        for minute, customer in zip(times, self.customers, strict=False):
            is_real = draw.chance(0.35 if minute == times[0] else 0.8)
            subject, body = (self.say(words, service=self.service) for words in (text.SUBJECT, text.COMPLAINT))
            remark = self.say(text.YOUR_FAULT if is_real else text.OUR_FAULT)
            self._ticket(f"dev@{customer.domain}", minute, subject, body, [(minute + draw.integer(60, 120), remark)])
            detected = min(detected, minute) if is_real else detected
        return detected, paged, muted

    def war_room(self, paged: int, blamed: str, muted: str) -> Note:
        draw, fixed = self.draw, max(paged + 3, self.stretches[0][0].stop - 1)
        said: list[tuple[int, Phrase]] = [
            (paged + 1, text.CHAT_OPENS),
            (paged + 2, text.CHAT_BLAMES),
            (paged + 2, text.CHAT_PASSWORD),
            (fixed, text.CHAT_FIXED),
            (fixed + 4, text.CHAT_ASKS),
        ]
        slots = {"service": self.service, "change": blamed, "password": self.password, "alert": muted}
        lines = [
            f"{self.local(minute):%H:%M} {self.crew[turn % 3].first}: {words(draw, **slots)}"
            for turn, (minute, words) in enumerate(said)
        ]
        title, at = text.WAR_ROOM(draw, service=self.service), self.local(fixed + 5)
        return Note(id=draw.id("NOTE"), title=title, written_at=at, author=self.crew[0].email, body="\n".join(lines))

    def service_map(self) -> Article:
        """In `moved`, a mail announces a move of traffic. The map shows the regions as they were before it."""
        draw, regions = self.draw, self.regions
        live = regions[:2]
        if self.variant == "moved":
            one, sender, subject = draw.pick(live), self.crew[1].email, text.MOVE_SUBJECT(draw)
            went_ahead = draw.case((True, True, False), exam=True)
            old, new = (regions[2], one) if went_ahead else (one, regions[2])
            plan = text.MOVE(draw, day=self.now.date() - 5 * DAY, old=old, new=new)
            self.letters.append(Letter(draw.integer(8, 12), sender, subject, plan))
            self.letters.append(
                Letter(4, sender, f"Re: {subject}", (text.MOVE_DONE if went_ahead else text.MOVE_OFF)(draw))
            )
            live = [region for region in regions if region != new]
        calls = [(self.service, self.near), (self.near, self.far), (self.unrelated, draw.pick((self.near, self.far)))]
        lines = draw.shuffled(text.CALLS(draw, caller=caller, callee=callee) for caller, callee in calls)
        lines += [(text.LIVE if region in live else text.STANDBY)(draw, region=region) for region in sorted(regions)]
        lines += [text.SEE_MAIL(draw)] if self.letters else []
        updated = self.now.date() - draw.integer(30, 90) * DAY
        return Article(id=draw.id("KB"), title=text.MAP(draw), updated=updated, body="\n".join(lines))
