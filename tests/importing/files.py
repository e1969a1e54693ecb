"""Small files, imported as the commands import them. Days count from today, which is 10 March 2027."""

from ledger.imports import mappings
from ledger.imports.invoices import import_invoices
from ledger.imports.reading.invoices import read_invoices
from ledger.imports.statements import StatementFile, import_statements
from ledger.posting.reconciler import reconcile
from tests.support.firm import day

PLAIN = "Date,Payer,Reference,Amount"
WITH_ID = "Date,Payer,Reference,Amount,ID"
WITH_BALANCE = "Date,Payer,Reference,Amount,Balance"


def table(header, *rows):
    """Each row is a day and the rest of its cells."""
    return "".join([f"{header}\n", *(f"{day(offset)},{rest}\n" for offset, rest in rows)]).encode()


def statement_file(data, account="", name="statement.csv"):
    return StatementFile(name, mappings.read(data, mappings.Reading(account, "USD")), account)


def load(data, account="", name="statement.csv"):
    result = import_statements([statement_file(data, account, name)], actor="dana")
    reconcile()
    return result


def camt(kind, *entries):
    """Each entry is a day, the bank's id, an amount, and the (payer, reference, amount) of its details."""
    body = ""
    for offset, bank_id, amount, details in entries:
        parts = "".join(
            f'<TxDtls><Amt Ccy="USD">{share}</Amt><RltdPties><Dbtr><Nm>{payer}</Nm></Dbtr></RltdPties>'
            f"<RmtInf><Ustrd>{reference}</Ustrd></RmtInf></TxDtls>"
            for payer, reference, share in details
        )
        body += (
            f'<Ntry><Amt Ccy="USD">{amount}</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts>BOOK</Sts>'
            f"<BookgDt><Dt>{day(offset)}</Dt></BookgDt><AcctSvcrRef>{bank_id}</AcctSvcrRef>"
            f"<NtryDtls>{parts}</NtryDtls><AddtlNtryInf>Credit advice</AddtlNtryInf></Ntry>"
        )
    report = {"053": "Stmt", "054": "Ntfctn"}[kind]
    return (
        f'<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.{kind}.001.04"><BkToCstmr{report}><{report}>'
        f"<Acct><Id><IBAN>CH9300762011623852957</IBAN></Id></Acct>{body}</{report}></BkToCstmr{report}></Document>"
    ).encode()


def row(number="INV-7001", total="5000", paid="0", customer="Kestrel Pumps LLC", email="ap@kestrel.example", due=-10):
    return f"{number},{customer},{email},USD,{total},{paid},{day(-40)},{day(due)},"


def invoice_list(*rows):
    return "\n".join(["number,customer,email,currency,total,paid,issued,due,po", *rows, ""]).encode()


def aging(*rows, on=0):
    """A QuickBooks report. Each row is a type, a number, an amount and an open balance."""
    lines = [f",{day(-40):%m/%d/%Y},{kind},{n},Kestrel Pumps LLC,{day(-10):%m/%d/%Y},{a},{b}" for kind, n, a, b in rows]
    header = ",Date,Transaction type,Num,Customer full name,Due date,Amount,Open balance"
    return "\n".join(
        ["A/R Aging Detail", f'"As of {day(on):%B %d, %Y}"', "", header, *lines, "TOTAL,,,,,,,", ""]
    ).encode()


def load_invoices(*files, on=None, **options):
    read = [read_invoices(data, currency="USD") for data in files]
    result = import_invoices(read, as_of=None if on is None else day(on), actor="dana", **options)
    reconcile()
    return result
