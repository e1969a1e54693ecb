import pytest

from ledger.matching.payers import identities
from tests.matching.books import KESTREL, LANTERN, STRANGER, Books, payment


@pytest.mark.parametrize(
    ("customer", "printed"),
    [
        (KESTREL, "KESTREL VALLEY MACHI"),
        (KESTREL, "KESTREL VALLEY MACHINERY LIMITED LI"),
        (KESTREL, "KESTREL VLY MACH L.L.C."),
        (KESTREL, "KESTREL VAL LEY MACHINERY 18 MILL RD DAYTON"),
        (KESTREL, "JO DOE LLC DBA KESTREL VALLEY MACHINERY"),
        ("Bäcker & Söhne GmbH", "BAECKER UND SOEHNE"),
        ("Bäcker & Söhne GmbH", "BACKER + SOHNE GMBH"),
        ("D'Arcy International Ltd", "DARCY INT'L"),
        ("宏昌電子股份有限公司", "宏昌电子股份有"),
        ("Kestrel Medical Products Inc", "KESTREL MEDICAL PRODS"),
        ("Kestrel Laboratories Inc", "KESTREL LABS"),
        ("Kestrel Systems Inc", "KESTREL SYS INC"),
        ("Kestrel Systems Inc", "KESTREL SYS TEMS"),
        ("Kestrel Engineering Canada", "KESTREL ENG CANA"),
        ("Reed Plumbing & Heating", "REED PLUMBING AN"),
        ("J.B. Reed Bicycles", "J.B. REED BICYCL"),
        ("Studio 54 LLC", "STUDIO 54 900 PARK AVE"),
    ],
)
def test_a_customer_is_recognised_however_the_bank_prints_them(customer, printed):
    assert Books(("A-1", customer, 4200), ("A-2", LANTERN, 4200)).paid_by(4200, printed) == ["A-1"]


@pytest.mark.parametrize(
    "printed",
    ["KESTREL VALLEY FOODS LLC", "KESTREL VALLEY LLC", "KESTREL MACHINERY", "KESTREL VALLEY MACHINERY RENTAL INC"],
)
def test_a_similar_name_with_the_same_amount_is_only_a_suggestion(printed):
    assert Books(("A-1", KESTREL, 4200)).suggested_for(4200, printed) == ["A-1"]


def test_a_clipped_name_that_fits_two_customers_is_settled_by_the_amount():
    books = Books(("A-1", KESTREL, 4200), ("A-2", "Kestrel Valley Marine Inc", 900))
    assert books.paid_by(900, "KESTREL VALLEY MA") == ["A-2"]


def test_a_name_that_fills_its_field_may_be_a_sister_companys():
    books = Books(("INV-101", "Kestrel Bicycles LLC", 4200), ("INV-102", "Kestrel Bicycles West LLC", 4200))
    assert books.paid_by(4200, "KESTREL BICYCLES") == []
    assert books.paid_by(4200, "KESTREL BICYCLES LLC") == ["INV-101"]
    assert books.paid_by(4175, "KESTREL BICYCLES", "INV-102") == ["INV-102"]


def test_a_name_that_ends_short_of_its_field_ends_in_a_whole_word():
    books = Books(("A-1", "Kestrel Fund II", 4200), ("A-2", "Kestrel Fund III", 900))
    assert books.paid_by(900, "KESTREL FUND II") == []


def test_a_one_word_name_is_found_in_running_text_by_its_dotted_legal_form():
    assert Books(("A-1", "Kestrel B.V.", 4200)).paid_by(4200, "", "INCOMING WIRE KESTREL B.V. GOODS") == ["A-1"]


@pytest.mark.parametrize(
    ("receiver", "paid"), [("TAMSUI 2000 LTD", []), ("2000TAMSUI", []), ("TAMSUI 2000 LTD 260731", ["260731"])]
)
def test_ach_addenda_are_read_but_not_digits_in_the_receivers_name(receiver, paid):
    text = f"ORIG CO NAME:{KESTREL} ORIG ID:55 SEC:CCD IND NAME:{receiver} TRN: 88"
    assert Books(("2000", KESTREL, 4200), ("260731", KESTREL, 900)).paid_by(500, "", text) == paid


