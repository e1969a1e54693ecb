"""Who may do what. These walk the URLconf and the admin's registry, so they cover pages that are added later."""

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from agents.concierge.review import review
from agents.models import Message, SlackApprover
from agents.payment import handle_events
from ledger.models import AuditRecord
from tests.support.firm import deposit, fresh, invoice

ROLES = ("viewer", "finance", "operator", "administrator")
# Guarded by a token or a signature of their own, or holding nothing about the books.
PUBLIC = re.compile(
    r"/(pay|account|webhooks|calendar|health|sandbox/pay|admin/(login|logout|language)|api/(docs|schema))/|/(api/)?$"
)
# What everyone on the staff may post to.
THEIR_OWN = re.compile(
    r"/admin/(logout|login|language|password_change|two-factor|search|jsi18n|autocomplete)/|/admin/$"
)
MONEY = ("ledger.deposit", "ledger.claim", "ledger.invoice", "ledger.debit", "ledger.dispute", "ledger.upload")
MAIL = ("agents.message", "agents.approval")


def every_url(resolver=None, prefix="/"):
    for entry in (resolver or get_resolver()).url_patterns:
        route = re.sub(r"\(\?P<\w+>([a-z_|]+)\)", lambda found: found[1].split("|")[0], str(entry.pattern))
        route = re.sub(r"<uuid:\w+>", "00000000-0000-0000-0000-000000000001", route)
        route = re.sub(r"\(\?P<\w+>[^)]*\)|<[^>]+>", "1", route).strip("^$")
        if isinstance(entry, URLResolver):
            yield from every_url(entry, prefix + route)
        else:
            yield prefix + route


def every_act():
    """The model, the act, and its address for a row that does not exist: 403 if refused, and 404 if allowed."""
    get_resolver().check()
    for model, page in admin.site._registry.items():
        for act in getattr(page, "acts", ()):
            name = f"admin:{model._meta.app_label}_{model._meta.model_name}_act"
            yield model._meta.label_lower, act.slug, reverse(name, args=[987654, act.slug])


def turned_away(response):
    way_in = response.status_code == 302 and re.match("/admin/(login|two-factor)/", response.url)
    return bool(way_in) or response.status_code in (401, 403, 404, 405)


@pytest.fixture
def scene(books):
    invoice(total="5000")
    deposit("5000", "INV-7001")
    unknown = deposit("77", "nothing")
    handle_events()
    return unknown, Message.objects.get()


def open_to(browser):
    urls = [url for url in every_url() if not PUBLIC.match(url)]
    assert len(urls) > 100
    return [url for url in urls if not (turned_away(browser.get(url)) and turned_away(browser.post(url)))]


def test_nothing_opens_to_a_stranger(scene, client):
    assert open_to(client) == []


def test_nothing_opens_to_a_password_alone_on_live_books(live_books, admin_client):
    assert open_to(admin_client) == ["/admin/two-factor/"]


def test_someone_with_no_role_sees_nothing_of_the_books(scene):
    browser = Client()
    browser.force_login(User.objects.create_user("new", is_staff=True))
    for url in every_url():
        if not PUBLIC.match(url) and not THEIR_OWN.match(url):
            response = browser.get(url)
            assert turned_away(response) or response.status_code in (301, 302), url
    assert "Kestrel" not in browser.get("/admin/").text + browser.get("/admin/search/?s=Kestrel").text


def test_a_viewer_reads_the_books_and_changes_nothing(scene, signed_in):
    viewer, records = signed_in("viewer"), AuditRecord.objects.count()
    for url in every_url():
        if not PUBLIC.match(url) and not THEIR_OWN.match(url):
            assert viewer.post(url).status_code < 500, url
    assert set(AuditRecord.objects.filter(id__gt=records).values_list("action", flat=True)) <= {"staff.downloaded"}
    assert [url for *_, url in every_act() if viewer.post(url).status_code != 403] == []
    assert "INV-7001" in viewer.get("/admin/ledger/invoice/").text


@pytest.mark.parametrize(("role", "theirs", "not_theirs"), [("finance", MONEY, MAIL), ("operator", MAIL, MONEY)])
def test_money_and_mail_are_in_different_hands(scene, signed_in, role, theirs, not_theirs):
    browser = signed_in(role)
    allowed = {(model, slug) for model, slug, url in every_act() if browser.post(url).status_code != 403}
    assert {model for model, _ in allowed} >= set(theirs)
    trespasses = [act for act in allowed if act[0] in (*not_theirs, "auth.user")]
    assert trespasses == ([("ledger.invoice", "mail-link")] if role == "operator" else [])


def test_finance_may_pass_on_a_reply_and_ask_for_a_draft_but_steers_no_case(scene, signed_in):
    browser = signed_in("finance")
    pages = ("agents.case", "agents.latearrival", "agents.reply", "agents.unreadreply")
    allowed = {slug for model, slug, url in every_act() if model in pages and browser.post(url).status_code != 403}
    assert allowed == {"reply", "answer"}


def test_an_operator_drafts_a_mail_with_an_invoices_link(books, signed_in):
    browser, page = signed_in("operator"), f"/admin/ledger/invoice/{invoice().pk}"
    assert f"{page}/do/mail-link/" in browser.get(f"{page}/change/").text
    assert "Approve and send" in browser.post(f"{page}/do/mail-link/", follow=True).text


def test_an_administrator_may_do_every_act(scene, signed_in):
    browser = signed_in("administrator")
    assert [url for *_, url in every_act() if browser.post(url).status_code == 403] == []


def test_only_an_administrator_reaches_staff_tokens_webhooks_and_payment_details(live_books, signed_in):
    browsers = {role: signed_in(role) for role in ROLES}
    get_resolver().check()
    reserved = [
        m for m in admin.site._registry if m._meta.app_label in ("auth", "api", "confirmed") or m is SlackApprover
    ]
    assert len(reserved) >= 3
    for model in reserved:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert [role for role, browser in browsers.items() if browser.get(url).status_code != 403] == [ROLES[-1]], url


def test_finance_cannot_approve_the_thank_you_that_an_operator_can(scene, signed_in):
    _, message = scene
    url, seen = f"/admin/agents/approval/{message.pk}/do/approve/", {"seen": review(message).digest}
    assert (signed_in("finance").post(url, seen).status_code, fresh(message).state) == (403, "draft")
    assert (signed_in("operator").post(url, seen).status_code, fresh(message).state) == (302, "approved")
