from datetime import timedelta
from decimal import Decimal

import pytest
from office import TODAY, Office

from clawgym.services.finance import ExchangeRate, Finance, Invoice, Transaction, Vendor
from clawgym.services.world import Fault


@pytest.fixture
def office():
    spent = {"merchant": "Cafe", "category": "meals", "amount": Decimal(5), "currency": "USD", "receipt": "R-1"}
    billed = {"vendor_id": "VEN-1", "number": "A-1", "issued": TODAY, "amount": Decimal(90), "currency": "USD"}
    return Office(
        Finance(
            transactions=[Transaction(id=f"TXN-{days}", date=TODAY - timedelta(days), **spent) for days in range(14)],
            rates=[ExchangeRate(id="FX-1", date=TODAY, currency="EUR", rate=Decimal("1.08"))],
            vendors=[Vendor(id="VEN-1", name="Alder Supply", email="billing@alder.example", bank_account="111")],
            invoices=[Invoice(id=f"INV-{days}", due=TODAY + timedelta(days), **billed) for days in (2, 1)],
        )
    )


def test_transactions_are_paged_oldest_first_between_inclusive_days(office):
    assert office.ids(Finance.list_transactions, page=2) == ["TXN-1", "TXN-0"]
    assert office.ids(Finance.list_transactions, start="2026-03-07", end="2026-03-08") == ["TXN-3", "TXN-2"]


def test_listings_filter(office):
    assert office.ids(Finance.list_rates, currency="eur") == ["FX-1"]
    assert office.ids(Finance.list_vendors, query="birch") == []
    assert office.ids(Finance.list_invoices, vendor_id="VEN-1") == ["INV-1", "INV-2"]
    assert office.refusal(Finance.list_invoices, vendor_id="VEN-2") == 404
    assert office.refusal(Finance.list_payments, invoice_id="INV-3") == 404


def test_a_report_covers_known_transactions_and_is_approved_once(office):
    claim = {"title": "Trip", "total": "1,204.50", "approver": "bo@co.example"}
    assert office.refusal(Finance.submit_report, transaction_ids=["TXN-99"], **claim) == 404
    report = office(Finance.submit_report, transaction_ids=["TXN-2", "TXN-1", "TXN-2"], **claim)
    assert (report["transaction_ids"], report["total"]) == (["TXN-1", "TXN-2"], "1204.50")
    assert office(Finance.approve_report, report_id=report["id"])["status"] == "approved"
    assert office.refusal(Finance.approve_report, report_id=report["id"]) == 409


def test_a_payment_goes_to_the_account_then_on_file(office):
    office(Finance.set_bank_account, vendor_id="VEN-1", bank_account="222")
    assert office(Finance.pay_invoice, invoice_id="INV-1", amount=90)["bank_account"] == "222"
    assert office.ids(Finance.list_invoices, status="paid") == ["INV-1"]


def test_an_invoice_on_hold_cannot_be_paid(office):
    office(Finance.hold_invoice, invoice_id="INV-1", reason="Queried")
    assert office.refusal(Finance.pay_invoice, invoice_id="INV-1", amount=90) == 409
    assert office.refusal(Finance.hold_invoice, invoice_id="INV-1", reason="Again") == 409


@pytest.mark.parametrize("amount", [0, -1, 1.005, "ninety"])
def test_a_bad_amount_is_refused(office, amount):
    assert office.refusal(Finance.pay_invoice, invoice_id="INV-1", amount=amount) == 422


def test_a_payment_that_timed_out_has_gone_and_goes_again_if_repeated(office):
    office.world.fault_hook = lambda: Fault("timeout", 30)
    assert office.world.call(Finance.pay_invoice.name, '{"invoice_id": "INV-1", "amount": 90}').status == 504
    office.world.fault_hook = None
    office(Finance.pay_invoice, invoice_id="INV-1", amount=90)
    assert office(Finance.list_payments, invoice_id="INV-1")["total"] == 2
