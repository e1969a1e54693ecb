"""One story in each bank's layout: 1,250.50 for INV-417 arrives on 16 March 2026, and 80.00 leaves a day later.

The rows are invented. Each entry gives the account's currency and whether the file names it.
"""

NAMED, UNNAMED = True, False

LAYOUTS = {
    "chase": ("USD", UNNAMED, """\
Details,Posting Date,Description,Amount,Type,Balance,Check or Slip #
DEBIT,03/17/2026,"CITY POWER",-80.00,ACH_DEBIT,2170.50,,
CREDIT,03/16/2026,"FEDWIRE CREDIT B/O: ACME INC OBI=INV-417",1250.50,WIRE_INCOMING,2250.50,,
"""),
    "bank of america": ("USD", UNNAMED, """\
Description,,Summary Amt.
Beginning balance as of 03/15/2026,,"1,000.00"
Total credits,,"1,250.50"
Total debits,,"-80.00"
Ending balance as of 03/17/2026,,"2,170.50"

Date,Description,Amount,Running Bal.
03/15/2026,Beginning balance as of 03/15/2026,,"1,000.00"
03/16/2026,"WIRE TYPE:INTL IN ORIG:ACME INC PMT DET:INV-417","1,250.50","2,250.50"
03/17/2026,"CITY POWER","-80.00","2,170.50"
"""),
    "wells fargo without a header": ("USD", UNNAMED, """\
"03/17/2026","-80.00","*","1042","CHECK"
"03/16/2026","1250.50","*","","WT ACME INC INV-417"
"""),
    "wells fargo": ("USD", UNNAMED, """\
DATE,DESCRIPTION,AMOUNT,CHECK #,STATUS
03/18/2026,ZELLE FROM ACME,99.00,,Pending
03/17/2026,CHECK,-80.00,1042,Posted
03/16/2026,WT ACME INC INV-417,1250.50,,Posted
"""),
    "mercury": ("USD", UNNAMED, """\
Date (UTC),Description,Amount,Status,Source Account,Bank Description,Reference,Note,Last Four Digits,Original Currency
03-16-2026,Acme Inc,1250.50,Sent,Checking 1,ACME WIRE,INV-417,,,EUR
03-17-2026,City Power,-80.00,Sent,Checking 1,,,,,
03-17-2026,Acme Inc,500.00,Failed,Checking 1,,,,,
"""),
    "capital one": ("USD", UNNAMED, """\
Account Number,Transaction Description,Transaction Date,Transaction Type,Transaction Amount,Balance
0101,City Power,03/17/26,Debit,80,2170.5
0101,Acme INV-417,03/16/26,Credit,1250.5,2250.5
"""),
    "a card that prints charges as positive": ("USD", UNNAMED, """\
Trans. Date,Post Date,Description,Amount,Category
03/15/2026,03/16/2026,REFUND INV-417,-1250.50,Payments and Credits
03/15/2026,03/17/2026,CITY POWER,80.00,Services
"""),
    "wise": ("GBP", NAMED, """\
"TransferWise ID",Date,Amount,Currency,Description,"Payment Reference","Running Balance","Exchange From","Payer Name"
CARD-2,17-03-2026,-80.00,GBP,Card transaction,,2170.50,,
TRANSFER-1,16-03-2026,1250.50,GBP,Received money from Acme,INV-417,2250.50,,Acme
"""),
    "wise transfer history": ("EUR", NAMED, """\
ID,Status,Direction,Finished on,Source name,Source amount (after fees),Source currency,Target name,\
Target amount (after fees),Target currency,Reference
T-3,COMPLETED,NEUTRAL,2026-03-18 09:00:00,Us,10,EUR,Us,11,USD,
T-2,COMPLETED,OUT,2026-03-17 09:00:00,Us,80.0,EUR,City Power,70.0,GBP,
T-1,COMPLETED,IN,2026-03-16 09:00:00,Acme,1400.0,USD,Us,1250.5,EUR,INV-417
"""),
    "revolut business": ("EUR", NAMED, """\
Date started (UTC),Date completed (UTC),ID,Type,State,Description,Reference,Payer,Orig currency,Orig amount,\
Payment currency,Amount,Total amount,Fee,Fee currency,Balance,Account
2026-03-18,,c,TRANSFER,PENDING,To Bolt,,,EUR,5.00,EUR,-5.00,-5.00,0.00,EUR,,Main
2026-03-14,2026-03-17,b,CARD_PAYMENT,COMPLETED,City Power,,,GBP,70.00,EUR,-80.00,-80.00,0.00,EUR,2170.50,Main
2026-03-16,2026-03-16,a,TOPUP,COMPLETED,From Acme,INV-417,,USD,1400.00,EUR,1250.50,1250.50,0.00,EUR,2250.50,Main
"""),
    "paypal": ("USD", NAMED, """\
Date,Time,TimeZone,Name,Type,Status,Currency,Gross,Fee,Net,Transaction ID,Invoice Number,Balance,Balance Impact
03/16/2026,10:00:00,PST,Acme,Payment,Completed,USD,"1,250.50",-30.00,"1,220.50",1A,INV-417,"1,220.50",Credit
03/17/2026,10:00:00,PST,City Power,Payment,Completed,USD,-80.00,0.00,-80.00,2B,,"1,140.50",Debit
"""),
    "a column for each currency": ("CAD", NAMED, """\
Account Type,Account Number,Transaction Date,Cheque Number,Description 1,Description 2,CAD$,USD$
Chequing,01-55,3/16/2026,,DEPOSIT,ACME INV-417,1250.50,,
Chequing,01-55,3/17/2026,,BILL,CITY POWER,-80.00,,
"""),
    "british with pound signs": ("GBP", NAMED, """\
"Account Name:","Business ****0101"
"Account Balance:","£2170.50"

"Date","Transaction type","Description","Paid out","Paid in","Balance"
"16 Mar 2026","Bank credit","ACME INV-417","","£1250.50","£2250.50"
"17 Mar 2026","Direct debit","CITY POWER","£80.00","","£2170.50"
"""),
    "indian": ("INR", UNNAMED, """\
Date,Narration,Chq./Ref.No.,Value Dt,Withdrawal Amt.,Deposit Amt.,Closing Balance
********,********,********,********,********,********,********
16/03/26,NEFT ACME INV-417,001,16/03/26,0.00,"1,250.50","1,02,250.50"
17/03/26,CITY POWER,002,17/03/26,80.00,0.00,"1,02,170.50"
"""),
    "australian without a header": ("AUD", UNNAMED, """\
17/03/2026,"-80.00","City Power","+2170.50"
16/03/2026,"+1250.50","Acme INV-417","+2250.50"
"""),
    "canadian without a header": ("CAD", UNNAMED, """\
03/16/2026,ACME INV-417,,1250.50,2250.50
03/17/2026,CITY POWER,80.00,,2170.50
"""),
    "dkb": ("EUR", NAMED, """\
"Girokonto";"DE02120300000000202051"
"Kontostand vom 18.03.2026:";"2.170,50 €"
""
"Buchungsdatum";"Wertstellung";"Status";"Zahlungspflichtige*r";"Zahlungsempfänger*in";"Verwendungszweck";"Betrag (€)"
"18.03.26";"";"Vorgemerkt";"Wir";"Laden";"Einkauf";"-5"
"17.03.26";"17.03.26";"Gebucht";"Wir";"Stadtwerke";"Strom";"-80"
"16.03.26";"16.03.26";"Gebucht";"Acme";"Wir";"INV-417";"1.250,5"
"""),
    "ing germany": ("EUR", NAMED, """\
Umsatzanzeige;Datei erstellt am: 18.03.2026 10:00
IBAN;DE02 1203 0000 0000 2020 51
Saldo;2.170,50;EUR

Buchung;Valuta;Auftraggeber/Empfänger;Buchungstext;Verwendungszweck;Saldo;Währung;Betrag;Währung
17.03.2026;17.03.2026;Stadtwerke;Lastschrift;Strom;2.170,50;EUR;-80,00;EUR
16.03.2026;16.03.2026;Acme;Gutschrift;INV-417;2.250,50;EUR;1.250,50;EUR
"""),
    "volksbank with S and H": ("EUR", NAMED, """\
Buchungstag;Valuta;Empfänger/Zahlungspflichtiger;Vorgang/Verwendungszweck;Kundenreferenz;Währung;Umsatz;" "
17.03.2026;17.03.2026;Stadtwerke;"Lastschrift
Strom";;EUR;80,00;S
16.03.2026;16.03.2026;Acme;"Gutschrift
INV-417";;EUR;1.250,50;H

15.03.2026;;;;Anfangssaldo;EUR;1.000,00;H
17.03.2026;;;;Endsaldo;EUR;2.170,50;H
"""),
    "deutsche bank": ("EUR", NAMED, """\
Umsätze Geschäftskonto;;;Kundennummer: 100 555
Letzter Kontostand;;;;1.000,00;EUR
Buchungstag;Wert;Umsatzart;Begünstigter / Auftraggeber;Verwendungszweck;Betrag;Soll;Haben;Währung
16.03.2026;16.03.2026;Gutschrift;Acme;INV-417;;;1.250,50;EUR
17.03.2026;17.03.2026;Lastschrift;Stadtwerke;Strom;;-80,00;;EUR
Kontostand;17.03.2026;;;2.170,50;EUR
"""),
    "comdirect": ("EUR", NAMED, """\
;
"Umsätze Girokonto";"Zeitraum: 30 Tage";
"Neuer Kontostand";"2.170,50 EUR";

"Buchungstag";"Wertstellung (Valuta)";"Vorgang";"Buchungstext";"Umsatz in EUR";
"offen";"--";"Kartenverfügung";"Laden";"-5,00";
"17.03.2026";"17.03.2026";"Lastschrift";"Stadtwerke";"-80,00";
"16.03.2026";"16.03.2026";"Übertrag";"Auftraggeber: Acme Buchungstext: INV-417";"1.250,50";

"Alter Kontostand";"1.000,00 EUR";
"""),
    "n26": ("EUR", NAMED, """\
Date,Payee,Account number,Transaction type,Payment reference,Amount (EUR),Amount (Foreign Currency),\
Type Foreign Currency
2026-03-16,Acme,DE02,Income,INV-417,1250.5,,
2026-03-17,City Power,,MasterCard Payment,,-80.0,-70.0,GBP
"""),
    "dutch with af and bij": ("EUR", NAMED, """\
"Datum","Naam / Omschrijving","Rekening","Tegenrekening","Code","Af Bij","Bedrag (EUR)","Mutatiesoort","Mededelingen"
"20260317","Stadsnet","NL01","NL03","IC","Af","80,00","Incasso","Stroom"
"20260316","Acme","NL01","NL02","OV","Bij","1250,50","Overschrijving","INV-417"
"""),
    "dutch without a header": ("EUR", NAMED, """\
555010101\tEUR\t20260316\t1000,00\t2250,50\t20260316\t1250,50\tAcme INV-417
555010101\tEUR\t20260317\t2250,50\t2170,50\t20260317\t-80,00\tStadsnet
"""),
    "french": ("EUR", NAMED, """\
Date;Libellé;Débit euros;Crédit euros;
17/03/2026;"PRELEVEMENT EDF";80,00;;
16/03/2026;"VIREMENT ACME INV-417";;1\u00a0250,50;
"""),
    "spanish": ("EUR", NAMED, """\
FECHA OPERACIÓN;FECHA VALOR;CONCEPTO;IMPORTE EUR;SALDO
17/03/2026;17/03/2026;RECIBO LUZ;-80,00;2.170,50
16/03/2026;16/03/2026;TRANSFERENCIA ACME INV-417;1.250,50;2.250,50
"""),
    "swedish": ("SEK", NAMED, """\
Bokföringsdag;Belopp;Avsändare;Mottagare;Namn;Rubrik;Saldo;Valuta
Reserverat;-5,00;;;;Kortköp;;SEK
2026/03/17;−80,00;;;;El;2170,50;SEK
2026/03/16;1 250,50;Acme;;;INV-417;2250,50;SEK
"""),
    "polish": ("PLN", NAMED, """\
#Data operacji;#Opis operacji;#Rachunek;#Kategoria;#Kwota;
2026-03-17;"Prąd";"Firma";"Opłaty";-80,00 PLN;;
2026-03-16;"Acme INV-417";"Firma";"Wpływy";1 250,50 PLN;;
"""),
    "a language we do not know": ("EUR", UNNAMED, """\
Data;Paaiškinimas;Pinigai;Likutis
2026-03-16;Acme INV-417;1250,50;2250,50
2026-03-17;Elektra;-80,00;2170,50
"""),
    "taiwanese with Republic of China years": ("USD", NAMED, """\
帳號：100-20-555010-1
幣別：美元
交易日期,摘要,提款金額,存款金額,餘額,備註
115/03/16,匯入匯款,,"1,250.50","2,250.50",ACME INV-417
115/03/17,手續費,80.00,,"2,170.50",
合計,,80.00,"1,250.50",,
"""),
    "hua nan's web page": ("USD", NAMED, """\
<html><body><table><tr><td>帳號</td><td>100205550101</td></tr></table>
<table><tr><th>交易日期<th>交易時間<th>帳務日期<th>幣別<th>支出金額<th>存入金額<th>即時餘額<th>摘要<th>存款人代號<th>備註
<tr><td>0115/03/15<td>23:10:00<td>0115/03/16<td>USD<td>&nbsp;<td>1,250.50<td>2,250.50<td>匯入<td>ACME<td>INV-417
<tr><td>0115/03/17<td>09:00:00<td>0115/03/17<td>USD<td>80.00<td><td>2,170.50<td>手續費<td><td></table></body></html>
"""),
}  # fmt: skip
