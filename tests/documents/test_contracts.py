import pytest

from tests.documents.papers import PREAMBLE, prose, read, values


def term(clause, *names):
    found = tuple(values(read(prose(PREAMBLE + clause)), names).values())
    return found if len(found) > 1 else found[0]


@pytest.mark.parametrize(
    ("clause", "law"),
    [
        ("This Agreement is governed by the internal laws of the State of West Virginia.", "West Virginia"),
        ("THE LAWS OF THE COMMONWEALTH OF MASSACHUSETTS SHALL GOVERN THIS AGREEMENT.", "Massachusetts"),
        ("New York law governs this Agreement, and suit may be brought in Ohio.", "New York"),
        ("This Agreement shall be construed under the laws of the United States and the State of Utah.", "Utah"),
        ("It is governed by the laws of the Province of Ontario and the laws of Canada applicable there.", "Ontario"),
        ("This Agreement is governed by the laws of the People’s Republic of China.", "China"),
        ("This Agreement is governed by the laws of the Republic of China.", "Taiwan"),
        ("This Agreement is subject to English law.", "England"),
        ("This Agreement is governed by the laws of Washington, D.C.", "District of Columbia"),
        ("This Agreement is governed by the laws and court decisions of Maine.", "Maine"),
        ("Governing Law: State of Texas.", "Texas"),
        ("Governing Law. The laws of Nevada.", "Nevada"),
        ("This Agreement is governed by the laws (other than conflict rules) of the State of Iowa.", "Iowa"),
        ("This Agreement is governed by the law of the State of Ohio, U.S.A., as applied to its residents.", "Ohio"),
        ("Buyer is duly organized and validly existing under the laws of Ohio and governed by its board.", None),
        ("This Agreement is governed by the laws of Texas if Buyer sues, and the laws of Japan if Seller does.", None),
        ("This Agreement is governed by the laws of the State of [***].", None),
        ("This Agreement is governed by the laws of Utah, excluding California law.", "Utah"),
        ("Shipments under this Agreement are subject to the export laws of the United States.", None),
    ],
)
def test_governing_law(clause, law):
    assert term(clause, "governing_law") == law


@pytest.mark.parametrize(
    ("clause", "wanted"),
    [
        (
            "Any controversy shall be settled by arbitration administered by the American Arbitration Association. "
            "The place of arbitration shall be Dallas, Texas. Each party bears its costs.",
            (True, True, "Dallas, Texas"),
        ),
        (
            "Disputes shall be finally settled under the ICC Rules by one arbitrator in Singapore.",
            (True, False, "Singapore"),
        ),
        ("Either party may submit the matter to arbitration under the rules of JAMS.", (True, False, None)),
        ("Any claim, suit, or arbitration demand shall be decided by arbitration.", (True, False, None)),
        ("There is no action, suit or arbitration pending against Seller.", (False, None, None)),
        ("Seller is not subject to any order of a court or arbitrator.", (False, None, None)),
        ("The winner of any litigation or arbitration recovers its fees.", (False, None, None)),
        ("Disputes shall not be subject to binding arbitration.", (False, None, None)),
        ("Losses as determined by a court of competent jurisdiction or an arbitrator are paid.", (False, None, None)),
        ("The courts of Texas decide all disputes.", (False, None, None)),
        ("The parties waive any right to binding arbitration.", (False, None, None)),
        ("Nothing in this Agreement requires binding arbitration.", (False, None, None)),
        ("Any dispute will be heard by a single arbitrator.", (True, False, None)),
        ("Disputes shall be submitted to non-binding arbitration before any suit.", (None, None, None)),
        ("The parties may agree to submit a dispute to arbitration.", (None, None, None)),
        ("All disputes go to the trade association for arbitration.", (None, None, None)),
    ],
)
def test_arbitration(clause, wanted):
    assert term(clause, "arbitration", "names_aaa", "arbitration_seat") == wanted


