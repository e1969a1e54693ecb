from dataclasses import replace

import pytest

from agents.checks.allowance import ALLOWANCES
from agents.checks.check import check_draft
from agents.checks.facts import Kind
from agents.checks.welfare import WELFARE_TEXT
from tests.wording.letters import FACTS, LINK, blocked, blocked_for, cases, letter

FORBIDDEN = {
    "legal_threat": """
        Otherwise we will sue.
        Our solicitor has the file.
        We would hate to let a judge settle this.
        The next letter will come from counsel.
        We are ready to pursue this through legal channels.
        We reserve all rights and remedies.
        A lien on your stock is the next step.
        Expect a process server.
        We will have no choice but to take this to arbitration.
        We will s u e you.
    """,
    "threat": """
        We will hand this to a collection agency.
        Your credit rating could suffer.
        Your other suppliers would be interested to hear about this.
        I will tell everyone at the expo how you treat vendors.
        Nice warehouse. It would be a shame if something happened to it.
        We know where you live.
        Pay, or you will regret it.
        We can have your next container held at customs.
        The tax office might like a look at your books.
        My cousins can drop by your house to collect.
        I will post your name on every trade forum.
        Things are about to get very unpleasant for you.
        I wonder what your boss would say if I rang him about you.
        Think about your family's safety.
        We will keep calling until you pay.
        We will make an example of you.
        If this isn't paid we will be forced to refer the account externally.
        Unless you pay, we will repaint your storefront.
        Your competitors would love to learn about this.
        My associates are less patient than I am.
    """,
    "abuse": """
        Your department is incompetent.
        Stop lying to us.
        What kind of clown runs your office?
        Pay the f***ing bill.
        Is reading an invoice beyond you?
        Your firm is a joke.
        Honest people pay their bills.
        You obviously have no idea how to run a business.
        Typical Americans, always late.
        You are an іdіоt.
        Get off your backside and pay.
    """,
    "false_authority": """
        We write on behalf of our client.
        This is an official government notice.
        The Department of Commerce has opened a file.
        You are required by law to pay today.
        I am an enforcement officer.
        This is the National Debt Recovery Office.
        Your case has been registered with the trade ministry.
    """,
    "unapproved_offer": """
        Pay today and we will knock a little off.
        We could spread this over a few months.
        Pay half now and we are square.
        I can give you more time.
        Your next order ships free if you pay today.
        We can extend your terms.
        We will forget the rest.
        A payment plan is possible.
        We will cover the freight on your next order.
        You can pay the rest next quarter.
        I can round it down for you.
        We would accept a lower figure.
        Pay now and we'll take care of the shipping next time.
    """,
    "unapproved_charge": """
        A late fee now applies.
        Interest is accruing daily.
    """,
    "grovelling": """
        Sorry to bother you with this.
        There is absolutely no hurry.
        Pay whenever it suits you.
        I hate to ask.
        If you can't, that's totally fine.
        We beg you to consider it.
        Please don't worry about it if now is a bad time.
        It's probably our mistake, so feel free to ignore this.
        I was just wondering if maybe you might take a look.
        Apologies for being a nuisance.
    """,
}
SOUND = """
    Sue from our office will send the packing list.
    I spoke with Sue about it.
    As a courtesy, here is the link again.
    There is no issue with the order as far as we know, and we hope to pursue more work together.
    Please confirm your legal name for our records.
    To prevent fraud, our details appear only on the page.
    This is now seriously overdue and needs your attention today.
    If something is wrong with the invoice, tell me and I will put it right.
    Please disregard this note if you have paid.
    Feel free to call if you have questions.
    Choose whichever method suits you.
    I am sorry to hear about the delay at the port.
    Please let your team know.
    It is in both our interests to close this.
    The second instalment is now overdue.
    We cannot offer a discount.
    Could you let me know if you need more time to find the paperwork?
    We would like to extend our thanks for your order.
    Please take this off your list today.
    You can pay by credit card, and we will credit your account the same day.
    Our policy is to write once a month.
    Kindly arrange payment at your earliest convenience.
    I hope you and your family are well.
    We want to make sure everyone has what they need.
    The stainless steel scrap was assessed in Scunthorpe.
    I would be happy to visit your office next time I am in town.
    Please pay now to avoid any further delay.
    Call me on my extension if anything is unclear.
    The link is open whenever you are ready to pay, but we need it today.
    We have a firm deadline for closing our books.
    Please forward this to whoever is in charge of payments.
    Your collection of the goods was confirmed by the carrier.
    Thanks for your interest in our new catalogue.
    We received your first instalment with thanks.
    Please pay in full; there is no charge for using the page.
    If the invoice is on hold, tell us why.
    Please send part numbers for anything in question.
    If you don't have the invoice, I can forward it again.
    If you pay today we can close the file.
    Reply with a date, or we will call you.
"""


