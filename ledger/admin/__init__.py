from ledger.admin import customers, deposits, disputes, history, invoices

__all__ = ["customers", "deposits", "disputes", "history", "invoices"]
