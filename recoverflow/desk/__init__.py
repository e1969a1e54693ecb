"""The admin's first page and its search."""

from recoverflow.desk.today import dashboard, environment_label

__all__ = ["dashboard", "environment_label"]
