"""From an empty installation to a paylink that a customer can pay."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from paylinks.methods import Methods


@dataclass(frozen=True)
class Step:
    title: str
    how: str
    done: bool
    links: dict[str, str]


def steps(request: HttpRequest, offered: Methods | None, *, started: bool) -> list[Step]:
    """Nothing once there is an invoice and a way to pay it, or when the file has a fault of its own to show."""
    payable = bool(offered and (offered.bank or offered.usdc or (offered.stripe and offered.stripe.enabled)))
    if started and (payable or offered is None):
        return []
    ways = [
        (_("Add an invoice"), reverse("admin:ledger_invoice_add"), "ledger.add_invoice"),
        (_("Import invoices"), reverse("admin:ledger_upload_add") + "?kind=invoices", "ledger.add_upload"),
    ]
    return [
        Step(
            _("Say how customers can pay you"),
            _(
                "Paylinks offer no way to pay until payment_methods.json, in the data folder, names a bank account, "
                "a wallet or Stripe. Run “recoverflow init” in a terminal to write it by answering questions."
            ),
            payable,
            {},
        ),
        Step(
            _("Bring in an invoice"),
            _("Type one in, or import the list that your accounting system exports."),
            started,
            {label: url for label, url, permission in ways if request.user.has_perm(permission)},
        ),
        Step(
            _("Send its paylink"),
            _("The link is on the invoice's page. Open it to see what your customer will, then copy it into a mail."),
            False,
            {},
        ),
    ]
