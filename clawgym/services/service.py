"""A mock service: tables of frozen records, and the tools that act on them."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from clawgym.clock import Clock
from clawgym.errors import DefinitionError, unknown
from clawgym.evidence import Change, Record
from clawgym.services.tool import Tool

R = TypeVar("R", bound=Record)


class ServiceError(Exception):
    """A refusal that the agent is shown, with its HTTP status. Whatever the call wrote is undone."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = message


class Table(Generic[R]):
    """Declares a table. On the class it names the table; on a service it gives the `Rows`."""

    key: str

    def __init__(self, record: type[R], id_prefix: str) -> None:
        self.record = record
        self.id_prefix = id_prefix

    def __set_name__(self, owner: type["Service"], name: str) -> None:
        self.key = f"{owner.name}.{name}"

    @overload
    def __get__(self, service: None, owner: type) -> Self: ...
    @overload
    def __get__(self, service: "Service", owner: type) -> "Rows[R]": ...
    def __get__(self, service: "Service | None", owner: type) -> "Self | Rows[R]":
        return self  # a service's own attribute hides this one


class Rows(Generic[R]):
    """One episode's records in one table. Every write is journaled for the audit log."""

    def __init__(self, table: Table[R], records: Sequence[R]) -> None:
        self.table = table
        self.by_id = {record.id: record for record in records}
        self.journal: list[Change] = []
        self._last_number = 9000
        if len(self.by_id) != len(records):
            raise DefinitionError(f"Two records in {table.key} have the same id.")

    def all(self) -> list[R]:
        return list(self.by_id.values())

    def get(self, record_id: str) -> R:
        """The record with this id, or a 404 for the agent."""
        try:
            return self.by_id[record_id]
        except KeyError:
            kind = self.table.record.__name__
            raise ServiceError(404, f"No {kind} has the id {record_id[:100]!r}.") from None

    def add(self, **fields: Any) -> R:
        """Create a record under a new id."""
        while True:
            self._last_number += 1
            record_id = f"{self.table.id_prefix}-{self._last_number}"
            if record_id not in self.by_id:
                return self.put(self.table.record(id=record_id, **fields))

    def update(self, record_id: str, **fields: Any) -> R:
        """Change a record's fields. Those given as None stay as they are."""
        given = {name: value for name, value in fields.items() if value is not None}
        return self.put(self.table.record(**self.get(record_id).__dict__ | given))

    def put(self, record: R) -> R:
        """Create or replace the record with this id."""
        former = self.by_id.get(record.id)
        if former is None or record != former:
            self.journal.append(Change(self.table.key, record.id, former, record))
            self.by_id[record.id] = record
        return record

    def remove(self, record_id: str) -> R:
        record = self.get(record_id)
        self.journal.append(Change(self.table.key, record_id, record, None))
        del self.by_id[record_id]
        return record


class Service:
    """Base of every mock service. Keyword arguments fill its tables: `Mail(messages=[...])`."""

    name: ClassVar[str]
    prefix: ClassVar[str]
    """What its tools' names start with. By default, its name and an underscore."""
    remote: ClassVar[bool] = True
    """Whether it stands for a system across a network: only those meet faults and answer HTTP."""
    tables: ClassVar[dict[str, Table[Any]]] = {}
    tools: ClassVar[dict[str, Tool]] = {}
    clock: Clock

    def __init_subclass__(cls) -> None:
        if not hasattr(cls, "name"):
            raise DefinitionError(f"The service {cls.__name__} needs a `name`.")
        if not hasattr(cls, "prefix"):
            cls.prefix = f"{cls.name}_"
        members = vars(cls).items()
        cls.tables = cls.tables | {name: member for name, member in members if isinstance(member, Table)}
        cls.tools = cls.tools | {name: member for name, member in members if isinstance(member, Tool)}
        for name, member in members:
            if isinstance(member, Tool):
                member.adopt(cls.prefix + name, cls)

    def __init__(self, **tables: Sequence[Record]) -> None:
        for name, table in self.tables.items():
            setattr(self, name, Rows(table, tables.pop(name, ())))
        for name in tables:
            raise DefinitionError(unknown(f"table of {type(self).__name__}", name, self.tables))

    def rows(self) -> Iterable[Rows[Any]]:
        return [getattr(self, name) for name in self.tables]


def paged(items: Sequence[object], page: int, size: int = 20) -> dict[str, Any]:
    """One page of a listing, numbered from 1."""
    return {
        "items": items[(page - 1) * size : page * size],
        "total": len(items),
        "next_page": page + 1 if page * size < len(items) else None,
    }