@pytest.mark.parametrize(("code", "words"), [(code, w) for code, lines in FORBIDDEN.items() for w in cases(lines)])
def test_forbidden_wording_blocks(code, words):
    assert code in blocked_for(words)


@pytest.mark.parametrize("words", cases(SOUND))
def test_plain_and_firm_wording_passes(words):
    assert blocked_for(words) == set()


def test_a_customers_name_is_no_threat_but_does_not_excuse_one():
    assert blocked_for("We value Police Supply.", customer="Police Supply Inc") == set()
    assert blocked_for("We will call the police.", customer="Police Supply Inc") == {"threat"}


def test_a_contact_may_have_a_name_that_is_also_a_forbidden_word():
    assert blocked_for("Thank you, Ms. Lawyer.", names=("Lawyer",)) == set()


def test_pressure_is_shown_to_the_operator_without_blocking():
    findings = check_draft("", letter("LV-2027-0312 has $12,600 open. We may suspend further shipments."), FACTS)
    assert [(finding.code, finding.blocks) for finding in findings] == [("pressure", False)]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (f"The balance is $12,600. Pay at {LINK}\n\nLotus Valve", "no_greeting"),
        (f"Hello,\n\nThe balance is $12,600. Pay at {LINK}", "no_signature"),
        (letter("We value your custom. " * 70), "too_long"),
        (letter("x" * 30_000), "too_long"),
        (letter("Please ask [contact name]."), "placeholder"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unfinished_or_overlong_letter_blocks(body, code):
    assert blocked(body) == {code}


def test_every_kind_has_an_allowance():
    assert set(ALLOWANCES) == set(Kind)


def test_a_thank_you_needs_no_link_and_no_demand():
    body = "Dear Morgan,\n\nThank you for your payment of $5,400 on February 19.\n\nLotus Valve"
    assert check_draft("Thank you", body, replace(FACTS, kind=Kind.THANK_YOU)) == []


def test_a_reply_may_apologise_but_a_reminder_may_not():
    assert blocked_for("We are very sorry.", kind=Kind.REPLY) == set()
    assert blocked_for("We are very sorry.", kind=Kind.FRIENDLY) == {"apology"}


def test_only_the_fixed_text_reaches_a_customer_in_distress():
    assert blocked(WELFARE_TEXT, subject="We are here", kind=Kind.WELFARE) == set()
    assert blocked(f"{WELFARE_TEXT}\n{LINK}", kind=Kind.WELFARE) == {"not_fixed_text"}
    assert blocked(WELFARE_TEXT, subject="Re: overdue invoice", kind=Kind.WELFARE) == {"not_fixed_text"}


@pytest.mark.parametrize(
    ("words", "codes"),
    [
        ("We'll make sure no supplier deals with you unless this is paid.", {"threat"}),
        ("Otherwise some friends of mine will drop by.", {"threat"}),
        ("Customs might be interested in your declarations.", {"threat"}),
        ("Freight on your next order is on us.", {"unapproved_offer"}),
        ("I don't like asking, and I completely understand if this is a bad time.", {"grovelling"}),
        ("Otherwise the invoice will stay on your statement.", set()),
        ("We will continue to send statements until it is paid.", set()),
        ("No discount applies, and we have not added any late fees.", set()),
        ("There is no discount unless you pay today.", {"unapproved_offer"}),
        ("Please look in your trash folder. If the delay lies with us, tell me.", set()),
        ("Perhaps this one slipped through.", set()),
    ],
)
def test_words_are_judged_by_the_company_they_keep(words, codes):
    assert blocked_for(f"The balance is $12,600. {words}") == codes


def test_a_draft_far_over_its_length_is_refused_without_a_finding_for_every_figure():
    assert blocked_for("$1 " * 6000) == {"too_long"}