@pytest.mark.parametrize(
    ("clause", "percent", "period"),
    [
        ("Overdue sums bear interest at one and one-half percent (1-1/2%) per month.", "1.5", "month"),
        (
            "Invoices not paid when due carry one and one half percent (1 - 1/2%) per month finance charge.",
            "1.5",
            "month",
        ),
        ("Late payments accrue interest at 1½% a month (18% per annum).", "1.5", "month"),
        ("Past due amounts bear interest at an annual rate of twelve percent, compounded monthly.", "12", "year"),
        ("A monthly service charge of two (2) percent applies to unpaid balances.", "2", "month"),
        ("Unpaid sums accrue interest at one-half of one percent per month.", "0.5", "month"),
        ("Buyer shall pay a late fee of 5% of the invoice.", "5", "once"),
        (
            "Buyer shall pay a late fee of 2% of the amount that is overdue under the Order for each month.",
            "2",
            "month",
        ),
        ("Buyer shall pay a late fee of 5% of the monthly fee.", "5", "once"),
        ("Late payments bear interest at 10%.", "10", None),
        ("Late payments bear interest at the prime rate plus two percent (2%) per annum.", None, None),
        ("Late payments incur a penalty of 0.05% per day.", None, None),
        ("For late delivery Seller pays a penalty of 1% per month.", None, None),
        ("If an audit shows unpaid sums of more than 5%, Buyer pays its cost, with interest.", None, None),
        ("Late payments bear interest at [***]% per month.", None, None),
        ("Overdue sums bear interest at 1/2 of 1% per month.", "0.5", "month"),
        ("Overdue sums bear interest at one-tenth of one percent per month.", "0.1", "month"),
        ("Overdue sums bear interest at one and one- half percent (1.5%) per month.", "1.5", "month"),
        ("Overdue sums bear interest at two percent (3%) per month.", None, None),
        ("Overdue sums bear interest at one and 1/2 percent (1.5%) per month.", "1.5", "month"),
        ("Overdue sums carry a late charge of 2% p.m.", "2", "month"),
        ("Buyer pays a service charge of 1% per month on sums beyond these terms.", "1", "month"),
        ("Overdue sums carry a late fee of 1% for each 15 day period.", None, None),
        ("Overdue sums carry a late fee of 1% for each thirty (30) day period.", "1", "month"),
        ("Overdue sums bear interest at the statutory rate plus 2% per annum.", None, None),
        ("Overdue sums bear interest at 2% per annum in excess of the rate that the bank announces.", None, None),
        ("Interest on overdue sums shall not exceed 18% per annum.", None, None),
        ("On unpaid sums Buyer pays interest and collection costs of 25%.", None, None),
        ("On unpaid sums Buyer pays collection costs and interest at 1% per month.", "1", "month"),
        ("Late payments may lead to suspension. Card payments carry a surcharge of 3%.", None, None),
        ("If the goods are delivered late, a penalty of 3% applies.", None, None),
    ],
)
def test_late_fee(clause, percent, period):
    assert term(clause, "late_fee_percent", "late_fee_period") == (percent, period)


@pytest.mark.parametrize(
    ("clause", "days"),
    [
        ("Sums not paid within ten (10) days after the due date bear interest at 1% per month.", "10"),
        ("Sums more than 15 days past due bear interest at 1% per month.", "15"),
        ("Overdue sums bear interest at 1% per month. Buyer has a grace period of five days.", "5"),
        ("Overdue sums bear interest at 1% per month. Seller may stop work 60 days after the due date.", None),
    ],
)
def test_grace_period(clause, days):
    assert term(clause, "late_fee_grace_days") == days


@pytest.mark.parametrize(
    ("clause", "percent"),
    [
        ("Buyer shall pay a non-refundable deposit of thirty percent (30%) of each order.", "30"),
        ("Payment: 40% with the purchase order, 60% before shipment.", "40"),
        ("Buyer shall pay one-third upon placing the order and the rest on delivery.", "33.33"),
        ("Payment terms: 30% T/T in advance, balance 70% against the bill of lading.", "30"),
        ("The remaining 70% of the price is due before shipment.", None),
        ("Buyer earns a 2% discount if it pays in advance.", None),
        ("Buyer shall pay 70% of the price before shipment and 30% as a deposit.", "30"),
        ("Buyer shall pay a handling fee of 3% on each order.", None),
        ("Buyer shall pay 5% of Net Sales monthly in advance.", None),
        ("Seller may ask Buyer to pay a deposit of up to 50%.", None),
        ("Notice is given three days after deposit in the mail.", None),
        ("Buyer shall pay 50% of advertising costs approved in advance by Buyer.", None),
    ],
)
def test_deposit(clause, percent):
    assert term(clause, "deposit_percent") == percent


