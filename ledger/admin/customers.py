from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline
from unfold.widgets import UnfoldAdminSelectWidget

from ledger.admin.acts import Act, actor_of
from ledger.admin.menu import Group, Menu
from ledger.admin.pages import Acts, ActsAdmin, ReadOnlyAdmin
from ledger.languages import Words
from ledger.models import Contact, Customer, PayerIdentity
from ledger.models.customers import name_key
from ledger.posting import customers, learning


@cache
def _zones() -> list[tuple[str, Words]]:
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [("", _("The firm's default")), *((name, name.replace("_", " ")) for name in names)]


class CustomerForm(forms.ModelForm):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zones, required=False, widget=UnfoldAdminSelectWidget)

    class Meta:
        model = Customer
        fields = ["name", "phone", "time_zone", "offer_bank", "offer_stripe", "offer_usdc"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if customers.find_customer(name) not in (None, self.instance.pk):
            raise forms.ValidationError(_("There is already a customer of this name."))
        return name


class Contacts(TabularInline):
    model = Contact
    fields = ["email", "name", "role"]
    extra = 0
    hide_title = True


class ReplaceLink(Act[Customer]):
    slug, title = "new-link", _("Replace the link")
    explanation = _(
        "The present link to the customer's page stops working at once. Each invoice keeps its own paylink."
    )

    def perform(self) -> str:
        customers.replace_account_link(self.subject.pk, actor=self.actor)
        return "The customer has a new link."


@admin.register(Customer)
class CustomerAdmin(ActsAdmin):
    menu = Menu(Group.RECEIVABLES, 20, "business")
    form = CustomerForm
    inlines = [Contacts]
    acts: Acts = [ReplaceLink]
    change_form_outer_before_template = "desk/customer.html"
    fieldsets = [
        (None, {"fields": ["name", "phone", "time_zone"]}),
        (_("Ways to pay"), {"fields": ["offer_bank", "offer_stripe", "offer_usdc"]}),
    ]
    list_display = ["name", "addresses", "phone"]
    ordering = ["name"]
    search_fields = ["name", "contacts__email"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Customer]:
        rows: QuerySet[Customer] = super().get_queryset(request)
        return rows.prefetch_related("contacts")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Customer], search_term: str) -> Any:
        found, duplicates = super().get_search_results(request, queryset, search_term)
        # The key has no case or punctuation in any alphabet.
        key = name_key(search_term)
        return (found | queryset.filter(key__contains=key) if key else found), duplicates

    @admin.display(description=_("contacts"))
    def addresses(self, customer: Customer) -> str:
        return ", ".join(contact.email for contact in customer.contacts.all())

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if customer := context.get("original"):
            context |= {"acts": self.offered(request, customer), "panels": self.panels}
        response: HttpResponse = super().render_change_form(request, context, *args, **kwargs)
        return response

    def save_model(self, request: HttpRequest, obj: Customer, form: CustomerForm, change: bool) -> None:
        if form.changed_data:
            customers.save_customer(obj, form.changed_data, actor=actor_of(request))

    def save_formset(self, request: HttpRequest, form: CustomerForm, formset: Any, change: bool) -> None:
        formset.save()
        if formset.has_changed():
            customers.record_contacts(form.instance, actor=actor_of(request))


@admin.register(PayerIdentity)
class PayerIdentityAdmin(ReadOnlyAdmin):
    menu = Menu(Group.SETTINGS, 10, "fingerprint")
    actions = ["forget"]
    list_display = ["key", "customer", "deposit", "learned_at"]
    list_display_links = None
    list_select_related = ["customer", "deposit"]
    ordering = ["-id"]
    search_fields = ["key", "customer__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PayerIdentity]:
        rows: QuerySet[PayerIdentity] = super().get_queryset(request)
        return rows.filter(forgotten=False)

    def has_forget_permission(self, request: HttpRequest) -> bool:
        return bool(request.user.has_perm("ledger.delete_payeridentity"))

    @admin.action(description=_("Forget these payers"), permissions=["forget"])
    def forget(self, request: HttpRequest, queryset: QuerySet[PayerIdentity]) -> None:
        learning.forget(list(queryset.values_list("id", flat=True)), actor=actor_of(request))
        self.message_user(request, _("They are forgotten, and will not be learned again unless staff claim a deposit."))