@pytest.mark.parametrize(
    "description",
    [
        "CHIPS CREDIT VIA: A BANK/7002 B/ O: {} 7002 MILL RD REF: BNF=TAMSUI PRECISION WORKS/AC-7002 O BI={} TRN: 7002",
        "WIRE TYPE:WIRE IN TIME:7002 ET TRN:7002 ORIG:{} ID:7002 PMT DET:{}",
        "{} DES:PAYABLES ID:7002 INDN:TAMSUI CO ID:7002 CCD PMT INFO:{}",
        "ORIG CO NAME:{} ORIG ID:7002 CO ENTRY DESCR:{} SEC:CCD TRACE#:7002",
        "ORIG CO NAME:{} ORIG ID:7002 CO ENTRY DESCR:VENDOR PAYSEC:CCD IND ID:7002 IND NAME:TAMSUI RMR*IV*{} TRN: 7002",
        "ORIG CO NAME:{} ORIG ID:7002 SEC:CCD IND NAME:TAMSUI PRECISION INVOICE {} TRN: 7002",
        "FASTER PAYMENTS RECEIPT REF.{1} FROM {0}",
        "WT FED#7002 A BANK /ORG={} SRF# 7002 TRN#7002 RFB# {}",
        "/TRTP/SEPA/NAME/{}/REMI/{}/EREF/7002",
        "EREF+7002 ABWA+{} SVWZ+{}",
        "Received money from {} with reference {}",
        "INWARD TT 550170021 {} {}",
    ],
)
def test_a_description_gives_up_its_payer_and_memo_but_not_its_trace_numbers(description):
    books = Books(("7001", KESTREL, 4200), ("7002", KESTREL, 9000))
    assert books.paid_by(500, "", description.format(KESTREL, "7001")) == ["7001"]
    assert books.paid_by(500, "", description.format(KESTREL, "GOODS")) == []


def test_a_learned_payer_needs_the_amount_to_agree():
    books = Books(("7001", KESTREL, 4200))
    books.learn(payment(1, STRANGER), KESTREL)
    assert books.paid_by(4200, f"{STRANGER} INC") == ["7001"]
    assert books.paid_by(500, STRANGER, "7001") == []


def test_an_account_seen_for_two_customers_identifies_neither_until_one_is_dropped():
    books = Books(("7001", KESTREL, 4200))
    for customer in (KESTREL, LANTERN):
        books.learn(payment(1, account="GB00 TEST 5550 1234"), customer)
    assert books.paid_by(4200, account="GB00TEST55501234") == []
    books.index.drop_identity("account:GB00TEST55501234", books.customer(LANTERN))
    assert books.paid_by(4200, account="GB00TEST55501234") == ["7001"]


def test_a_number_inside_a_name_is_no_address():
    books = Books(("A-1", "Century LLC", 4200))
    assert books.paid_by(4200, "CENTURY 21 REALTY") == []
    assert identities(payment(1, "CENTURY 21 REALTY 400 QUAY ST")) == ("name:CENTURY 21 REALTY",)


def test_an_identity_leaves_out_addresses_and_trace_numbers():
    wire = payment(1, "", "VIA: A BANK B/O: OSPREY HOLDINGS LTD 4 QUAY ST REF: X TRN: 99120031")
    assert identities(wire) == ("name:OSPREY HOLDINGS",)


@pytest.mark.parametrize(
    "deposit",
    [
        payment(1, rail="usdc", account="0x" + "0" * 40),
        payment(1, "INCOMING WIRE TRANSFER"),
        payment(1, "N/A", account="****1234"),
        payment(1, "Sam Cardholder", rail="stripe"),
    ],
)
def test_placeholders_are_never_learned(deposit):
    assert identities(deposit) == ()


@pytest.mark.parametrize(
    ("payer", "reference", "account"),
    [
        ("Stripe Payments Europe Ltd", "", ""),
        ("", "ORIG CO NAME:STRIPE ORIG ID:55 CO ENTRY DESCR:TRANSFER", ""),
        ("", "STRIPE TRANSFER ST-K2M4P6R8", ""),
        ("TAMSUI PRECISION WOR", "top up", ""),
        ("", "", "01234567890"),
        ("", "Online transfer from SAV ...7890", ""),
        ("", "Monthly interest", ""),
        ("", "存款利息", ""),
    ],
)
def test_payouts_own_transfers_and_interest_are_set_aside(payer, reference, account):
    assert Books(("7001", KESTREL, 4200)).decide(4200, payer, reference, account=account).set_aside


@pytest.mark.parametrize(
    ("payer", "reference"),
    [("STRIPE AND DOT LLC", ""), (KESTREL, "interest"), (STRANGER, "interest"), ("Tamsui Precision Works", "INV-7001")],
)
def test_what_may_be_a_customers_money_is_queued_and_not_set_aside(payer, reference):
    decision = Books(("INV-7001", KESTREL, 4200)).decide(42, payer, reference)
    assert not decision.set_aside
    assert not decision.invoice_ids