@pytest.mark.parametrize(
    ("clause", "days"),
    [
        ("Buyer shall pay each undisputed invoice within forty-five (45) days of receipt.", "45"),
        ("Buyer shall have 45 days from the invoice date to pay.", "45"),
        ("Unless it gives notice of a defect, Buyer shall pay by the thirtieth (30th) day after the invoice.", "30"),
        ("Payment shall be by wire within sixty days from the bill of lading date.", "60"),
        ("Terms are 2% 10, net 30.", "30"),
        ("Payment terms are net sixty (60) days. Prices are net of freight.", "60"),
        ("Within 20 days after receiving an invoice, Buyer shall pay it.", "20"),
        ("Buyer shall pay within 15 days after its receipt of the Products.", "15"),
        ("Seller shall invoice within 5 days of shipment, and Buyer shall pay within 30 days of the invoice.", "30"),
        ("Invoices are due 30 days from the invoice date. Sums unpaid 60 days after invoice bear interest.", "30"),
        ("All invoices, including taxes, shall be paid within thirty days of the invoice date.", "30"),
        ("Buyer shall pay within thirty (60) days of the invoice date.", None),
        ("Buyer shall pay within [***] days of the invoice date.", None),
        ("Buyer shall pay within 10 business days of the invoice date.", None),
        ("Seller may terminate if Buyer fails to pay within 10 days of notice.", None),
        ("Terms are net 30 EOM.", None),
        ("Buyer shall pay by direct deposit within 30 days of the invoice.", "30"),
        ("Buyer shall pay half as a deposit and half within 30 days of the invoice.", "30"),
        ("Invoices are due by the tenth (10th) day of the month after shipment.", None),
        ("Invoices are payable 60 days from the end of the month.", None),
        ("The deposit is payable within 5 days of the invoice. The rest is payable within 45 days of delivery.", "45"),
        ("Seller shall pay commissions within 15 days after the invoice is settled.", None),
        ("Royalties on Net Sales are paid within 45 days after each quarter.", None),
    ],
)
def test_payment_days(clause, days):
    assert term(clause, "payment_days") == days


def test_it_names_the_parties():
    parties = read(prose(PREAMBLE)).parties
    assert [party.value for party in parties] == ["Formosa Fasteners Co., Ltd.", "Lone Star Tools, Inc."]


def test_an_amendment_is_listed_and_its_term_wins():
    reading = read(
        prose(
            PREAMBLE + "Payment is due net 30. This Agreement may be amended only in writing.",
            "AMENDMENT NO. 1\nSection 4 is hereby amended to read as follows. Payment is due net 60.",
        )
    )
    assert (reading.payment_days.value, reading.payment_days.page) == (60, 2)
    assert [found.page for found in reading.amendments] == [2, 2]


def test_terms_that_conflict_are_left_to_a_person():
    reading = read(prose(PREAMBLE + "Bolts are paid net 30.", "Nuts are paid net 45."))
    assert reading.payment_days is None
    assert reading.notes == ("The contract gives more than one payment period (page 1, 2).",)


def test_a_clause_may_run_over_a_page_break():
    reading = read(prose(PREAMBLE + "Late payments bear interest at\n- 1 -", "1% per month."))
    assert (reading.late_fee_percent.value, reading.late_fee_percent.page) == (1, 2)


def test_a_quote_is_checked_against_the_pages():
    reading = read(prose(PREAMBLE, "Buyer’s payment is due\non delivery."))
    assert reading.page_of("buyer's payment is due on delivery") == 2
    assert reading.page_of("Buyer's payment is due in 30 days") is None
    assert reading.page_of(" ") is None
