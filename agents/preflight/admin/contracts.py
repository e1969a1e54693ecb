from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from agents.preflight import pairing, papers
from agents.preflight.admin.contract_forms import ChooseContract, Correct, PairInvoices
from agents.preflight.contracts import versions_of
from agents.preflight.models import Contract, Paper
from ledger.admin.customers import CustomerAdmin
from ledger.admin.invoices import InvoiceAdmin
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import DetailAdmin
from ledger.models import Invoice

_MOST_LISTED = 100

InvoiceAdmin.acts = [*InvoiceAdmin.acts, ChooseContract]
InvoiceAdmin.panels = [*InvoiceAdmin.panels, "preflight/_invoice_panels.html"]
CustomerAdmin.panels = [*CustomerAdmin.panels, "preflight/_customer_panel.html"]


@admin.register(Contract)
class ContractAdmin(DetailAdmin):
    menu = Menu(Group.RECEIVABLES, 25, "contract")
    detail_template = "preflight/contract.html"
    list_before_template = "preflight/_drop.html"
    acts = [Correct, PairInvoices]
    list_display = ["title", "customer", "governing_law", "confirmed_at"]
    list_select_related = ["customer"]
    ordering = ["-id"]
    search_fields = ["title", "customer__name"]

    def detail(self, request: HttpRequest, row: Contract) -> dict[str, Any]:
        paired = Invoice.objects.filter(pairing__contract=row, customer=row.customer_id)
        return {
            "contract": row,
            "following": papers.next_to_confirm(),
            "papers": Paper.objects.filter(contract__in=versions_of(row)).order_by("id"),
            "paired": paired.order_by("-issued")[:_MOST_LISTED],
            "unpaired": pairing.unpaired(row.customer_id)[:_MOST_LISTED],
        }
