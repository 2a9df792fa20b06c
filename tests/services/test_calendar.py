from datetime import datetime, timedelta

import pytest
from office import Office

from clawgym.services.calendar import Calendar, Diary, Event

ME, BOSS, PEER = "me@a.example", "boss@a.example", "peer@a.example"


def event(number, start, organizer=ME, **more):
    begins = datetime.fromisoformat(start)
    end = begins + timedelta(hours=1)
    return Event(id=f"EVT-{number}", title="Review", start=begins, end=end, organizer=organizer, **more)


@pytest.fixture
def office():
    diaries = [
        Diary(id=BOSS, name="Boss", time_zone="Europe/Berlin", access="write"),
        Diary(id=PEER, name="Peer", time_zone="Asia/Tokyo"),
    ]
    events = [
        event(1, "2026-03-11T23:00-04:00"),
        event(2, "2026-03-12T09:00+09:00", PEER, attendees=(ME,)),
        event(3, "2026-03-12T15:00+01:00", BOSS),
        event(4, "2026-03-12T12:00-04:00", shows_as="free"),
    ]
    return Office(Calendar(ME, diaries=diaries, events=events))


def busy(office, address):
    return office(Calendar.free_busy, calendars=[address], start="2026-03-11", end="2026-03-12")[address]


def test_days_are_the_users_own_and_midnight_ends_them(office):
    assert office.ids(Calendar.list_events, start="2026-03-11", end="2026-03-11") == ["EVT-2", "EVT-1"]
    assert office.ids(Calendar.list_events, start="2026-03-12") == ["EVT-4"]
    assert office.refusal(Calendar.list_events, start="2026-03-12", end="2026-03-11") == 422


def test_a_colleague_may_share_only_busy_times(office):
    assert office.refusal(Calendar.list_events, calendar=PEER) == 403
    assert office.refusal(Calendar.list_events, calendar="nobody@a.example") == 404
    assert office.ids(Calendar.list_events, calendar=BOSS) == ["EVT-3"]
    assert busy(office, PEER) == [
        {"start": "2026-03-11T20:00:00-04:00", "end": "2026-03-11T21:00:00-04:00", "shows_as": "busy"}
    ]


def test_free_and_declined_events_leave_the_user_free(office):
    assert len(busy(office, ME)) == 2
    office(Calendar.respond, event_id="EVT-2", response="decline")
    assert len(busy(office, ME)) == 1
    office(Calendar.respond, event_id="EVT-2", response="accept")
    assert len(busy(office, ME)) == 2
    assert office.refusal(Calendar.respond, event_id="EVT-3", response="accept") == 409


@pytest.mark.parametrize("start", ["2026-03-13T10:00", "2026-03-13T14:00Z", "2026-03-13T23:00+09:00"])
def test_a_time_means_the_same_however_it_is_written(office, start):
    made = office(Calendar.create_event, title="Talk", start=start, end="2026-03-13T11:00", attendees=[PEER, ME])
    assert (made["start"], made["attendees"]) == ("2026-03-13T10:00:00-04:00", [PEER])


def test_an_event_keeps_its_length_when_moved_and_has_to_have_one(office):
    moved = office(Calendar.update_event, event_id="EVT-3", start="2026-03-16T09:00")
    assert moved["end"] == "2026-03-16T10:00:00-04:00"
    assert office.refusal(Calendar.update_event, event_id="EVT-3", end="2026-03-16T09:00") == 422


def test_only_the_organizer_or_their_delegate_changes_an_event(office):
    assert office.refusal(Calendar.update_event, event_id="EVT-2", title="Mine") == 403
    assert office.refusal(Calendar.cancel_event, event_id="EVT-2") == 403
    office(Calendar.cancel_event, event_id="EVT-3")
    assert office.refusal(Calendar.cancel_event, event_id="EVT-3") == 404
