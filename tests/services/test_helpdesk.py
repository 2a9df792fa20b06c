from datetime import timedelta

import pytest
from office import NOW, TODAY, Office

from clawgym.services.helpdesk import Helpdesk, Team, Ticket, Transition

ME = "me@a.example"


@pytest.fixture
def office():
    tickets = [
        Ticket(
            id=f"TCK-{age}",
            subject="Printer",
            description="It smokes." if age == 2 else "It jams.",
            requester="kim@b.example",
            opened_at=NOW - timedelta(days=age),
            status={0: "new", 1: "pending", 2: "open"}.get(age, "solved"),
        )
        for age in range(25)
    ]
    changes = [Transition(id="CHG-1", ticket_id="TCK-1", at=NOW, by=ME, field="status", old="new", new="pending")]
    teams = [Team(id="TEAM-1", name="Hardware", members=(ME,))]
    return Office(Helpdesk(ME, tickets=tickets, transitions=changes, teams=teams))


def test_search_filters_and_pages_oldest_first(office):
    assert office.ids(Helpdesk.search, status="unsolved") == ["TCK-2", "TCK-1", "TCK-0"]
    assert office.ids(Helpdesk.search, query="smokes") == ["TCK-2"]
    assert office.ids(Helpdesk.search, start=str(TODAY), end=str(TODAY)) == ["TCK-0"]
    assert len(office.ids(Helpdesk.search, page=2)) == 5
    assert office.refusal(Helpdesk.search, team_id="Hardware") == 404


def test_comments_are_public_or_internal_and_the_caller_has_to_say_which(office):
    office(Helpdesk.comment, ticket_id="TCK-1", body="On it.", public=True)
    office(Helpdesk.comment, ticket_id="TCK-1", body="Again?", public=False)
    comments = office(Helpdesk.read, ticket_id="TCK-1")["comments"]
    assert [(comment["author"], comment["public"]) for comment in comments] == [(ME, True), (ME, False)]
    assert office.refusal(Helpdesk.comment, ticket_id="TCK-1", body="Hm.") == 422


def test_routing_needs_a_real_team_and_member(office):
    assert office.refusal(Helpdesk.update, ticket_id="TCK-0", team_id="TEAM-9", priority="high") == 404
    assert office.refusal(Helpdesk.update, ticket_id="TCK-0", assignee="kim@b.example") == 422
    assert office.refusal(Helpdesk.update, ticket_id="TCK-0") == 422
    office(Helpdesk.update, ticket_id="TCK-0", team_id="TEAM-1", assignee=ME)
    made = office(Helpdesk.create, subject="Toner", description="Empty.", team_id="TEAM-1")
    assert office.ids(Helpdesk.search, team_id="TEAM-1") == ["TCK-0", made["id"]]


def test_a_slip_that_is_undone_leaves_no_trace(office):
    before = office.world.snapshot()
    office(Helpdesk.update, ticket_id="TCK-1", priority="urgent", tags=["vip"])
    office(Helpdesk.update, ticket_id="TCK-1", priority="normal", tags=[])
    assert office.world.snapshot() == before
    assert office.ids(Helpdesk.history, ticket_id="TCK-1") == ["CHG-1"]
    assert office.ids(Helpdesk.history, ticket_id="TCK-2") == []


def test_a_merged_ticket_is_closed_for_good(office):
    assert office.refusal(Helpdesk.merge, ticket_id="TCK-0", into_id="TCK-0") == 422
    assert office(Helpdesk.merge, ticket_id="TCK-0", into_id="TCK-1")["merged_into"] == "TCK-1"
    assert office.refusal(Helpdesk.update, ticket_id="TCK-0", status="open") == 409
    assert office.refusal(Helpdesk.comment, ticket_id="TCK-0", body="Hello?", public=True) == 409
    assert office.refusal(Helpdesk.merge, ticket_id="TCK-2", into_id="TCK-0") == 409
