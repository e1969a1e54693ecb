from ledger.admin import coverage, customers, debits, deposits, disputes, history, invoices, month_end, reports, uploads
from ledger.admin.names import translate_names

__all__ = [
    "coverage",
    "customers",
    "debits",
    "deposits",
    "disputes",
    "history",
    "invoices",
    "month_end",
    "reports",
    "uploads",
]

translate_names()
