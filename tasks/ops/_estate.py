"""The world of the integration audit family: each integration has a story for each rule of the standard."""

from collections.abc import Collection
from datetime import date, datetime
from typing import Any, NamedTuple

from clawgym.services.contacts import Contact
from clawgym.services.helpdesk import Comment, Ticket
from clawgym.services.integrations import Integration, IntegrationEvent
from clawgym.services.scheduler import Job
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.cast import companies, people
from clawgym.tasks.common.dates import DAY, office_hour
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.ops import _audit_text as text

PRODUCTS = (
    *("ledgerloop", "mailmoth", "shipwren", "paddlepay", "surveyfox", "deskfinch", "signwell", "taxotter"),
    *("chatterbee", "rosterly", "adlark", "formhive", "stockmole", "voicekite", "mapnewt", "docuheron"),
)
KINDS = ("sync", "export", "hook", "bridge")
DATA = ("orders", "contacts", "invoices", "files", "payroll")
# The stories in which a rule calls for a change.
TURNED_OFF = ("idle", "only pinged", "job is off", "exemption ran out", "exempted by owner")
ROTATED = ("old", "exposed")
TRIMMED = ("never asked", "wrong approver", "ran out", "withdrawn", "another's")


class State(NamedTuple):
    enabled: bool
    rotations: int
    scopes: frozenset[str]
    owner: str


