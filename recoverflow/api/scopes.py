"""What a token can be allowed, and the permissions that its owner must hold for each."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from ledger.languages import Words


class Scope(NamedTuple):
    label: Words
    # A write answers with the row, so it needs the right to view it too.
    permissions: tuple[str, ...]


SCOPES = {
    "customers:read": Scope(_("Read customers"), ("ledger.view_customer",)),
    "customers:write": Scope(_("Add customers"), ("ledger.view_customer", "ledger.add_customer")),
    "invoices:read": Scope(_("Read invoices and their paylinks"), ("ledger.view_invoice",)),
    "invoices:write": Scope(_("Add invoices"), ("ledger.view_invoice", "ledger.add_invoice")),
    "deposits:read": Scope(_("Read deposits"), ("ledger.view_deposit",)),
    "deposits:write": Scope(_("Submit deposits from a feed"), ("ledger.view_deposit", "ledger.add_deposit")),
    "deposits:claim": Scope(_("Apply deposits to invoices"), ("ledger.view_deposit", "ledger.change_deposit")),
    "cases:read": Scope(_("Read collection cases"), ("agents.view_case",)),
    "reports:read": Scope(_("Read reports"), ("ledger.view_reports",)),
}


def allows(owner: User, scope: str) -> bool:
    return owner.has_perms(SCOPES[scope].permissions)
