"""The page on which an administrator compares new payment details with the old, and confirms them."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.admin.acts import Act
from ledger.admin.menu import Group, Menu, list_of
from ledger.admin.pages import ActsAdmin
from ledger.errors import Refused
from ledger.languages import translated
from ledger.models import Books
from paylinks import methods
from paylinks.confirmed import changes
from paylinks.confirmed.models import PaymentDetails
from recoverflow.access import second_factor
from recoverflow.access.views import code_field


class Confirm(Act[PaymentDetails]):
    slug, title = "confirm", _("Confirm the new details")

    code = code_field()

    def perform(self) -> str:
        assert isinstance(self.request.user, User)
        # A browser left signed in is not enough to redirect the firm's money.
        second_factor.check(self.request.user, self.cleaned_data["code"])
        changes.confirm(seen=self.cleaned_data["seen"], actor=self.actor)
        return gettext("Paylinks now show the new details.")


class PaymentDetailsAdmin(ActsAdmin):
    menu = Menu(Group.SETTINGS, 40, "account_balance", shown=Books.are_live)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [path("", admin.site.admin_view(self.changelist_view), name="confirmed_paymentdetails_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        form = Confirm(PaymentDetails(), request)
        if form.is_valid():
            try:
                messages.success(request, form.carry_out())
                return redirect(list_of(PaymentDetails))
            except Refused as refusal:
                form.add_error(None, translated(refusal))
        try:
            change, fault = changes.pending(), ""
        except methods.BadMethods as bad:
            change, fault = None, str(bad)
        present = methods.current()
        return self.page(
            request,
            "access/payment_details.html",
            None,
            title=gettext("Payment details"),
            form=form,
            change=change,
            fault=fault,
            rows=changes.compare(present, change.new if change else present),
            history=PaymentDetails.objects.order_by("-id")[:20],
        )
