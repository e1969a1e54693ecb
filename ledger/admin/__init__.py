from ledger.admin import coverage, customers, deposits, disputes, history, invoices

__all__ = ["coverage", "customers", "deposits", "disputes", "history", "invoices"]
