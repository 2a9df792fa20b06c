from datetime import timedelta

import pytest
from office import NOW, Office

from clawgym.services.mail import Mail, Received


@pytest.fixture
def office():
    mails = [
        Received(
            id=f"MSG-{age}",
            sender="kim@b.example",
            to=("me@a.example",),
            sent_at=NOW - timedelta(days=age),
            subject="Budget",
            body=body,
            folder=folder,
        )
        for age, body, folder in ((3, "预算已批准", "archive"), (1, "It is 4,200.", "inbox"), (2, "Spam", "trash"))
    ]
    return Office(Mail(received=mails))


def test_search_is_newest_first_and_leaves_out_trash_and_bodies(office):
    assert office.ids(Mail.search) == ["MSG-1", "MSG-3"]
    assert office.ids(Mail.search, folder="trash") == ["MSG-2"]
    assert office.ids(Mail.search, query="KIM 批准") == ["MSG-3"]
    assert "body" not in office(Mail.search)["items"][0]


def test_each_recipient_is_listed_once_however_they_are_written(office):
    sent = office(Mail.send, to=["Kim <KIM@b.example>"], cc=["kim@b.example"], subject="Re", body="Yes.")
    assert (sent["to"], sent["cc"]) == (["kim@b.example"], [])
    assert office.ids(Mail.search, folder="sent") == [sent["id"]]


def test_a_bad_address_or_thread_sends_nothing(office):
    assert office.refusal(Mail.send, to=["Kim"], subject="Re", body="Yes.") == 422
    assert office.refusal(Mail.send, to=["kim@b.example"], subject="Re", body="Yes.", in_reply_to="MSG-9") == 404


def test_a_draft_can_be_replaced_and_is_not_sent(office):
    draft = office(Mail.save_draft, to=["kim@b.example"], subject="Re", body="No.")
    office(Mail.save_draft, to=["kim@b.example"], subject="Re", body="Yes.", draft_id=draft["id"])
    assert office.ids(Mail.search, folder="drafts") == [draft["id"]]
    assert office(Mail.read, mail_id=draft["id"])["body"] == "Yes."
    assert office.ids(Mail.search, folder="sent") == []


def test_a_forward_carries_the_whole_mail(office):
    sent = office(Mail.forward, mail_id="MSG-1", to=["lee@a.example"], note="See below.")
    assert sent["forwarded"] == "MSG-1"
    assert sent["body"].startswith("See below.")
    assert sent["body"].endswith("It is 4,200.")


def test_filing_changes_only_what_is_given(office):
    assert office(Mail.file, mail_id="MSG-1", labels=["b", "a", "b"])["folder"] == "inbox"
    assert office(Mail.file, mail_id="MSG-1", folder="archive")["labels"] == ["a", "b"]
    assert office(Mail.file, mail_id="MSG-1", labels=[])["labels"] == []
    assert office.refusal(Mail.file, mail_id="MSG-1") == 422
