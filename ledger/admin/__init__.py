from ledger.admin import coverage, customers, debits, deposits, disputes, history, invoices, month_end, reports, uploads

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
