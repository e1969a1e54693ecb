"""Small files in each format, and short ways to read them."""

import io
from decimal import Decimal

from ledger.imports.reading.statements import read_statement

OWN_HEADER = "number,customer,email,currency,total,paid,issued,due,po\n"


def money(amount):
    return int(Decimal(amount) * 1_000_000)


def read(content, **options):
    return read_statement(content.encode("utf-8-sig") if isinstance(content, str) else content, **options)


def amounts(content, **options):
    return [Decimal(line.amount).scaleb(-6) for line in read(content, **options).lines]


def decimals(*figures):
    return [Decimal(figure) for figure in figures]


def workbook(*sheets):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def camt(*entries, version="02", balances=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.{version}"><BkToCstmrStmt><Stmt><Id>S1</Id>
<Acct><Id><IBAN>DE02120300000000202051</IBAN></Id></Acct>{balances}{"".join(entries)}</Stmt></BkToCstmrStmt></Document>"""


def camt_entry(amount, *details, side="CRDT", status="BOOK", extra=""):
    return f"""<Ntry><Amt Ccy="EUR">{amount}</Amt><CdtDbtInd>{side}</CdtDbtInd>{extra}<Sts>{status}</Sts>
<BookgDt><Dt>2026-03-16</Dt></BookgDt><ValDt><Dt>2026-03-18</Dt></ValDt><AcctSvcrRef>B7</AcctSvcrRef>
<NtryDtls>{"".join(details)}</NtryDtls></Ntry>"""


def camt_payment(amount, payer, reference, currency="EUR"):
    return f"""<TxDtls><Refs><EndToEndId>NOTPROVIDED</EndToEndId></Refs>
<AmtDtls><TxAmt><Amt Ccy="{currency}">{amount}</Amt></TxAmt></AmtDtls>
<RltdPties><Dbtr><Nm>{payer}</Nm></Dbtr><Cdtr><Nm>Formosa Fasteners</Nm></Cdtr></RltdPties>
<RmtInf><Ustrd>{reference}</Ustrd></RmtInf></TxDtls>"""


def mt940(*fields, opening="C260315EUR1000,00", closing="C260317EUR1000,00"):
    return "\r\n".join(
        [":20:START", ":25:12030000/202051", ":28C:7/1", f":60F:{opening}", *fields, f":62F:{closing}", "-"]
    )


def ofx(*transactions, currency="USD"):
    body = "\n".join(f"<STMTTRN>{transaction}</STMTTRN>" for transaction in transactions)
    return f"""OFXHEADER:100\nDATA:OFXSGML\nCHARSET:1252\n\n<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>{currency}
<BANKACCTFROM><BANKID>0210000210<ACCTID>5550101</BANKACCTFROM><BANKTRANLIST>
{body}</BANKTRANLIST></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>"""
