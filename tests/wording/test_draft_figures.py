from dataclasses import replace
from datetime import date

import pytest

from agents.checks.check import check_draft
from agents.checks.facts import Kind
from ledger.money import UNIT
from tests.wording.letters import FACTS, INVOICE, blocked, blocked_for, cases, letter

SECOND = replace(
    INVOICE, number="LV-2027-0340", po="", total=900 * UNIT, paid=0, outstanding=900 * UNIT, due=date(2027, 4, 1)
)

TRUE_AMOUNTS = r"""
    The balance is $12,600.00.
    US$12,600 is still to be paid.
    We are waiting for 12,600 dollars.
    Twelve thousand six hundred dollars is overdue.
    The sum of twelve thousand, six hundred US dollars remains open.
    There is 12.6k left.
    Open: 12.600,00 USD
    Open: USD 12 600.00
    Open: ＄１２，６００
    You can send 12,600 USDC if that is easier.
    The invoice came to $18,000; you paid $5,400, which leaves $12,600.
    $12,600 of the $18,000 total remains unpaid.
    Invoice total: $18,000.00\nPaid so far: $5,400.00\nTotal due: $12,600.00
    Invoice LV-2027-0312 for $18,000 has a balance of $12,600.
    Thank you for your payment of $5,400. A total of $12,600 is outstanding.
    After your 30% deposit, $12,600 is open.
    We have not yet received your payment of $12,600.
    We look forward to your payment of $12,600.
    Your advance of $5,400 arrived safely, but the other $12,600 has not.
    You paid $5,400 of $18,000, so $12,600 is due.
    The balance on the $18,000 invoice is $12,600.
    We billed $18,000 and received $5,400. Please send the difference, $12,600.
    Once we have received the $12,600 we will close the invoice.
    Please confirm when the $12,600 has been sent.
    If you have already paid the $12,600, please send us the remittance advice.
    Let me know when $12,600 will be paid.
    Could you get the $12,600 paid today?
    Our books show $5,400 received and $12,600 outstanding against $18,000 billed.
    Original amount $18,000, less $5,400 paid, balance $12,600.
    Thank you for paying $5,400. The rest is $12,600.
    The invoice (total $18,000, paid $5,400) has $12,600 open.
    No payment has come since the $5,400 deposit, and $12,600 is late.
    We can't see the $12,600 as paid yet.
"""
FALSE_AMOUNTS = r"""
    The balance is $12,060.
    The balance is $12,600.50.
    The balance is $126,000.
    The balance is 12,600 dollars and fifty cents.
    Twelve thousand seven hundred dollars is overdue.
    You are behind by thirteen grand.
    About twelve and a half thousand is open.
    There is 12.7K left.
    Open: 12.660,00 USD
    Open: ＄１３，６００
    Open: 12601
    Open: €12,600
    Open: NT$12,600
    Open: 12,600 euros
    Open: CAD 12,600
    The amount due is $18,000.
    $18,000 is still outstanding, of which we expect $12,600 first.
    Please pay the full invoice total of $18,000. The balance is $12,600.
    Your invoice for $18,000 is overdue.
    The remaining $5,400 is late.
    Thank you for the $12,600 you paid.
    We received $18,000 and $12,600 is open.
    Thank you for paying $18,000. The rest is $12,600.
    The invoice total was $12,600.
    $12,600 is open, plus $35 for handling.
    $12,600 is open, plus fifty dollars for handling.
    $12,600 is open and grows by 1.5% a month.
    Please pay $55190.
    The balance is $2027.
    We are still waiting on eighteen thousand dollars.
    With $12,600 paid, only $5,400 remains.
    $12,600 is late, so please forward $18,000.
    Payment of $18,000 is required, of which $12,600 is late.
    The total amount of LV-2027-0312 is $12,600.
    Open: 12,600 in euros
    The invoice total of $12,600 is unpaid.
    $12,600 is open. We need the whole $18,000 now.
"""
TRUE_DATES = r"""
    It was due on March 15, 2027.
    It fell due on Monday, 15 March.
    It was due on the fifteenth of March.
    Due date: 2027-03-15
    Due 3/15/27.
    Due 15.03.2027.
    Due 15-Mar-2027.
    It was due on the 15th.
    The invoice dated Feb. 13 was payable by Mar 15th.
    Your payment reached us on February 19.
    As of April 14 it is unpaid.
    It has been overdue since March 16.
    It is thirty days past due.
    It is a month late.
    It is thirty (30) days late.
    It is more than four weeks overdue.
    We issued it 60 days ago on net 30 terms.
    Our terms are 30 days.
    It was due in March.
    This concerns your February order.
    May I ask when it will be paid? It may help to name a day.
    This is our second reminder, and the first went unanswered.
    We agreed on a due date of March 15.
    The March 15 due date has passed.
    The invoice was issued February 13 and due March 15.
    Payment is due today.
    Thank you for your business in 2027.
    The due date for LV-2027-0312 was March 15.
    It was due in mid-March.
    It was due last month.
    Paying takes two minutes.
    We sent the invoice on February 13.
"""
FALSE_DATES = r"""
    It was due on March 5.
    It was due on March 15, 2026.
    It was due on Friday, March 15.
    It was due on the twenty-first of March.
    It was due March twentieth.
    It was due on February 13.
    It was due on April 14.
    The invoice is dated March 15.
    Due date: 2027-03-16
    Due 3/25/27.
    Due 25.03.2027.
    Due 3/1.
    Due ２０２７年３月２０日.
    It was due on the 20th.
    It was due in January.
    It was due at the end of February.
    It is 45 days overdue.
    It is sixty days past due.
    It is overdue by 60 days.
    It is three months late.
    It is over six weeks late.
    It is due in 30 days.
    It was due yesterday.
    It was due last week.
    Our terms are net 15.
    Please pay by April 30.
    Please pay within 10 days.
    You promised to pay on April 2.
    Your payment reached us on March 15.
    It fell due on 15 Apr.
    The due date, February 13, has passed.
    February 13 was the due date.
    It should have been paid by February 13.
    The due date for LV-2027-0312 was February 13.
    The deadline on this invoice passed on April 14.
    We sent the invoice on March 15.
    Today is March 15.
    It was due in early March.
    It was due in Q2.
    It has been open since august.
    It was due earlier this month.
    It was issued last year.
    It is a few days late.
    It is thirty (60) days late.
    It is not due until April 14.
"""


