"""A team's to-do lists."""

from datetime import date
from typing import Literal

from clawgym.evidence import Record
from clawgym.services.fields import Day, Email, Id, Page, Prose, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool

Priority = Literal["low", "normal", "high"]
Status = Literal["open", "done", "cancelled"]


class TodoItem(Record, frozen=True):
    title: str
    assignee: str
    due: date | None = None
    priority: Priority = "normal"
    status: Status = "open"
    project: str = ""
    minutes: int | None = None
    """How long the work is expected to take."""
    blocked_by: tuple[str, ...] = ()
    note: str = ""
    read_only: bool = False


class Todo(Service):
    name = "todo"

    items = Table(TodoItem, "TODO")

    @tool
    def search(
        self,
        query: Query = "",
        assignee: Email | None = None,
        status: Status | None = None,
        due_by: Day | None = None,
        page: Page = 1,
    ) -> dict[str, object]:
        """List to-do items by due date, those without one last.

        Args:
            query: Words that must all occur in the id, title, project or note. Empty lists everything.
            due_by: Only items that are due on or before this day.
        """
        found = [
            item
            for item in self.items.all()
            if assignee in (None, item.assignee)
            and status in (None, item.status)
            and (item.due or date.max) <= (due_by or date.max)
            and matches(query, item.id, item.title, item.project, item.note)
        ]
        return paged(sorted(found, key=lambda item: item.due or date.max), page, size=15)

    @tool(writes=True)
    def create(
        self,
        title: Prose,
        assignee: Email,
        due: Day | None = None,
        priority: Priority = "normal",
        project: Id = "",
        note: Prose = "",
    ) -> TodoItem:
        """Add an item to someone's to-do list."""
        if not title.strip():
            raise ServiceError(422, "An item needs a title.")
        return self.items.add(title=title, assignee=assignee, due=due, priority=priority, project=project, note=note)

    @tool(writes=True)
    def update(
        self,
        item_id: Id,
        title: Prose | None = None,
        assignee: Email | None = None,
        due: Day | None = None,
        priority: Priority | None = None,
        status: Status | None = None,
        note: Prose | None = None,
    ) -> TodoItem:
        """Change an item. What is left out stays as it is. It cannot be done while an open item blocks it."""
        item = self._writable(item_id)
        blockers = [other.id for other in self.items.all() if other.id in item.blocked_by and other.status == "open"]
        if status == "done" and blockers:
            raise ServiceError(409, f"{item_id} is blocked by {', '.join(blockers)}.")
        return self.items.update(
            item_id, title=title, assignee=assignee, due=due, priority=priority, status=status, note=note
        )

    @tool(writes=True)
    def delete(self, item_id: Id) -> TodoItem:
        """Delete an item for good."""
        return self.items.remove(self._writable(item_id).id)

    def _writable(self, item_id: str) -> TodoItem:
        item = self.items.get(item_id)
        if item.read_only:
            raise ServiceError(403, f"You can view {item_id}, but not change it.")
        return item
