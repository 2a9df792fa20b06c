"""An address book: the company's directory, the user's own contacts, and mailing lists."""

from clawgym.evidence import Record
from clawgym.services.fields import Email, Id, Page, Prose, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool


class Contact(Record, frozen=True):
    name: str
    email: str
    company: str = ""
    title: str = ""
    department: str = ""
    manager: str = ""
    phone: str = ""
    location: str = ""
    note: str = ""
    read_only: bool = False
    """Whether it comes from the company's directory, which the user cannot change."""


class Group(Record, frozen=True):
    """A mailing list: what is sent to `email` reaches all `members`."""

    name: str
    email: str
    members: tuple[str, ...]
    note: str = ""


class Contacts(Service):
    name = "contacts"

    people = Table(Contact, "CON")
    groups = Table(Group, "GRP")

    @tool
    def search(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """Find people in the address book, in full, in order of name.

        Args:
            query: Words that must all occur somewhere in the entry. Empty lists everyone.
        """
        entries = [
            {field: value for field, value in vars(contact).items() if value}
            for contact in sorted(self.people.all(), key=lambda contact: contact.name)
        ]
        return paged([entry for entry in entries if matches(query, *map(str, entry.values()))], page)

    @tool
    def list_groups(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """List mailing lists, with their members.

        Args:
            query: Words that must all occur in the name, note or addresses.
        """
        groups = self.groups.all()
        return paged([one for one in groups if matches(query, one.name, one.email, one.note, *one.members)], page)

    @tool(writes=True)
    def add(
        self, name: Query, email: Email, company: Query = "", title: Query = "", phone: Query = "", note: Prose = ""
    ) -> Contact:
        """Add a person to the address book."""
        if not name.strip():
            raise ServiceError(422, "A contact needs a name.")
        self._require_unused(email)
        return self.people.add(name=name, email=email, company=company, title=title, phone=phone, note=note)

    @tool(writes=True)
    def update(
        self,
        contact_id: Id,
        email: Email | None = None,
        company: Query | None = None,
        title: Query | None = None,
        phone: Query | None = None,
        note: Prose | None = None,
    ) -> Contact:
        """Change a person's entry. What is left out stays as it is."""
        if self._editable(contact_id).email != email and email:
            self._require_unused(email)
        return self.people.update(contact_id, email=email, company=company, title=title, phone=phone, note=note)

    @tool(writes=True)
    def delete(self, contact_id: Id) -> dict[str, object]:
        """Delete a person's entry. It cannot be restored."""
        return {"deleted": self.people.remove(self._editable(contact_id).id).id}

    @tool(writes=True)
    def set_membership(self, group_id: Id, email: Email, member: bool) -> Group:
        """Put an address on a mailing list, or take it off.

        Args:
            member: Whether the address is to be on the list.
        """
        members = self.groups.get(group_id).members
        if member == (email in members):
            return self.groups.get(group_id)
        return self.groups.update(group_id, members=sorted(set(members) ^ {email}))

    def _editable(self, contact_id: str) -> Contact:
        contact = self.people.get(contact_id)
        if contact.read_only:
            raise ServiceError(403, f"{contact_id} comes from the company's directory, and cannot be changed here.")
        return contact

    def _require_unused(self, email: str) -> None:
        for contact in self.people.all():
            if contact.email == email:
                raise ServiceError(409, f"{contact.id} already has the address {email}.")
