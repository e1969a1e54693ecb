from datetime import date

import pytest
from django.contrib.auth.models import Permission, User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from icalendar import Calendar

from agents.cases.cadence import CADENCE
from agents.cases.schedule import run_cadence
from agents.payment import handle_events
from agents.preflight import feed
from agents.preflight.models import CalendarFeed
from tests.support.firm import deposit, invoice

pytestmark = pytest.mark.usefixtures("books")


@pytest.fixture
def clerk():
    user = User.objects.create_user("clerk", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_case"))
    return user


def events(client, address):
    handle_events()
    run_cadence()
    return Calendar.from_ical(client.get(address).content).events


def test_the_feed_has_every_step_ahead_until_the_invoice_is_paid(client, clerk):
    invoice(customer="Kestrel; Pumps, LLC", due=21)
    address = feed.new_address(clerk)
    ahead = events(client, address)
    assert [each["summary"] for each in ahead] == [
        f"{step.label}: INV-7001, Kestrel; Pumps, LLC" for step in CADENCE["in_spot"]
    ]
    assert [each.start for each in ahead[:3]] == [date(2027, 3, 24), date(2027, 4, 7), date(2027, 4, 30)]
    deposit("5000", "INV-7001")
    assert events(client, address) == []


def test_an_address_is_shown_once_kept_hashed_and_replaced(staff, client):
    page = reverse("admin:preflight_calendarfeed_changelist")
    first, second = (staff.post(page, {"make": ""}).context["address"] for _ in range(2))
    token = second.partition("token=")[2]
    assert token not in staff.get(page).text
    assert token not in CalendarFeed.objects.get().digest
    assert [client.get(each).status_code for each in (first, second, second.partition("?")[0])] == [404, 200, 404]
    staff.post(page, {"off": ""})
    assert client.get(second).status_code == 404


@pytest.mark.parametrize(
    "change",
    [
        lambda user: User.objects.update(is_active=False),
        lambda user: User.objects.update(is_staff=False),
        lambda user: user.user_permissions.clear(),
    ],
)
def test_an_address_lasts_only_while_its_owner_may_view_cases(client, clerk, change):
    address = feed.new_address(clerk)
    change(clerk)
    assert client.get(address).status_code == 404


def test_more_cases_take_no_more_queries(client, clerk):
    address, counts = feed.new_address(clerk), []
    for number in range(3):
        invoice(f"INV-{number}", customer=f"Firm{number} LLC", due=20)
        run_cadence()
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        counts.append(len(queries))
    assert len(set(counts)) == 1
