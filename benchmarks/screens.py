"""Finds every screen that the admin and the API register, and times each as a signed-in administrator."""

import time
from collections.abc import Iterator
from datetime import timedelta
from statistics import median
from typing import Any
from urllib.parse import urlencode

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import NoReverseMatch, reverse

from ledger import clock, money
from ledger.admin.menu import list_of
from ledger.admin.report_cells import report_url
from ledger.models import Account, Invoice
from ledger.reports.registry import REPORTS
from recoverflow.api import tokens, urls
from recoverflow.api.scopes import SCOPES

# A screen that is near the target is timed three times, and the median counts.
_NEAR_SECONDS = 0.2


def walk() -> dict[str, dict[str, Any]]:
    """The seconds and queries of each screen, under a name that is the same in books of any size."""
    user = User.objects.get()
    _, token = tokens.issue(f"benchmark {time.time()}", user, list(SCOPES), actor="benchmark")
    client = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {token}"})
    client.force_login(user)
    invoice = Invoice.objects.filter(paid__gt=0).latest("id")
    terms = {
        "number": invoice.number,
        "name": invoice.customer.name,
        "word": "Systems",
        "everything": invoice.number[:3],
        "amount": money.plain(invoice.total, invoice.currency),
        "nothing": "zzqx",
    }
    found = [*_admin(client, terms), *_reports(invoice), *_api()]
    return {name: _timed(client, url) for name, url in found}


def _timed(client: Client, url: str) -> dict[str, Any]:
    def once() -> float:
        start = time.perf_counter()
        if (status := client.get(url, follow=True).status_code) != 200:
            raise RuntimeError(f"{url} answered {status}.")
        return time.perf_counter() - start

    connection.queries_log.clear()
    with CaptureQueriesContext(connection) as queries:
        first = once()
    count = len(queries)
    return {"seconds": median([first, once(), once()]) if first > _NEAR_SECONDS else first, "queries": count}


def _admin(client: Client, terms: dict[str, str]) -> Iterator[tuple[str, str]]:
    yield "/admin/", "/admin/"
    for kind, term in terms.items():
        yield f"/admin/search/?s=<{kind}>", f"/admin/search/?{urlencode({'s': term, 'extended': 1})}"
    for model in filter(admin.site.is_registered, apps.get_models()):
        url = list_of(model)
        yield url, url
        listing = (getattr(client.get(url), "context_data", None) or {}).get("cl")
        if not listing:
            continue
        for kind, term in terms.items() if listing.search_fields else ():
            yield f"{url}?q=<{kind}>", f"{url}?{urlencode({'q': term})}"
        for spec in listing.filter_specs:
            for choice in spec.choices(listing):
                if choice.get("query_string", "?") != "?":
                    yield url + choice["query_string"], url + choice["query_string"]
        if listing.multi_page:
            yield f"{url}?p=<last>", f"{url}?p={listing.paginator.num_pages}"
        for row in list(listing.result_list)[:1]:
            try:
                yield (
                    f"{url}<row>/",
                    reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[row.pk]),
                )
            except NoReverseMatch:
                continue


def _reports(invoice: Invoice) -> Iterator[tuple[str, str]]:
    """Each for its own default period, but with a first day that takes in the whole statement."""
    needed = {"customer": invoice.customer_id, "account": Account.RECEIVABLE.value}
    for name, report in REPORTS.items():
        given = {one.name: needed[one.name] for one in report.parameters if one.required}
        if any(one.name == "start" for one in report.parameters):
            given["start"] = clock.today() - timedelta(days=60)
        yield report_url(name), report_url(name, **given)
        yield f"/api/v1/reports/{name}/", f"/api/v1/reports/{name}/?{urlencode(given)}"


def _api() -> Iterator[tuple[str, str]]:
    for route in (str(pattern.pattern) for pattern in urls.urlpatterns):
        if route.startswith("v1/") and "<" not in route and not route.startswith("v1/reports/"):
            yield f"/api/{route}", f"/api/{route}"