@pytest.mark.parametrize("words", cases(TRUE_AMOUNTS) + cases(TRUE_DATES))
def test_a_true_figure_passes_however_it_is_spelled(words):
    assert blocked_for(words) == set()


@pytest.mark.parametrize("words", cases(FALSE_AMOUNTS))
def test_an_amount_that_is_false_or_in_the_wrong_role_blocks(words):
    assert "wrong_amount" in blocked_for(words)


@pytest.mark.parametrize("words", cases(FALSE_DATES))
def test_a_date_that_is_false_or_in_the_wrong_role_blocks(words):
    assert "wrong_date" in blocked_for(words)


def test_the_operator_is_told_the_words_and_the_true_figure():
    (finding,) = [f for f in check_draft("", letter("You owe $18,000."), FACTS) if f.blocks]
    assert finding.message == "“$18,000” is the invoice total, not what is owed; what is owed is $12,600.00."


def test_the_subject_is_checked_too():
    assert blocked(letter("$12,600 is open."), subject="$18,000 overdue") == {"wrong_amount"}


@pytest.mark.parametrize(
    "words",
    [
        "This is about lv 2027 0312, your PO #55190.",
        "This is about invoice 0312.",
        "Call us on +886 4 2555 0142 or (04) 2555-0142.",
        "The M12 x 40 studs and the W-9 went out together.",
        "1. Open the page.\n2. Choose a method.",
    ],
)
def test_known_numbers_are_not_unsourced_figures(words):
    assert blocked_for(words) == set()


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("This is about LV-2027-0313.", "wrong_reference"),
        ("This is about PO 55191.", "wrong_reference"),
        ("Call us on +1 415 555 0199.", "foreign_phone"),
        ("You have 3 unpaid invoices.", "unsourced_figure"),
        ("We shipped 48 cartons.", "unsourced_figure"),
    ],
)
def test_a_number_from_nowhere_blocks(words, code):
    assert blocked_for(words) == {code}