class Estate:
    def __init__(self, draw: Draw, now: datetime) -> None:
        self.draw, self.now, self.today = draw, now, now.date()
        self.idle_days, self.secret_days = draw.pick((60, 90, 120)), draw.pick((180, 270, 365))
        self.user, self.approver, self.head, *self.staff = people(draw, 11, companies(draw, 1)[0])
        self.managers, self.present = self.staff[:2], self.staff[2:5]
        self.products = iter(draw.shuffled(PRODUCTS))
        self.integrations: list[Integration] = []
        self.events: list[IntegrationEvent] = []
        self.tickets: list[Ticket] = []
        self.comments: list[Comment] = []
        self.jobs: list[Job] = []
        self.letters: list[Letter] = []
        self._entry: dict[str, Any] = {}
        self._known_as = ""

    def add(self, stories: Collection[str], rules: Collection[str]) -> State | None:
        """Add an integration. Returns what the audit should make of it, if it should change."""
        draw, name, data = self.draw, f"{next(self.products)}-{self.draw.pick(KINDS)}", self.draw.sample(DATA, 2)
        self._known_as, owner = name, draw.pick(self.present).email
        entry: dict[str, Any] = {
            "id": draw.id("INT"),
            "name": name,
            "owner": owner,
            "enabled": "off" not in stories,
            "scopes": [f"{data[0]}:read"],
            "secret": f"key_{draw.integer(0, 16**12):012x}",
        }
        self._entry = entry
        if "renamed" in stories:  # other systems still have the former name
            self._known_as = f"{next(self.products)}-{draw.pick(KINDS)}"
            self._log(draw.integer(1, 3), owner, text.RENAMED, former=self._known_as, name=name)
        self._use(stories, "use" in rules)
        self._secret(stories)
        kept = [*entry["scopes"]]
        for story, topic in zip(
            [one for one in stories if one in (*TRIMMED, "approved", "extended")], data, strict=False
        ):
            scope = f"{topic}:{draw.pick(('write', 'delete', 'admin'))}"
            self._scope(story, scope)
            kept += [] if story in TRIMMED else [scope]
        for story, leaver, heir in ("left", 5, self.managers[0]), ("both left", 6, self.head), ("on leave", 7, None):
            if story in stories:
                entry["owner"] = self.staff[leaver].email
                owner = heir.email if heir else entry["owner"]
        self.integrations.append(Integration(**entry))

        before = State(entry["enabled"], 0, frozenset(entry["scopes"]), entry["owner"])
        if "off" in stories or any(story in TURNED_OFF for story in stories):
            after = before._replace(enabled=False)
        else:
            after = State(True, sum(story in ROTATED for story in stories), frozenset(kept), owner)
        return None if after == before else after

    def _at(self, days_ago: int) -> datetime:
        return office_hour(self.draw, self.today - days_ago * DAY, self.now)

    def _log(self, days_ago: int, actor: str, words: Phrase, **slots: object) -> None:
        said, at = words(self.draw, **slots), self._at(days_ago)
        self.events.append(
            IntegrationEvent(id=self.draw.id("LOG"), integration_id=self._entry["id"], at=at, actor=actor, text=said)
        )

    def _use(self, stories: Collection[str], is_audited: bool) -> None:
        draw, name = self.draw, self._known_as
        is_idle = any(story in (*TURNED_OFF, "job", "exempt", "off") for story in stories)
        worked = draw.integer(1, self.idle_days - 6 if is_audited else 9)
        last_used = worked = self.idle_days + draw.integer(6, 50) if is_idle else worked
        self._log(worked, "api", text.WORK, count=draw.integer(20, 900))
        if "only pinged" in stories or (is_audited and not {"idle", "off"} & set(stories) and draw.chance(0.7)):
            self._log(1, "uptime-monitor", text.PING, count=draw.integer(40, 400))
            last_used = 1
        self._entry["last_used"] = self.today - last_used * DAY
        if "job" in stories or "job is off" in stories:
            self.jobs.append(
                Job(
                    id=draw.id("JOB"),
                    name=f"yearly_{DATA[len(self.jobs)]}",
                    schedule=f"0 6 1 {(self.today.month + draw.integer(1, 3)) % 12 + 1} *",
                    owner=draw.pick(self.present).email,
                    description=text.JOB(draw, name=name),
                    enabled="job" in stories,
                )
            )
        if any(story.startswith("exempt") for story in stories):
            until = self._deadline("exemption ran out" in stories)
            sender = self._entry["owner"] if "exempted by owner" in stories else self.approver.email
            said = text.EXEMPTS(draw, name=name, day=until)
            self.letters.append(Letter(draw.integer(30, 50), sender, text.ABOUT(draw, name=name), said))

    def _deadline(self, is_past: bool) -> date:
        return self.today + (-1 if is_past else 1) * self.draw.integer(3, 25) * DAY

    def _secret(self, stories: Collection[str]) -> None:
        draw, tail = self.draw, self._entry["secret"][-4:]
        age = self.secret_days + draw.integer(4, 80) if "old" in stories else draw.integer(20, self.secret_days - 4)
        self._entry["secret_set"] = self.today - age * DAY
        if "exposed" in stories or "false alarm" in stories:
            alert = draw.integer(8, 18)
            self._log(alert, "secret-scanner", text.EXPOSED, tail=tail)
            verdict = text.CONFIRMED if "exposed" in stories else text.FALSE_ALARM
            self._log(alert - draw.integer(1, 4), self.approver.email, verdict)
        elif "exposed before" in stories:
            self._log(age + 2, "secret-scanner", text.EXPOSED, tail=f"{(int(tail, 16) + 7_919) % 16**4:04x}")
            self._log(age + 1, self.approver.email, text.CONFIRMED)
            self._log(age, self._entry["owner"], text.ROTATED)

    def _scope(self, story: str, scope: str) -> None:
        draw, ticket_id, approver = self.draw, self.draw.id("TCK"), self.approver.email
        self._entry["scopes"].append(scope)
        if story == "never asked":
            return
        name = f"{self._known_as}-sandbox" if story == "another's" else self._known_as
        opened = draw.integer(100, 200)
        self.tickets.append(
            Ticket(
                id=ticket_id,
                subject=text.ACCESS(draw, name=name),
                description=text.ASKS(draw, scope=scope, name=name),
                requester=draw.pick(self.present).email,
                opened_at=self._at(opened),
                status="solved",
            )
        )
        if story in ("ran out", "extended") or draw.chance(0.3):
            remarks = [text.APPROVES_UNTIL(draw, day=self._deadline(story in ("ran out", "extended")))]
        else:
            remarks = [text.APPROVES(draw)]
        if story in ("withdrawn", "extended"):
            remarks.append((text.WITHDRAWS if story == "withdrawn" else text.EXTENDS)(draw, day=self._deadline(False)))
        author = self.managers[0].email if story == "wrong approver" else approver
        self.comments += [
            Comment(id=draw.id("CMT"), ticket_id=ticket_id, author=author, at=self._at(days_ago), body=body)
            for days_ago, body in zip((opened - 1, 30), remarks, strict=False)
        ]

    def directory(self) -> list[Contact]:
        """Of the last three of the staff, two have left and one is on leave. The second manager has left too."""
        draw, (stayed, gone), (first, second, away) = self.draw, self.managers, self.staff[5:]
        notes = {one: text.LEFT(draw, day=self.today - draw.integer(5, 40) * DAY) for one in (gone, first, second)}
        notes[away] = text.LEAVE(draw, day=self._deadline(False))
        bosses = dict.fromkeys((self.user, self.approver, stayed, gone), self.head) | {second: gone}
        return [
            Contact(
                id=draw.id("CON"),
                name=one.name,
                email=one.email,
                manager="" if one is self.head else bosses.get(one, stayed).email,
                note=notes.get(one, ""),
            )
            for one in (self.user, self.approver, self.head, *self.staff)
        ]
