import pytest

from agents.cases import controls
from agents.cases.pacing import run_cadence_if_needed
from agents.models import Case, Message
from tests.collections.office import case_of, waiting, work
from tests.support.firm import deposit, invoice, write_methods

pytestmark = pytest.mark.usefixtures("books")


def test_an_idle_cadence_reads_no_case_until_the_books_or_the_time_move(clock, django_assert_max_num_queries):
    first = invoice(due=40)
    work()
    work()
    with django_assert_max_num_queries(8) as queries:
        run_cadence_if_needed()
    assert not any("agents_case" in query["sql"] for query in queries)

    second = invoice("INV-7002", due=40)
    run_cadence_if_needed()
    assert case_of(second).status == "scheduled"

    run_cadence_if_needed()
    Case.objects.update(status="")
    clock.advance(minutes=15)
    run_cadence_if_needed()
    assert case_of(first).status == "scheduled"


def test_between_whole_passes_a_chased_invoice_is_drafted_and_quiet_customers_are_not_read(clock):
    late, quiet = invoice(), invoice("INV-7002", due=40, customer="Orrin Tools")
    write_methods(bank=None, usdc=None)
    work()
    work()
    Case.objects.filter(invoice=quiet).update(reason="Not looked at.")
    controls.decide([case_of(late).pk], Case.Decision.CHASE, actor="dana")
    run_cadence_if_needed()
    assert ([message.customer for message in waiting()], case_of(quiet).reason) == ([late.customer], "Not looked at.")

    clock.advance(minutes=15)
    run_cadence_if_needed()
    assert case_of(quiet).reason == ""


def test_payments_handled_together_each_get_their_own_thanks():
    paid = [invoice("INV-7001"), invoice("INV-7002", "800"), invoice("INV-7003", "900", customer="Orrin Tools")]
    invoice("INV-7004", "2000")
    deposits = [deposit(total, row.number) for row, total in zip(paid, ("5000", "800", "900"), strict=True)]
    deposit("500", "INV-7004")
    work()
    thanks = [(message.deposit, message.customer, list(message.invoices.all())) for message in waiting()]
    assert thanks == [(money, row.customer, [row]) for money, row in zip(deposits, paid, strict=True)]
    assert set(Message.objects.values_list("kind", flat=True)) == {"thank_you"}