def test_digits_in_the_customers_name_are_not_a_figure():
    assert blocked_for("We value Route 660 Supply.", customer="Route 660 Supply LLC") == set()


def test_several_invoices_may_be_listed_and_added_up():
    words = "- LV-2027-0312: $12,600, due March 15\n- LV-2027-0340: $900, due April 1\nTotal due: $13,500"
    assert blocked_for(words, invoices=(INVOICE, SECOND)) == set()


def test_one_invoice_may_not_borrow_the_figures_of_another():
    words = "- LV-2027-0312: $900, due April 1\n- LV-2027-0340: $12,600, due March 15"
    assert blocked_for(words, invoices=(INVOICE, SECOND)) == {"wrong_amount", "wrong_date"}


def test_two_currencies_are_never_added_together():
    invoices = (INVOICE, replace(SECOND, currency="EUR"))
    assert blocked_for("$12,600 and €900 are open.", invoices=invoices) == set()
    assert blocked_for("In all, $13,500 is open.", invoices=invoices) == {"wrong_amount"}


def test_the_undisputed_part_may_be_asked_for_but_not_the_disputed_part():
    invoices = (replace(INVOICE, disputed=600 * UNIT),)
    assert blocked_for("$600 is in dispute. Please pay the other $12,000.", invoices=invoices) == set()
    assert blocked_for("Please pay $600.", invoices=invoices) == {"wrong_amount"}


def test_a_promised_date_is_a_fact_once_it_is_recorded():
    assert blocked_for("You promised to pay on April 2.", promised_date=date(2027, 4, 2)) == set()


def test_a_notice_may_count_the_days_until_the_due_date():
    assert blocked_for("It is due in seven days.", today=date(2027, 3, 8)) == set()
    assert blocked_for("It is 7 days overdue.", today=date(2027, 3, 8)) == {"wrong_date", "wrong_standing"}


def test_an_invoice_is_not_called_overdue_before_its_time():
    assert blocked_for("It is overdue.", today=INVOICE.due) == {"wrong_standing"}
    assert blocked_for("Please pay before it is overdue.", today=INVOICE.due) == set()


def test_a_thank_you_for_a_part_payment_does_not_give_up_the_rest():
    words = "Thank you for your wire of $5,400. The invoice is now paid in full."
    assert blocked_for(words, kind=Kind.THANK_YOU) == {"wrong_standing"}
    settled = replace(INVOICE, paid=INVOICE.total, outstanding=0)
    assert blocked_for(words, kind=Kind.THANK_YOU, invoices=(settled,)) == set()


def test_an_overdue_invoice_is_not_said_to_have_time_left():
    assert blocked_for("It isn't due yet.") == {"wrong_standing"}
    assert blocked_for("It isn't due yet.", today=INVOICE.due) == set()


def test_a_part_payment_is_not_denied():
    for words in ("Nothing has been paid.", "You haven't paid a cent.", "It is entirely unpaid."):
        assert blocked_for(words) == {"wrong_standing"}
    assert blocked_for("No payment has been received for the balance.") == set()
    assert blocked_for("Nothing has been paid since February.") == set()


def test_a_payment_in_usdc_may_be_written_in_dollars():
    payments = (replace(FACTS.payments[0], amount=700 * UNIT, currency="USDC"),)
    assert blocked_for("Thank you for your payment of $700.", kind=Kind.THANK_YOU, payments=payments) == set()


@pytest.mark.parametrize(
    ("words", "codes"),
    [
        ("It was due last Friday.", {"wrong_date"}),
        ("It was issued last week.", {"wrong_date"}),
        ("It has been unpaid since the summer.", {"wrong_date"}),
        ("It is months overdue.", {"wrong_date"}),
        ("It is nearly a year old.", {"wrong_date"}),
        ("Days overdue: 45", {"wrong_date"}),
        ("Half of the invoice is unpaid.", {"wrong_amount"}),
        ("Days overdue: 30", set()),
        ("It was due Monday, March 15.", set()),
        ("Thanks for the first payment. May we have the second, please?", set()),
    ],
)
def test_a_time_or_share_told_in_words_must_be_true_too(words, codes):
    assert blocked_for(f"The balance is $12,600. {words}") == codes
