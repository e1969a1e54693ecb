from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ledger import clock
from ledger.admin import invoice_acts as act
from ledger.admin.columns import ConditionFilter, figure, tag, typed_amount
from ledger.admin.history import trail
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import Acts, DetailAdmin
from ledger.languages import Words
from ledger.models import ExpectedPayment, Hold, Invoice
from ledger.posting.adjustments import standing_adjustments
from ledger.posting.movements import standing
from ledger.posting.subcycles import small_balances
from ledger.reports.indicators import recent_sales


def state_tag(invoice: Invoice) -> str:
    if invoice.void:
        return tag(_("Void"), "quiet")
    if invoice.review:
        return tag(_("Needs a person"), "bad")
    if not invoice.outstanding:
        return tag(_("Settled"), "good")
    if invoice.under_review:
        return tag(_("Disputed"), "warn")
    return tag(_("Overdue"), "warn") if invoice.due < clock.today() else tag(_("Open"), "quiet")


class InvoiceFilter(ConditionFilter):
    def conditions(self) -> dict[str, tuple[Words, Q]]:
        return {
            "open": (_("Open"), Q(outstanding__gt=0)),
            "overdue": (_("Overdue"), Q(outstanding__gt=0, due__lt=clock.today())),
            "review": (_("Needs a person"), ~Q(review="")),
            "small": (_("Small remainder"), small_balances()),
            "disputed": (_("Disputed"), Q(disputed__gt=0)),
            "settled": (_("Settled"), Q(outstanding=0, void=False)),
            "recent": (_("Issued in the last 90 days"), recent_sales(clock.today())),
            "void": (_("Void"), Q(void=True)),
        }


@admin.register(Invoice)
class InvoiceAdmin(DetailAdmin):
    menu = Menu(Group.RECEIVABLES, 10, "receipt_long")
    detail_template = "desk/invoice.html"
    add_act = act.AddInvoice
    acts: Acts = [
        *(act.RecordPayment, act.CreditNote, act.RecordDispute, act.WriteOff, act.EditInvoice),
        *(act.ReplaceLink, act.Void, act.WriteOffSmallBalance, act.UndoAdjustment, act.MarkReviewed),
    ]
    list_display = ["number", "customer", "due", "total_figure", "outstanding_figure", "state"]
    list_filter = [InvoiceFilter]
    list_select_related = ["customer"]
    ordering = ["-due", "-id"]
    search_fields = ["number", "po", "customer__name"]

    @admin.display(description=_("total"), ordering="total")
    def total_figure(self, invoice: Invoice) -> str:
        return figure(invoice.total, invoice.currency)

    @admin.display(description=_("outstanding"), ordering="outstanding")
    def outstanding_figure(self, invoice: Invoice) -> str:
        return figure(invoice.outstanding, invoice.currency)

    @admin.display(description=_("state"))
    def state(self, invoice: Invoice) -> str:
        return state_tag(invoice)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Invoice], search_term: str) -> Any:
        found, duplicates = super().get_search_results(request, queryset, search_term)
        amount = typed_amount(search_term)
        return (found | queryset.filter(Q(total=amount) | Q(outstanding=amount)) if amount else found), duplicates

    def detail(self, request: HttpRequest, row: Invoice) -> dict[str, Any]:
        told = [ExpectedPayment.Kind.ADVICE, ExpectedPayment.Kind.TRANSACTION]
        return {
            "invoice": row,
            "state": state_tag(row),
            "payments": standing(row.allocations.select_related("deposit")),
            "overpayments": row.overpayments.filter(refund_due__gt=0),
            "credits": row.customer.deposits.filter(credit__gt=0).order_by("date", "id") if row.outstanding else (),
            "cancelled": row.total - row.paid_before - row.credited - row.written_off - row.discounted,
            "adjustments": standing_adjustments(row.pk),
            "disputes": row.holds.filter(kind=Hold.Kind.DISPUTE).select_related("owner").order_by("id"),
            "told": row.expected_payments.filter(Q(kind__in=told) | Q(state=ExpectedPayment.State.PENDING)),
            "trail": trail("invoice", row.pk),
        }
