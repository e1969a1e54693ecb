from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from ledger.models import Customer

_MOST_OFFERED = 2_000


class _CustomerInput(forms.TextInput):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        names = Customer.objects.order_by("name").values_list("name")[:_MOST_OFFERED]
        field = super().render(name, value, {**(attrs or {}), "list": "customers", "autocomplete": "off"}, renderer)
        return format_html(
            '{}<datalist id="customers">{}</datalist>', field, format_html_join("", '<option value="{}">', names)
        )


def customer_field(**options: Any) -> forms.CharField:
    """A customer's name, completed by the browser as it is typed."""
    return forms.CharField(label=_("Customer"), max_length=200, widget=_CustomerInput, **options)
