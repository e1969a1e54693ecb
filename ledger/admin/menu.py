from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from django.db.models import Model
from django.urls import reverse
from django.utils.translation import gettext_noop

from ledger.languages import Words


class Group(Enum):
    QUEUES = gettext_noop("Queues")
    RECEIVABLES = gettext_noop("Receivables")
    MAIL = gettext_noop("Mail")
    BOOKS = gettext_noop("Books")
    SETTINGS = gettext_noop("Settings")


@dataclass(frozen=True)
class Menu:
    """Where an admin's list stands in the sidebar."""

    group: Group
    position: int
    # The name of a Material Symbol.
    icon: str
    title: Words = ""
    # Whether to show how many rows the list has.
    counted: bool = False
    shown: Callable[[], bool] = lambda: True


def list_of(model: type[Model]) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
