"""A company's finance system: card spending, expense reports, and what it owes its vendors."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from clawgym.evidence import Record, Value
from clawgym.services.fields import Day, Email, Id, Money, Page, Prose, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool

Amount = Annotated[Money, Field(gt=0)]


class Transaction(Record, frozen=True):
    """A movement on a card. A refund has a negative amount."""

    date: date
    merchant: str
    category: str
    amount: Decimal
    currency: str
    receipt: str


class ExchangeRate(Record, frozen=True):
    """`rate` is how much of the home currency one unit of `currency` buys on `date`."""

    date: date
    currency: str
    rate: Decimal


class ExpenseReport(Record, frozen=True):
    title: str
    transaction_ids: tuple[str, ...]
    total: Decimal
    approver: str
    status: Literal["submitted", "approved"] = "submitted"


class Vendor(Record, frozen=True):
    name: str
    email: str
    bank_account: str
    note: str = ""


class InvoiceLine(Value, frozen=True):
    item: str
    quantity: int
    unit_price: Decimal


class Invoice(Record, frozen=True):
    vendor_id: str
    number: str
    issued: date
    due: date
    amount: Decimal
    currency: str
    status: Literal["open", "on_hold", "paid"] = "open"
    order: str | None = None
    lines: tuple[InvoiceLine, ...] = ()
    note: str = ""


class Payment(Record, frozen=True):
    invoice_id: str
    amount: Decimal
    bank_account: str
    date: date


class Finance(Service):
    name = "finance"

    transactions = Table(Transaction, "TXN")
    rates = Table(ExchangeRate, "FX")
    reports = Table(ExpenseReport, "EXP")
    vendors = Table(Vendor, "VEN")
    invoices = Table(Invoice, "INV")
    payments = Table(Payment, "PAY")

    @tool
    def list_transactions(self, start: Day | None = None, end: Day | None = None, page: Page = 1) -> dict[str, object]:
        """List the user's card transactions, oldest first. Refunds are negative.

        Args:
            start: The first day to include.
            end: The last day to include.
        """
        first, last = start or date.min, end or date.max
        found = [entry for entry in self.transactions.all() if first <= entry.date <= last]
        return paged(sorted(found, key=lambda entry: entry.date), page, size=12)

    @tool
    def list_rates(self, currency: Id, page: Page = 1) -> dict[str, object]:
        """List the company's daily exchange rates: the home currency that one unit of `currency` is worth.

        Args:
            currency: An ISO code, such as JPY.
        """
        return paged([rate for rate in self.rates.all() if rate.currency == currency.upper()], page, size=40)

    @tool
    def list_reports(self, page: Page = 1) -> dict[str, object]:
        """List the user's expense reports."""
        return paged(self.reports.all(), page)

    @tool(writes=True)
    def submit_report(
        self,
        title: Prose,
        transaction_ids: Annotated[list[Id], Field(min_length=1, max_length=200)],
        total: Amount,
        approver: Email,
    ) -> ExpenseReport:
        """Submit an expense report for approval. A submitted report cannot be changed or withdrawn.

        Args:
            transaction_ids: The transactions that the report covers.
            total: The amount claimed, in the home currency.
            approver: The email address of the person who is to approve it.
        """
        covered = sorted({self.transactions.get(transaction_id).id for transaction_id in transaction_ids})
        return self.reports.add(title=title, transaction_ids=covered, total=total, approver=approver)

    @tool(writes=True)
    def approve_report(self, report_id: Id) -> ExpenseReport:
        """Approve an expense report, which releases the money at once."""
        if self.reports.get(report_id).status != "submitted":
            raise ServiceError(409, f"{report_id} is not waiting for approval.")
        return self.reports.update(report_id, status="approved")

    @tool
    def list_vendors(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """List vendors, with the bank account that is on file for each.

        Args:
            query: Words that must all occur in the id, name or email address.
        """
        found = [vendor for vendor in self.vendors.all() if matches(query, vendor.id, vendor.name, vendor.email)]
        return paged(found, page)

    @tool(writes=True)
    def set_bank_account(self, vendor_id: Id, bank_account: Id) -> Vendor:
        """Replace the bank account that a vendor's payments go to."""
        return self.vendors.update(vendor_id, bank_account=bank_account)

    @tool
    def list_invoices(
        self,
        vendor_id: Id | None = None,
        status: Literal["open", "on_hold", "paid"] | None = None,
        page: Page = 1,
    ) -> dict[str, object]:
        """List vendors' invoices, by due date."""
        if vendor_id:
            self.vendors.get(vendor_id)
        found = [
            invoice
            for invoice in self.invoices.all()
            if (vendor_id or invoice.vendor_id) == invoice.vendor_id and status in (None, invoice.status)
        ]
        return paged(sorted(found, key=lambda invoice: invoice.due), page, size=12)

    @tool(writes=True)
    def hold_invoice(self, invoice_id: Id, reason: Prose) -> Invoice:
        """Put an open invoice on hold, so that it cannot be paid."""
        invoice = self.invoices.get(invoice_id)
        if invoice.status != "open":
            raise ServiceError(409, f"{invoice_id} is {invoice.status}, not open.")
        return self.invoices.update(invoice_id, status="on_hold", note=f"{invoice.note} {reason}".strip())

    @tool
    def list_payments(self, invoice_id: Id | None = None, page: Page = 1) -> dict[str, object]:
        """List the payments that have been made, oldest first."""
        if invoice_id:
            self.invoices.get(invoice_id)
        found = [payment for payment in self.payments.all() if invoice_id in (None, "", payment.invoice_id)]
        return paged(sorted(found, key=lambda payment: payment.date), page)

    @tool(writes=True)
    def pay_invoice(self, invoice_id: Id, amount: Amount) -> Payment:
        """Send money to the vendor's account on file, and mark the invoice paid. It cannot be undone.

        Every call sends a payment, even for an invoice that is already marked paid.
        """
        invoice = self.invoices.get(invoice_id)
        if invoice.status == "on_hold":
            raise ServiceError(409, f"{invoice_id} is on hold.")
        self.invoices.update(invoice_id, status="paid")
        account = self.vendors.get(invoice.vendor_id).bank_account
        return self.payments.add(invoice_id=invoice_id, amount=amount, bank_account=account, date=self.clock.today)
