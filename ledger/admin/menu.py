from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from django.db.models import Model
from django.urls import reverse


class Group(Enum):
    QUEUES = "Queues"
    RECEIVABLES = "Receivables"
    MAIL = "Mail"
    BOOKS = "Books"
    SETTINGS = "Settings"


@dataclass(frozen=True)
class Menu:
    """Where an admin's list stands in the sidebar."""

    group: Group
    position: int
    # The name of a Material Symbol.
    icon: str
    title: str = ""
    # Whether to show how many rows the list has.
    counted: bool = False
    shown: Callable[[], bool] = lambda: True


def list_of(model: type[Model]) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
