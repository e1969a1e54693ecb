import json

import pytest
from django.core.management import call_command

from agents.preflight.findings import describe
from agents.preflight.gaps import fill_gaps
from agents.preflight.reading import ContractReading, Found, InvoiceReading
from recoverflow.sandbox.server import Response
from tests.collections.stand_ins import said
from tests.documents.papers import laid_out

BILL = """Our document ref. JV-88/12
Raised on 1 March 2027
Kindly settle by 03/04/2027
Subtotal 1,000.00
Freight 250.00
Sum for this shipment 1,250.00
Advance in hand 2,000.00
IBAN DE89 3704 0044 0532 0130 00"""
TERMS = """Seller is organized under the laws of Delaware. Ohio statutes control this deal.
Tardy sums grow by 1.5% each
month. No dispute shall be sent to arbitration. Buyer remits within forty-five (45) days."""


@pytest.fixture
def claude(sandbox, settings):
    def answer(request):
        answer.sent = request.body.decode()
        return answer.reply

    sandbox.services["/anthropic"] = answer
    settings.ANTHROPIC_API_KEY, settings.ANTHROPIC_BASE_URL = "test-key", f"{sandbox.url}/anthropic"
    return answer


def filled(claude, reading, *answers):
    claude.reply = said({"found": [dict(zip(("field", "value", "quote"), each, strict=True)) for each in answers]})
    return describe(fill_gaps(reading))


@pytest.mark.parametrize(
    ("field", "value", "quote", "counts"),
    [
        ("number", "JV-88/12", "document ref. JV-88/12", True),
        ("issued", "2027-03-01", "Raised on 1 March 2027", True),
        ("total", "1250.00", "Sum for this shipment 1,250.00", True),
        ("number", "JV-88", "document ref. JV-88", False),
        ("due", "2027-04-03", "settle by 03/04/2027", False),
        ("due", "2027-03-01", "Raised on 1 March 2027", False),
        ("total", "1250.00", "Total 1,250.00", False),
        ("total", "9250.00", "Sum for this shipment 1,250.00", False),
        ("total", "1000.00", "total 1,000.00", False),
        ("total", "250.00", "Freight 250.00", False),
        ("total", "1.00", "Sum for this shipment 1", False),
        ("total", "NaN", "Sum for this shipment 1,250.00", False),
        ("total", "1250.00", "", False),
        ("governing_law", "Ohio", "Ohio statutes control", True),
        ("payment_days", "45", "remits within forty-five (45) days", True),
        ("governing_law", "Delaware", "the laws of Delaware", False),
        ("arbitration", "true", "dispute shall be sent to arbitration", False),
        ("deposit_percent", "1.5", "grow by 1.5%", False),
    ],
)
def test_a_value_counts_only_if_the_document_says_it(claude, field, value, quote, counts):
    is_bill = field in ("number", "issued", "due", "total")
    reading = InvoiceReading(pages=(BILL,)) if is_bill else ContractReading(pages=(TERMS,))
    row = filled(claude, reading, (field, value, quote))
    assert (row[field] is not None) == counts
    assert not counts or (str(row[field]) == value and row["sources"][field]["by_model"])


@pytest.mark.parametrize(("rate", "read"), [("1.5", ("1.5", "month")), ("5", (None, None))])
def test_a_late_fee_is_taken_whole_or_not_at_all(claude, rate, read):
    quote = f"{rate}% each month"
    answers = ("late_fee_percent", rate, quote), ("late_fee_period", "month", quote)
    row = filled(claude, ContractReading(pages=(TERMS,)), *answers)
    assert (row["late_fee_percent"], row["late_fee_period"]) == read


def test_claude_sees_no_bank_detail_and_cannot_change_or_contradict_the_rules(claude):
    reading = InvoiceReading(pages=(BILL,), total=Found(1_000_000_000, "Subtotal 1,000.00", 1))
    row = filled(claude, reading, ("total", "1250", "shipment 1,250.00"), ("paid", "2000", "Advance in hand 2,000.00"))
    assert (row["total"], row["paid"]) == ("1000.00", None)
    assert "0532" not in claude.sent
    assert "total" not in json.loads(json.loads(claude.sent)["messages"][0]["content"])["wanted"]


def test_a_term_that_the_contract_gives_twice_stays_with_a_person(claude):
    reading = ContractReading(pages=(TERMS,), notes=("The contract gives more than one governing law (page 1).",))
    assert filled(claude, reading, ("governing_law", "Ohio", "Ohio statutes control"))["governing_law"] is None


def test_when_claude_is_down_the_rules_reading_stands(claude):
    claude.reply = Response({"type": "error"}, 529)
    assert "status 529" in fill_gaps(InvoiceReading(pages=(BILL,))).notes[0]


def test_the_command_asks_claude_too(claude, tmp_path, capsys):
    file = tmp_path / "bill.pdf"
    file.write_bytes(laid_out(BILL).output())
    claude.reply = said({"found": [{"field": "issued", "value": "2027-03-01", "quote": "Raised on 1 March 2027"}]})
    call_command("read_document", file, "--format", "jsonl")
    row = json.loads(capsys.readouterr().out)
    assert (row["issued"], row["sources"]["issued"]["by_model"]) == ("2027-03-01", True)
