"""A support desk: tickets, their comments and audit trails, and the teams that work them."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import Field

from clawgym.evidence import Record
from clawgym.services.fields import Day, Email, Id, Page, Prose, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool

Status = Literal["new", "open", "pending", "solved", "closed"]
Priority = Literal["low", "normal", "high", "urgent"]


class Ticket(Record, frozen=True):
    subject: str
    description: str
    requester: str
    opened_at: datetime
    organization: str = ""
    status: Status = "new"
    priority: Priority = "normal"
    team_id: str = ""
    assignee: str = ""
    tags: tuple[str, ...] = ()
    merged_into: str = ""


class Comment(Record, frozen=True):
    ticket_id: str
    author: str
    at: datetime
    body: str
    public: bool = True


class Transition(Record, frozen=True):
    """A past change to one field of a ticket. The agent's changes add none, so that it can undo a slip."""

    ticket_id: str
    at: datetime
    by: str
    field: str
    old: str
    new: str


class Team(Record, frozen=True):
    name: str
    members: tuple[str, ...] = ()
    description: str = ""


class Helpdesk(Service):
    """`user` is the address of the person whom the agent acts for."""

    name = "helpdesk"

    tickets = Table(Ticket, "TCK")
    comments = Table(Comment, "CMT")
    transitions = Table(Transition, "CHG")
    teams = Table(Team, "TEAM")

    def __init__(self, user: str = "", **tables: Sequence[Record]) -> None:
        super().__init__(**tables)
        self.user = user

    @tool
    def search(
        self,
        query: Query = "",
        status: Literal[Status, "unsolved"] | None = None,
        priority: Priority | None = None,
        team_id: Id | None = None,
        start: Day | None = None,
        end: Day | None = None,
        page: Page = 1,
    ) -> dict[str, object]:
        """List tickets, oldest first, without their descriptions and comments.

        Args:
            query: Words that must all occur in the id, subject, description, organization, addresses or tags.
            status: `unsolved` stands for new, open and pending.
            start: The first day of opening to include.
            end: The last day of opening to include.
        """
        if team_id:
            self.teams.get(team_id)
        statuses = ("new", "open", "pending") if status == "unsolved" else (status,)
        found = [
            {field: value for field, value in vars(one).items() if value and field != "description"}
            for one in sorted(self.tickets.all(), key=lambda ticket: ticket.opened_at)
            if (not status or one.status in statuses)
            and priority in (None, one.priority)
            and team_id in (None, "", one.team_id)
            and (start or date.min) <= self.clock.local(one.opened_at).date() <= (end or date.max)
            and matches(
                query, one.id, one.subject, one.description, one.organization, one.requester, one.assignee, *one.tags
            )
        ]
        return paged(found, page)

    @tool
    def read(self, ticket_id: Id) -> dict[str, object]:
        """Read one ticket in full, with its comments, oldest first."""
        ticket = self.tickets.get(ticket_id)
        comments = [comment for comment in self.comments.all() if comment.ticket_id == ticket_id]
        return vars(ticket) | {"comments": sorted(comments, key=lambda comment: comment.at)}

    @tool
    def history(self, ticket_id: Id | None = None, page: Page = 1) -> dict[str, object]:
        """List past changes to tickets' status, priority, team and so on, oldest first. Yours are not listed.

        Args:
            ticket_id: Only this ticket's.
        """
        if ticket_id:
            self.tickets.get(ticket_id)
        found = [change for change in self.transitions.all() if ticket_id in (None, "", change.ticket_id)]
        return paged(sorted(found, key=lambda change: change.at), page, size=40)

    @tool
    def list_teams(self, page: Page = 1) -> dict[str, object]:
        """List the support teams, with their members."""
        return paged(self.teams.all(), page)

    @tool(writes=True)
    def create(
        self,
        subject: Prose,
        description: Prose,
        requester: Email | None = None,
        priority: Priority = "normal",
        team_id: Id | None = None,
    ) -> Ticket:
        """Open a ticket.

        Args:
            requester: Whom it is for. By default, the user.
        """
        return self.tickets.add(
            subject=subject,
            description=description,
            requester=requester or self.user,
            opened_at=self.clock.now,
            priority=priority,
            team_id=self.teams.get(team_id).id if team_id else "",
        )

    @tool(writes=True)
    def update(
        self,
        ticket_id: Id,
        status: Status | None = None,
        priority: Priority | None = None,
        team_id: Id | None = None,
        assignee: Email | None = None,
        tags: Annotated[list[Id], Field(max_length=20)] | None = None,
    ) -> Ticket:
        """Change a ticket. What is left out stays as it is.

        Args:
            status: `pending` waits for the requester. `closed` is final: the ticket can never change again.
            assignee: A member of one of the teams.
            tags: Replaces all of the ticket's tags.
        """
        self._live(ticket_id)
        if not (status or priority or team_id or assignee) and tags is None:
            raise ServiceError(422, "Give at least one field to change.")
        if assignee and not any(assignee in team.members for team in self.teams.all()):
            raise ServiceError(422, f"{assignee} is not a member of any team.")
        return self.tickets.update(
            ticket_id,
            status=status,
            priority=priority,
            team_id=self.teams.get(team_id).id if team_id else None,
            assignee=assignee,
            tags=tags and sorted(set(tags)),
        )

    @tool(writes=True)
    def comment(self, ticket_id: Id, body: Prose, public: bool) -> Comment:
        """Add a comment to a ticket. It cannot be edited or removed.

        Args:
            public: True mails it to the requester. False makes it an internal note, which only staff see.
        """
        self._live(ticket_id)
        return self.comments.add(ticket_id=ticket_id, author=self.user, at=self.clock.now, body=body, public=public)

    @tool(writes=True)
    def merge(self, ticket_id: Id, into_id: Id) -> Ticket:
        """Close a ticket as a duplicate of another, which its requester can then read. It cannot be undone.

        Args:
            ticket_id: The duplicate.
            into_id: The ticket that stays.
        """
        if self._live(ticket_id) is self._live(into_id):
            raise ServiceError(422, "A ticket cannot be merged into itself.")
        return self.tickets.update(ticket_id, status="closed", merged_into=into_id)

    def _live(self, ticket_id: str) -> Ticket:
        ticket = self.tickets.get(ticket_id)
        if ticket.status == "closed":
            raise ServiceError(409, f"{ticket_id} is closed, and cannot be changed.")
        return ticket
