import pytest

from tests.documents.papers import laid_out, read, values

US = "Lone Star Tools, 12 Main St, Austin, TX 78701\nInvoice No: 1042\n"
LAYOUTS = {
    "exporter with a deposit": (
        """
        Formosa Fasteners Co., Ltd.                       COMMERCIAL INVOICE
        No. 12, Zhongshan Road, Taipei, Taiwan            Invoice No.: FF-2026/0417
                                                          Date: October 1, 2026
        Bill To:                     Ship To:             P.O. No.: 88213
        Lone Star Tools, Inc.        Dock 4               Due Date: 31-Oct-2026
        Description            Qty      Unit Price        Total
        Hex bolts              1,000    47.00             47,000.00
                                        Total             US$47,000.00
                                        Less deposit (50%)    (23,500.00)
                                        Balance Due       US$23,500.00
        """,
        "number=FF-2026/0417;customer=Lone Star Tools, Inc.;issued=2026-10-01;due=2026-10-31;currency=USD;"
        "total=47000.00;paid=23500.00;outstanding=23500.00;po=88213",
    ),
    "headings over values": (
        """
        Bluebonnet Plumbing, Waco, TX 76701
        INVOICE #     DATE          TOTAL DUE      DUE DATE      TERMS
        1017          03/04/2026    $1,250.00      04/03/2026    Net 30

        DATE          ACTIVITY      QTY    RATE     AMOUNT
        02/01/2026    Repair        1      1,250.00    1,250.00
                                    BALANCE DUE     $1,250.00
        """,
        "number=1017;issued=2026-03-04;due=2026-04-03;currency=USD;total=1250.00;outstanding=1250.00;payment_days=30",
    ),
    "software subscription": (
        """
        Invoice
        Invoice number  7A1C44F0-0003
        Date of issue   March 3, 2026
        Date due        March 17, 2026
        $21.60 USD due March 17, 2026
        Description         Qty    Unit price    Amount
        Team plan           1      $20.00        $20.00
                            Subtotal             $20.00
                            Total excluding tax  $20.00
                            Tax (8% on $20.00)   $1.60
                            Total                $21.60
                            Amount due           $21.60 USD
        """,
        "number=7A1C44F0-0003;issued=2026-03-03;due=2026-03-17;currency=USD;total=21.60;outstanding=21.60",
    ),
    "German with a discount": (
        """
        Rechnung Nr. 2026-118 vom 02.03.2026
        Kundennummer: 40021     Lieferdatum: 27.02.2026
                  Summe                     1.000,00 €
                  zzgl. 19 % MwSt.            190,00 €
                  Gesamtbetrag              1.190,00 €
        Zahlbar bis 12.03.2026 mit 2 % Skonto
        Zahlbar ohne Abzug bis 01.04.2026
        """,
        "number=2026-118;issued=2026-03-02;due=2026-04-01;currency=EUR;total=1190.00",
    ),
    "German hosting": (
        """
        Rechnung
        Rechnungsnr.        30011223        Kundennr.   47001
        Rechnungsdatum      7. Mai 2026
        Zahlungsziel        21.05.26
                            Total EUR ohne MwSt.     100,00
                            19% MwSt.                 19,00
                            Total EUR inkl. MwSt.    119,00
        """,
        "number=30011223;issued=2026-05-07;due=2026-05-21;currency=EUR;total=119.00",
    ),
    "French telephone bill": (
        """
        Facture n°560001234 du 02 Juillet 2026
        Date limite de paiement le 05 Juillet 2026
                              Montant HT    TVA      Montant TTC
        Total facture         1 024,99      205,00   1 229,99
        Somme à payer le 05 Juillet 2026 :    1 229,99 €
        """,
        "number=560001234;issued=2026-07-02;due=2026-07-05;currency=EUR;total=1229.99;outstanding=1229.99",
    ),
    "Dutch": (
        """
        Factuurnummer     Factuurdatum     Vervaldatum     Klantnummer
        VF1000123         8-9-2026         22-9-2026       SC0303
        Totaal excl. BTW     41,31
        BTW 21%               8,68
        Factuur totaal       EUR     49,99
        """,
        "number=VF1000123;issued=2026-09-08;due=2026-09-22;currency=EUR;total=49.99",
    ),
    "Spanish with tax withheld": (
        """
        Nº de factura: A/26/0033       Fecha: 5 de marzo de 2026
        Base imponible     1.000,00 €
        IVA 21%              210,00 €
        Retención IRPF      -150,00 €
        Total factura      1.060,00 €
        """,
        "number=A/26/0033;issued=2026-03-05;currency=EUR;total=1060.00",
    ),
    "Italian": (
        """
        Fattura n. 45/2026 del 03/02/2026
        Imponibile      Imposta      Totale documento
        € 500,00        € 110,00     € 610,00
        Scadenza: 05/03/2026
        """,
        "number=45/2026;issued=2026-02-03;due=2026-03-05;currency=EUR;total=610.00",
    ),
    "Polish": (
        """
        Faktura VAT nr FV 12/03/2026
        Data wystawienia: 2026-03-09
        Termin platnosci: 2026-03-23
        Razem      257,59     59,24     316,83
        Do zaplaty: 316,83 PLN
        """,
        "number=FV 12/03/2026;issued=2026-03-09;due=2026-03-23;currency=PLN;total=316.83;outstanding=316.83",
    ),
    "Indian GST": (
        """
        Tax Invoice                     GSTIN: 29ABCDE1234F1Z5
        Order Date: 01-10-2026          Invoice No : # BLR_WX2026100098
        Invoice Date: 05-10-2026
        Product       Qty     Price         IGST         Total
        Laptop        1       1,00,000.00   18,000.00    1,18,000.00
        Total         1       1,00,000.00   18,000.00    1,18,000.00
                              Grand Total   Rs. 1,18,000.00
        """,
        "number=BLR_WX2026100098;issued=2026-10-05;currency=INR;total=118000.00",
    ),
    "hotel receipt": (
        """
        PAYMENT RECEIPT                         Date: 31/12/2026
        Booking ID: QZ2087      Check In: 30/12/2026
        Room Charges            Rs 1939 x 1 Night        Rs 1939
        Grand Total                                      Rs 1939
        """,
        "issued=2026-12-31;currency=INR;total=1939.00;number=",
    ),
    "British in two languages": (
        """
        Invoice No. / Rechnungsnr.: INV-0042
        Date / Datum: 3rd April 2026
        Total      £1,000.00
        VAT @ 20%    £200.00
        Amount due    £1,200.00
        """,
        "number=INV-0042;issued=2026-04-03;currency=GBP;total=1200.00;outstanding=1200.00",
    ),
    "credit note printed positive": (
        """
        CREDIT NOTE
        Credit Note No: CN-7      Date: 2026-05-04
        Invoice No: 1042          Invoice Date: 2026-04-01
        Total     USD 80.00
        """,
        "number=CN-7;issued=2026-05-04;total=-80.00",
    ),
    "utility with an old balance": (
        US + "Previous balance   $80.00\nTotal current charges   $45.10\nTotal amount due   $125.10",
        "total=45.10;outstanding=",
    ),
    "paid in full": (
        US + "Total   $45.00\nAmount paid   -$45.00\nAmount due   $0.00",
        "total=45.00;paid=45.00;outstanding=0.00",
    ),
    "advance with no balance printed": (US + "Total   $900.00\nAdvance paid   $300.00", "outstanding=600.00"),
    "deposit that may only be asked for": (US + "Total   $900.00\nDeposit   $300.00", "paid=;outstanding="),
    "deposit still to be paid": (US + "Total   $900.00\nDeposit (to be paid on order)   $300.00", "paid=;outstanding="),
    "a schedule is no payment": (
        US + "Total   $900.00\nDeposit due Oct 1, 2026   $300.00\nBalance due Nov 1, 2026   $600.00",
        "total=900.00;due=;paid=;outstanding=",
    ),
    "a least payment": (US + "Total   $450.00\nMinimum amount due   $100.00", "outstanding="),
    "a day for saving": (US + "Terms: 2% 10 Net 30\nPay by 10/30/2026 and save $20.00", "due=;payment_days=30"),
    "a payment and more below it": (US + "Total   $900.00\nPaid   $300.00\nPaid   $300.00", "paid=;outstanding="),
    "payments and credits": (
        US + "Total   $900.00\nLess Amount Paid   300.00\nLess Amount Credited   50.00\nAmount Due   $550.00",
        "total=900.00;paid=;outstanding=550.00",
    ),
    "quantities in the total line": (
        US + "TOTAL:   10,000 PCS   USD 23,500.00\nLESS 30% DEPOSIT   USD 7,050.00\nBALANCE   USD 16,450.00",
        "total=23500.00;paid=7050.00;outstanding=16450.00",
    ),
    "total after the deposit": (
        US + "Subtotal   $900.00\nDeposit received   $300.00\nTotal   $600.00",
        "total=",
    ),
    "amounts that do not add up": (
        US + "Total   $900.00\nAmount paid   $300.00\nBalance due   $500.00",
        "paid=;outstanding=",
    ),
    "a total that a later line adds to": (US + "Total   $100.00\nLevy   $7.00\nAll in   $107.00", "total="),
    "a month is no number": ("INVOICE JAN 2026", "number="),
    "dated like a letter": ("Facture n°88\nLyon, le 3 mai 2026", "number=88;issued=2026-05-03"),
    "a wrapped heading": (US + "Order\nDate\n2026-05-04", "issued="),
    "day and amount on one line": (US + "AMOUNT DUE ON May 3, 2026    $4.00", "due=2026-05-03;outstanding=4.00"),
    "a type code in the title": ("Handelsrechnung (380) Nr. 4711 vom 05.03.2026", "number=4711;issued=2026-03-05"),
    "credit note or self-billing": ("Gutschrift Nr. 9\nGesamtbetrag   10,00 €", "number=9;total="),
    "two totals and no proof": (US + "Total   $900.00\nTotal   $350.00", "total="),
    "sections and their sum": (US + "Total   $900.00\nTotal   $350.00\nTotal   $1,250.00", "total=1250.00"),
    "a weight is no total": (US + "Total   1,250.00 kg\nTotal weight   80.50\nTotal   12 pcs", "total="),
    "a column is no total": (US + "Service     Total\nSetup       $10.00\nHosting     $20.00", "total="),
    "a total converted for information": (
        US + "Currency: EUR\nTotal   EUR 100.00\nTotal   USD 108.00",
        "currency=EUR;total=100.00",
    ),
    "two currencies and no label": (US + "Total   EUR 100.00\nTotal   USD 108.00", "currency=;total="),
    "Canadian dollars": ("Invoice 77\nToronto ON M5V 2T6\nHST 13%   $13.00\nTotal   $113.00", "currency=CAD"),
    "dollars from Taipei": (US + "Formosa Fasteners, Taipei\nTotal   $113.00", "currency="),
    "an address beside the title": ("INVOICE      12 Main Street\nTotal   $5.00", "number="),
    "two invoices in one file": (US + "Invoice No: 1043", "number="),
    "an earlier invoice": (US + "Replaces original invoice no. 998", "number=1042"),
    "a post box": (US + "PO Box 4410", "po="),
    "American date": (US + "Date: 03/04/2026\nTotal  $5.00", "issued=2026-03-04"),
    "exporter's date": (US + "Formosa Fasteners, Taiwan\nDate: 03/04/2026\nTotal  USD 5.00", "issued="),
    "English from France": ("Invoice 12\nLyon, France\nDate: 11/03/2026\nTotal  5.00 €", "issued="),
    "another date settles it": ("Invoice 12\nDate: 11/03/2026\nShipped: 10/28/2026", "issued=2026-11-03"),
    "the terms settle it": ("Invoice 12\nDate: 01/04/2026\nDue date: 01/05/2026\nTerms: Net 30", "due=2026-05-01"),
    "due before issue": (US + "Date: 2026-05-04\nDue date: 2026-04-04", "due="),
}


@pytest.mark.parametrize(("page", "facts"), LAYOUTS.values(), ids=LAYOUTS)
def test_it_reads_what_a_label_ties_and_leaves_doubt_blank(page, facts):
    wanted = {name: value or None for name, value in (fact.split("=") for fact in facts.split(";"))}
    assert values(read(laid_out(page)), wanted) == wanted


def test_a_value_cites_its_passage_and_page():
    reading = read(laid_out(US, *["Bolts   1   5.00"] * 20, "Grand total    $100.00"))
    assert (reading.total.passage, reading.total.page) == ("Grand total $100.00", 22)
    assert len(reading.pages) == 22


def test_a_blank_that_needs_a_person_says_why():
    (note,) = read(laid_out("Invoice 12\nDate: 11/03/2026")).notes
    assert "11/03/2026” may be day first or month first" in note


def test_a_watermark_and_doubled_letters_change_nothing():
    pdf = laid_out(US + "Total   $45.00")
    pdf.text(30.3, 66, "Total")
    with pdf.rotation(30, 40, 70):
        pdf.text(40, 70, "OVERDUE 99")
    assert values(read(pdf), ["number", "total"]) == {"number": "1042", "total": "45.00"}
