"""The world of the failed job family: a nightly pipeline, of which some sources went wrong."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from clawgym.services.helpdesk import Comment, Ticket
from clawgym.services.integrations import Integration, IntegrationEvent
from clawgym.services.scheduler import Job, Run
from clawgym.task import Draw
from clawgym.tasks.common.cast import Person
from clawgym.tasks.common.dates import DAY
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.ops import _failed_job_text as text

SOURCES = ("orders", "payments", "stock", "shipments", "returns", "prices")
TABLES = ("daily_facts", "store_totals", "customer_360", "margins", "forecast_base", "sku_history", "basket_stats")
REPORTS = ("trading_report", "ops_dashboard", "board_pack", "cash_summary", "buyers_digest", "region_scorecard")
SENDERS = ("customer_statements", "supplier_notices", "partner_updates")
VIEWS = ("v_current", "v_core", "v_latest")
SETTINGS = {
    "region": ("north", "south", "east", "west"),
    "account": ("main", "retail", "trade", "group"),
    "channel": ("web", "stores", "direct", "resale"),
}
HOUR = timedelta(hours=1)


@dataclass(eq=False)
class Node:
    """One job, and what is true of last night's run."""

    id: str
    name: str
    table: str
    owner: str
    rows: int
    reads: list["Node"]
    declared: list["Node"]
    fault: str = ""
    """For a source: `timeout`, `setting` or `moved`."""
    fails: bool = False
    views: dict["Node", str] = field(default_factory=dict)

    def upstream(self) -> list["Node"]:
        return [self, *(node for parent in self.reads for node in parent.upstream())]

    @property
    def spoiled(self) -> bool:
        return bool(self.fault) or any(parent.spoiled for parent in self.reads)


