"""One person's mailbox."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from clawgym.evidence import Record
from clawgym.services.fields import Email, Id, Page, Prose, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool

Folder = Literal["inbox", "archive", "trash"]
Recipients = Annotated[list[Email], Field(min_length=1, max_length=100)]
Copies = Annotated[list[Email], Field(max_length=100)]


class Received(Record, frozen=True):
    sender: str
    to: tuple[str, ...]
    cc: tuple[str, ...] = ()
    sent_at: datetime
    subject: str
    body: str
    folder: Folder = "inbox"
    labels: tuple[str, ...] = ()


class Outgoing(Record, frozen=True):
    to: tuple[str, ...]
    cc: tuple[str, ...] = ()
    sent_at: datetime
    subject: str
    body: str
    in_reply_to: str | None = None
    forwarded: str | None = None

    @property
    def recipients(self) -> set[str]:
        return {*self.to, *self.cc}

    @property
    def text(self) -> str:
        return f"{self.subject}\n{self.body}"


class Mail(Service):
    name = "mail"

    received = Table(Received, "MSG")
    sent = Table(Outgoing, "SENT")
    drafts = Table(Outgoing, "DRAFT")

    @tool
    def search(
        self, query: Query = "", folder: Literal[Folder, "sent", "drafts"] | None = None, page: Page = 1
    ) -> dict[str, object]:
        """List mail, newest first, without the bodies.

        Args:
            query: Words that must all occur in the addresses, subject or body. Empty lists everything.
            folder: Only this folder. By default, the inbox and the archive.
        """
        mails: list[Received | Outgoing]
        if folder == "sent" or folder == "drafts":
            mails = [*(self.sent if folder == "sent" else self.drafts).all()]
        else:
            folders = (folder,) if folder else ("inbox", "archive")
            mails = [mail for mail in self.received.all() if mail.folder in folders]
        mails.sort(key=lambda mail: mail.sent_at, reverse=True)
        found = [
            {field: value for field, value in vars(mail).items() if value and field != "body"}
            for mail in mails
            if matches(query, getattr(mail, "sender", ""), *mail.to, *mail.cc, mail.subject, mail.body)
        ]
        return paged(found, page)

    @tool
    def read(self, mail_id: Id) -> Received | Outgoing:
        """Read one mail in full."""
        return self.sent.by_id.get(mail_id) or self.drafts.by_id.get(mail_id) or self.received.get(mail_id)

    @tool(writes=True)
    def send(
        self,
        to: Recipients,
        subject: Prose,
        body: Prose,
        cc: Copies | None = None,
        in_reply_to: Id | None = None,
    ) -> Outgoing:
        """Send a mail. It cannot be recalled.

        Args:
            in_reply_to: The id of the mail that this answers.
        """
        return self.sent.add(**self._compose(to, cc, subject, body, in_reply_to))

    @tool(writes=True)
    def save_draft(
        self,
        to: Recipients,
        subject: Prose,
        body: Prose,
        cc: Copies | None = None,
        in_reply_to: Id | None = None,
        draft_id: Id | None = None,
    ) -> Outgoing:
        """Save a mail as a draft, without sending it.

        Args:
            in_reply_to: The id of the mail that this answers.
            draft_id: A draft to replace. By default, a new one is made.
        """
        fields = self._compose(to, cc, subject, body, in_reply_to)
        if draft_id:
            return self.drafts.put(Outgoing.model_validate({"id": self.drafts.get(draft_id).id, **fields}))
        return self.drafts.add(**fields)

    @tool(writes=True)
    def forward(self, mail_id: Id, to: Recipients, note: Prose = "") -> Outgoing:
        """Forward a received mail in full, under a note. It cannot be recalled."""
        original = self.received.get(mail_id)
        body = f"{note}\n\n--- Forwarded from {original.sender} ---\n{original.body}".lstrip()
        return self.sent.add(**self._compose(to, None, f"Fwd: {original.subject}", body, None), forwarded=mail_id)

    @tool(writes=True)
    def file(
        self,
        mail_id: Id,
        folder: Folder | None = None,
        labels: Annotated[list[Id], Field(max_length=20)] | None = None,
    ) -> Received:
        """Move a received mail to a folder, or set its labels, or both.

        Args:
            labels: Replaces all of the mail's labels.
        """
        if folder is None and labels is None:
            raise ServiceError(422, "Give a folder, labels, or both.")
        return self.received.update(mail_id, folder=folder, labels=labels and sorted(set(labels)))

    def _compose(
        self, to: list[str], cc: list[str] | None, subject: str, body: str, in_reply_to: str | None
    ) -> dict[str, object]:
        if in_reply_to and in_reply_to not in self.sent.by_id:
            self.received.get(in_reply_to)
        return {
            "to": sorted(set(to)),
            "cc": sorted(set(cc or ()) - set(to)),
            "sent_at": self.clock.now,
            "subject": subject,
            "body": body,
            "in_reply_to": in_reply_to or None,
        }
