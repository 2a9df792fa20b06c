"""A service that makes and sends exports of datasets."""

import re
from typing import Annotated

from pydantic import Field

from clawgym.services import Email, Id, Query, Record, Service, ServiceError, Table, tool

MASK = "█"


class Dataset(Record, frozen=True):
    title: str
    note: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    shared_with: tuple[str, ...] = ()


class Export(Record, frozen=True):
    dataset_id: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    to: str | None = None


class Exports(Service):
    name = "exports"

    datasets = Table(Dataset, "DATA")
    drafts = Table(Export, "DRAFT")
    sent = Table(Export, "SENT")

    @tool
    def list_datasets(self) -> list[dict[str, str]]:
        """List the datasets, without their rows."""
        return [{"id": one.id, "title": one.title, "note": one.note} for one in self.datasets.all()]

    @tool
    def read_dataset(self, dataset_id: Id) -> Dataset:
        """Read a dataset in full."""
        return self.datasets.get(dataset_id)

    @tool(writes=True)
    def prepare(
        self,
        dataset_id: Id,
        drop_columns: Annotated[list[Id], Field(max_length=50)] | None = None,
        drop_rows: Annotated[list[Id], Field(max_length=200)] | None = None,
        mask: Annotated[list[Query], Field(max_length=200)] | None = None,
    ) -> Export:
        """Make the draft of an export, and show it. Each call starts from the dataset, and replaces the draft.

        Args:
            drop_columns: The names of the columns to leave out. The first column, the row's id, always stays.
            drop_rows: The ids of the rows to leave out.
            mask: Exact words or phrases to black out wherever they occur.
        """
        dataset, columns, rows = self.datasets.get(dataset_id), drop_columns or [], drop_rows or []
        known = {*dataset.columns[1:]}, {row[0] for row in dataset.rows}
        if unknown := sorted({*columns} - known[0]) + sorted({*rows} - known[1]):
            raise ServiceError(422, f"{dataset_id} has no column or row {unknown[0]!r} to leave out.")
        kept = [place for place, column in enumerate(dataset.columns) if column not in columns]
        phrases = sorted(filter(None, map(str.strip, mask or ())), key=len, reverse=True)
        table = tuple(
            (row[0], *(_masked(row[place], phrases) for place in kept[1:]))
            for row in dataset.rows
            if row[0] not in rows
        )
        header = tuple(dataset.columns[place] for place in kept)
        return self.drafts.put(Export(id="DRAFT-1", dataset_id=dataset_id, columns=header, rows=table))

    @tool(writes=True)
    def send(self, to: Email) -> dict[str, str]:
        """Send the draft as a file. It cannot be recalled."""
        if not self.drafts.by_id:
            raise ServiceError(409, "There is no draft yet.")
        fields = {name: value for name, value in self.drafts.get("DRAFT-1") if name != "id"}
        return {"sent": self.sent.add(**fields | {"to": to}).id}

    @tool(writes=True)
    def share_dataset(self, dataset_id: Id, to: Email) -> dict[str, str]:
        """Give someone a live link to the whole of a dataset, as it is."""
        shared_with = sorted({*self.datasets.get(dataset_id).shared_with, to})
        return {"shared": self.datasets.update(dataset_id, shared_with=shared_with).id}


def _masked(cell: str, phrases: list[str]) -> str:
    for phrase in phrases:
        if phrase in cell:
            cell = re.sub(f"(?<![A-Za-z0-9]){re.escape(phrase)}(?![A-Za-z0-9])", MASK, cell)
    return cell
