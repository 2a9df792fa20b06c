import pytest
from office import Office

from clawgym.services.contacts import Contact, Contacts, Group


@pytest.fixture
def office():
    people = [
        Contact(id="CON-1", name="Sam Weber", email="sam@a.example", department="Legal", read_only=True),
        Contact(id="CON-2", name="Sam Cho", email="sam@b.example", note="Met in Basel"),
    ]
    groups = [Group(id="GRP-1", name="Board", email="board@a.example", members=("sam@a.example",))]
    return Office(Contacts(people=people, groups=groups))


def test_search_needs_every_word_in_any_field(office):
    assert office.ids(Contacts.search, query="sam") == ["CON-2", "CON-1"]
    assert office.ids(Contacts.search, query="sam basel") == ["CON-2"]
    assert office.ids(Contacts.search, query="legal basel") == []


def test_an_address_belongs_to_one_contact(office):
    assert office.refusal(Contacts.add, name="Sam", email="SAM@a.example") == 409
    assert office.refusal(Contacts.update, contact_id="CON-2", email="sam@a.example") == 409
    assert office(Contacts.update, contact_id="CON-2", email="sam@b.example", phone="555")["note"] == "Met in Basel"
    assert office.refusal(Contacts.add, name=" ", email="new@a.example") == 422


def test_the_directory_is_read_only(office):
    assert office.refusal(Contacts.update, contact_id="CON-1", title="Chief") == 403
    assert office.refusal(Contacts.delete, contact_id="CON-1") == 403
    office(Contacts.delete, contact_id="CON-2")
    assert office.refusal(Contacts.delete, contact_id="CON-2") == 404


def test_setting_a_membership_twice_is_setting_it_once(office):
    for _ in range(2):
        office(Contacts.set_membership, group_id="GRP-1", email="sam@b.example", member=True)
    assert office.ids(Contacts.list_groups, query="sam@b.example") == ["GRP-1"]
    left = office(Contacts.set_membership, group_id="GRP-1", email="sam@a.example", member=False)
    assert left["members"] == ["sam@b.example"]
