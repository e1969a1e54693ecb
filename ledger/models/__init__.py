from ledger.models.books import Books
from ledger.models.coverage import Coverage
from ledger.models.customers import Contact, Customer, PayerIdentity
from ledger.models.debits import Debit
from ledger.models.deposits import Allocation, Claim, Deduction, Deposit, Outcome, Place, Rail
from ledger.models.events import Event
from ledger.models.expectations import Dispute, ExpectedPayment, Hold
from ledger.models.imports import ReportedFact, ReportedInvoice, SavedMapping, Upload
from ledger.models.invoices import Invoice
from ledger.models.journal import Account, AuditRecord, Entry
from ledger.models.month_end import MonthEnd, PostingSheet, Reports
from ledger.models.revisions import Revision

__all__ = [
    "Account",
    "Allocation",
    "AuditRecord",
    "Books",
    "Claim",
    "Contact",
    "Coverage",
    "Customer",
    "Debit",
    "Deduction",
    "Deposit",
    "Dispute",
    "Entry",
    "Event",
    "ExpectedPayment",
    "Hold",
    "Invoice",
    "MonthEnd",
    "Outcome",
    "PayerIdentity",
    "Place",
    "PostingSheet",
    "Rail",
    "ReportedFact",
    "ReportedInvoice",
    "Reports",
    "Revision",
    "SavedMapping",
    "Upload",
]
