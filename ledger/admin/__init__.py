from ledger.admin import coverage, customers, debits, deposits, disputes, history, invoices, uploads

__all__ = ["coverage", "customers", "debits", "deposits", "disputes", "history", "invoices", "uploads"]
