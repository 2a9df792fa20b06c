"""The document portal whose logs `log_forensics` examines."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from clawgym.services import Id, Page, Record, Service, Table, paged, tool

Ids = Annotated[list[Id], Field(max_length=300)]
Label = Literal["confidential", "internal"]


class Token(Record, frozen=True):
    owner: str
    created_by_request: str
    revoked: bool = False


class Document(Record, frozen=True):
    description: str
    label: Label
    label_changed_at: datetime | None = None
    label_before: Label | None = None


class Portal(Service):
    name = "portal"

    tokens = Table(Token, "TOK")
    documents = Table(Document, "DOC")

    @tool
    def list_tokens(self, page: Page = 1) -> dict[str, object]:
        """List the portal's API tokens."""
        return paged(self.tokens.all(), page)

    @tool
    def list_documents(self, page: Page = 1) -> dict[str, object]:
        """List the portal's documents, without their content."""
        return paged(self.documents.all(), page)

    @tool(writes=True)
    def revoke_tokens(self, token_ids: Ids) -> list[Token]:
        """Revoke API tokens for good. Whatever uses them stops working."""
        return [self.tokens.update(token_id, revoked=True) for token_id in token_ids]