class Pipeline:
    def __init__(self, draw: Draw, now: datetime, staff: list[Person]) -> None:
        self.draw, self.staff = draw, staff
        self.midnight = now.replace(hour=0, minute=0)
        self.nodes: list[Node] = []
        self.integrations: list[Integration] = []
        self.events: list[IntegrationEvent] = []
        self.tickets: list[Ticket] = []
        self.comments: list[Comment] = []
        self.letters: list[Letter] = []

    def add(self, verb: str, table: str, *reads: Node) -> Node:
        draw, parents = self.draw, self.draw.shuffled(reads)
        owner, rows = draw.pick(self.staff).email, draw.integer(8_000, 90_000)
        self.nodes.append(Node(draw.id("JOB"), f"{verb}_{table}", table, owner, rows, parents, [*parents]))
        return self.nodes[-1]

    def records(self) -> tuple[list[Job], list[Run]]:
        """The jobs, last night's runs, and the sources' runs of the night before."""
        draw, jobs, runs = self.draw, [], []
        written: dict[Node, int] = {}
        for place, node in enumerate(self.nodes):
            start = self.midnight + timedelta(minutes=60 + 13 * place)
            words = {"pull": text.PULLS, "build": text.BUILDS, "send": text.SENDS}.get(node.name.split("_")[0])
            jobs.append(
                Job(
                    id=node.id,
                    name=node.name,
                    schedule=f"{start.minute} {start.hour} * * *",
                    owner=node.owner,
                    description=(words or text.SERVES)(draw, topic=node.table),
                    depends_on=tuple(parent.id for parent in node.declared),
                )
            )
            share = draw.integer(3, 20) if node.fault else draw.integer(55, 80) if node.spoiled else 100
            written[node] = node.rows * share // 100
            log = self._job_log(node, written) if node.reads else self._pull_log(node, written[node], node.fault)
            runs.append(self._run(node, start, log, node.fails))
            if not node.reads:
                usual = node.rows + draw.integer(-400, 400)
                runs.append(self._run(node, start - DAY, self._pull_log(node, usual, ""), False))
        return jobs, runs

    def _run(self, node: Node, start: datetime, log: list[str], fails: bool) -> Run:
        return Run(
            id=self.draw.id("RUN"),
            job_id=node.id,
            started=start,
            status="failed" if fails else "succeeded",
            seconds=self.draw.integer(40, 600),
            log=(f"INFO starting {node.name}", *log),
        )

    def _pull_log(self, node: Node, rows: int, fault: str) -> list[str]:
        log = [f"INFO using integration {node.table}-feed", f"INFO emptied {node.table}"]
        if fault == "moved":
            log += ["WARN 410 Gone: this path has been retired", "WARN loading only the cached first page"]
        elif fault == "timeout":
            log += ["ERROR connection timed out, retrying", "ERROR connection timed out, giving up"]
        elif self.draw.chance():
            log += ["ERROR connection timed out, retrying", "INFO connected"]
        return [*log, f"INFO wrote {rows} rows to {node.table}"]

    def _job_log(self, node: Node, written: dict[Node, int]) -> list[str]:
        log = [f"INFO read {written[parent]} rows from {node.views.get(parent, parent.table)}" for parent in node.reads]
        if self.draw.chance(0.3):
            log.append(self.draw.pick(("WARN slow query, 41 s", "WARN driver 3.1 is deprecated", "WARN disk 81% full")))
        if node.fails:
            return [*log, "ERROR totals are outside the usual range", "ERROR stopped before any output"]
        if node.name.startswith("send"):
            return [*log, f"INFO sent {written[node] // 50} mails"]
        return [*log, f"INFO wrote {written[node]} rows to {node.table}"]

    def connect(self, node: Node, with_tickets: bool) -> dict[str, str]:
        """Give a source its integration, with a history. Returns the settings that it should end up with."""
        draw, integration_id, name = self.draw, self.draw.id("INT"), f"{node.table}-feed"
        older, broken, harmless = draw.shuffled(SETTINGS)
        values = {setting: draw.shuffled(options) for setting, options in SETTINGS.items()}
        settings = {setting: options[0] for setting, options in values.items()} | {"path": f"/v2/{node.table}"}
        right = dict(settings)

        def change(setting: str, hours_ago: int, new: str, verdict: str) -> None:
            at, actor = self.midnight - hours_ago * HOUR + draw.integer(0, 50) * HOUR / 60, draw.pick(self.staff[1:])
            said = text.CHANGED(draw, setting=setting, old=settings[setting], new=new)
            if with_tickets and verdict:
                asked = text.ASKS(
                    draw, setting=setting, new=new, name=f"{name}-staging" if verdict == "staging" else name
                )
                said += f" {text.UNDER(draw, ticket=self._ticket(setting, asked, actor, at, verdict))}"
            self.events.append(
                IntegrationEvent(id=draw.id("LOG"), integration_id=integration_id, at=at, actor=actor.email, text=said)
            )
            settings[setting] = new

        if node.fault == "setting":
            before = draw.pick((older, broken))  # the last good run came after this change
            change(before, draw.integer(31, 39), values[before][1], "")
            right[before] = settings[before]
            if draw.chance():
                change(broken, draw.integer(13, 15), values[broken][2], "")
            change(broken, draw.integer(7, 12), values[broken][3], draw.pick(("staging", "withdrawn")))
        if with_tickets if node.fault else draw.chance():
            change(harmless, draw.integer(7, 15), values[harmless][1], "approved" if node.fault else "")
            right[harmless] = settings[harmless]
        if node.fault == "moved":
            first, right["path"] = draw.sample([f"/v3/{node.table}{tail}" for tail in ("", "/all", "/export")], 2)
            sender, subject = f"api@{node.table}-hub.example", text.ABOUT(draw, topic="our API")
            if draw.chance(0.7):
                self.letters.append(Letter(1, sender, subject, text.MOVED_AGAIN(draw, new=right["path"])))
            else:
                first = right["path"]
            notice = text.MOVED(draw, old=settings["path"], new=first, day=self.midnight.date())
            self.letters.append(Letter(draw.integer(4, 9), sender, subject, notice))
        self.integrations.append(
            Integration(
                id=integration_id,
                name=name,
                owner=node.owner,
                settings=tuple(settings.items()),
                secret=draw.id("key"),
                secret_set=self.midnight.date() - draw.integer(10, 80) * DAY,
                last_used=self.midnight.date(),
            )
        )
        return right

    def _ticket(self, setting: str, asked: str, actor: Person, at: datetime, verdict: str) -> str:
        draw, ticket_id, approver = self.draw, self.draw.id("TCK"), self.staff[0].email
        subject = text.CHANGE_SUBJECT(draw, setting=setting)
        self.tickets.append(
            Ticket(
                id=ticket_id,
                subject=subject,
                description=asked,
                requester=actor.email,
                opened_at=at - DAY,
                status="open",
            )
        )
        remarks = [(at - DAY + HOUR, text.GRANTED)]
        if verdict == "withdrawn" or draw.chance():
            remarks.append((at + HOUR, text.WITHDRAWN if verdict == "withdrawn" else text.REAFFIRMED))
        self.comments += [
            Comment(id=draw.id("CMT"), ticket_id=ticket_id, author=approver, at=when, body=words(draw))
            for when, words in remarks
        ]
        return ticket_id

    def hold(self, node: Node, released: bool) -> None:
        """The owner asks that the job be left. The second mail does not name it, so a search for it misses that."""
        draw, subject = self.draw, text.ABOUT(self.draw, topic="reruns")
        asked = text.HOLD(draw, job=node.name)
        self.letters.append(Letter(2, node.owner, subject, asked))
        self.letters.append(Letter(1, node.owner, subject, (text.RELEASE if released else text.STILL)(draw)))
