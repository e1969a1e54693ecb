import pytest

from tests.documents.papers import laid_out, read, values

FIELDS = ["number", "customer", "issued", "due", "currency", "total", "paid", "outstanding", "po"]
DUE = "<SpecifiedTradePaymentTerms><DueDateDateTime><S>{}</S></DueDateDateTime>{}</SpecifiedTradePaymentTerms>"
UBL = """<Invoice xmlns="urn:ubl"><ID>A-7</ID><IssueDate>2026-03-04</IssueDate><DueDate>2026-04-03</DueDate>
<DocumentCurrencyCode>EUR</DocumentCurrencyCode><OrderReference><ID>PO-1</ID></OrderReference>
<AccountingCustomerParty><Party><PartyName><Name>Müller AG</Name></PartyName></Party></AccountingCustomerParty>
<LegalMonetaryTotal><TaxInclusiveAmount>119.00</TaxInclusiveAmount><PrepaidAmount>19</PrepaidAmount>
<PayableAmount>100.00</PayableAmount></LegalMonetaryTotal></Invoice>"""


def cii(version=2, code=380, terms=None):
    root, header, trade, part, sums, order = {
        1: ("Document", "Header", "Specified", "SupplyChain", "", "ID"),
        2: ("Invoice", "", "", "Header", "Header", "IssuerAssignedID"),
    }[version]
    return f"""<CrossIndustry{root} xmlns="urn:cii"><{header}ExchangedDocument><ID>A-7</ID><TypeCode>{code}</TypeCode>
    <IssueDateTime><S>20260304</S></IssueDateTime></{header}ExchangedDocument><{trade}SupplyChainTradeTransaction>
    <Applicable{part}TradeAgreement><BuyerTradeParty><Name>Müller AG</Name></BuyerTradeParty>
    <BuyerOrderReferencedDocument><{order}>PO-1</{order}></BuyerOrderReferencedDocument></Applicable{part}TradeAgreement>
    <Applicable{part}TradeSettlement><InvoiceCurrencyCode>EUR</InvoiceCurrencyCode>
    {DUE.format(20260403, "") if terms is None else terms}<SpecifiedTradeSettlement{sums}MonetarySummation>
    <GrandTotalAmount>119.00</GrandTotalAmount><TotalPrepaidAmount>19</TotalPrepaidAmount>
    <DuePayableAmount>100.00</DuePayableAmount></SpecifiedTradeSettlement{sums}MonetarySummation>
    </Applicable{part}TradeSettlement></{trade}SupplyChainTradeTransaction></CrossIndustry{root}>"""


def hybrid(xml, page=""):
    pdf = laid_out(page)
    pdf.embed_file(bytes=xml.encode(), basename="factur-x.xml")
    return read(pdf)


@pytest.mark.parametrize("xml", [cii(1), cii(2), UBL], ids=["ZUGFeRD 1", "Factur-X", "UBL"])
def test_the_data_is_enough_without_any_text(xml):
    wanted = ["A-7", "Müller AG", "2026-03-04", "2026-04-03", "EUR", "119.00", "19.00", "100.00", "PO-1"]
    assert list(values(hybrid(xml), FIELDS).values()) == wanted


@pytest.mark.parametrize("xml", [cii(code=381), UBL.replace("Invoice", "CreditNote")], ids=["CII", "UBL"])
def test_a_credit_note_is_negative(xml):
    assert values(hybrid(xml), ["total", "outstanding"]) == {"total": "-119.00", "outstanding": "-100.00"}


def test_a_discount_date_is_not_the_due_date():
    terms = DUE.format(20260314, "<ApplicableTradePaymentDiscountTerms/>") + DUE.format(20260403, "")
    assert str(hybrid(cii(terms=terms)).due.value) == "2026-04-03"


def test_the_page_fills_a_gap_in_the_order_that_the_data_shows():
    assert str(hybrid(cii(terms=""), "Date: 03/04/2026\nDue date: 05/06/2026").due.value) == "2026-05-06"


def test_a_page_that_contradicts_the_data_is_pointed_out():
    reading = hybrid(cii(), "Total   EUR 191.00")
    assert values(reading, ["total"]) == {"total": "119.00"}
    assert "191.00" in reading.notes[0]


@pytest.mark.parametrize("xml", [cii()[:300], '<!DOCTYPE a [<!ENTITY b "c">]>' + cii()], ids=["cut off", "entities"])
def test_bad_data_leaves_the_page_to_be_read(xml):
    reading = hybrid(xml, "Invoice No: 55")
    assert reading.number.value == "55"
    assert "factur-x.xml is damaged" in reading.notes[0]
