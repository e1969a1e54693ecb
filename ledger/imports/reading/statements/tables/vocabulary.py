"""The words that banks use in tables. Within a list the earlier word wins when a table has two of them."""

from ledger.imports.reading.text import keys

ENGLISH_DATES = keys("""
    booking date, date booked, book date, posting date, post date, posted date, date posted, posted, posted on,
    completed date, date completed, finished on, clearing date, cleared date, processed date, process date,
    accounting date, entry date, date, transaction date, trans date, tran date, txn date, date of transaction,
    operation date, payment date, settlement date, effective date, run date, as of date, as of, date time,
    date and time, timestamp, value date, value dt, started date, date started, created on, created, created at, time
""")
FOREIGN_BOOKING_DATES = keys("""
    buchungstag, buchungsdatum, buchung, gebucht am, date de comptabilisation, date comptable, date de comptabilité,
    date opération, date de l'opération, date d'opération, dateop, date compta, fecha contable, fecha operación,
    fecha de operación, f. operación, data contabile, data operazione, data registrazione, data lançamento, data mov,
    data movimento, boekdatum, boekingsdatum, transactiedatum, uitvoeringsdatum, bokföringsdag, bokföringsdatum,
    bokfört, bokført, bokført dato, bokføringsdato, bogført, bogføringsdato, kirjauspäivä, data księgowania,
    data operacji, data transakcji, datum zaúčtování, datum provedení, könyvelés dátuma, işlem tarihi, дата операции,
    дата проводки
""")
FOREIGN_OTHER_DATES = keys("""
    datum, fecha, data, dato, tarih, дата, päivämäärä, pvm, kuupäev, datums, dagsetning, ημερομηνία, tanggal,
    ngày giao dịch, תאריך, transaktionsdatum, transaktionsdag, belegdatum, valutadatum, wertstellung, valuta, wert,
    date de valeur, date valeur, fecha valor, f. valor, data valuta, data valor, rentedatum, arvopäivä, maksupäivä
""")
ASIAN_DATES = keys("""
    帳務日期, 帳務日, 入帳日期, 入帳日, 記帳日, 记账日期, 入账日期, 交易日期, 交易日, 日期, 交易時間, 交易时间, 取引日,
    お取引日, 日付, 年月日, 거래일자, 거래일시, 거래일
""")
DATES = (*FOREIGN_BOOKING_DATES, *ENGLISH_DATES, *FOREIGN_OTHER_DATES, *ASIAN_DATES)

ENGLISH_MONEY = {
    "amount": keys("""
        billing amount, amount, transaction amount, txn amount, tran amount, amt, booked amount, amount total, gross,
        signed amount, net amount, value, sum, net, total amount, debit/credit, credit/debit, in/out
    """),
    "credit": keys("""
        credit, credits, credit amount, amount credit, credit amt, cr amount, deposit, deposits, deposit amount,
        deposit amt, money in, paid in, funds in, amount in, cash in, inflow, in, incoming, income, received, receipts,
        amount received, deposits/credits, deposits and credits, deposit/credit, deposit cr, credited, additions, cr
    """),
    "debit": keys("""
        debit, debits, debit amount, amount debit, debit amt, dr amount, withdrawal, withdrawals, withdrawal amount,
        withdrawal amt, money out, paid out, funds out, amount out, cash out, outflow, out, outgoing, expense,
        expenses, spent, payments, payment, withdrawals/debits, withdrawals and debits, withdrawal/debit,
        withdrawal dr, debited, subtractions, dr
    """),
}
FOREIGN_MONEY = {
    "amount": keys("""
        betrag, umsatz, buchungsbetrag, brutto, montant, montant de l'opération, montant opération, importe, monto,
        bruto, lordo, zaúčtovaná částka, tranzakció összege, cantidad, importo, valor, montante, bedrag,
        transactiebedrag, belopp, beløb, beløp, määrä, summa, kwota, kwota operacji, kwota transakcji, částka, objem,
        suma, összeg, tutar, işlem tutarı, сумма, сумма платежа, сумма операции, сума, upphæð, znesek, iznos, ποσό,
        jumlah, số tiền, סכום, 金額, 金额, 交易金額, 交易金额, 거래금액
    """),
    "credit": keys("""
        gutschrift, gutschriften, gutschriftsbetrag, haben, eingang, einnahmen, einzahlung, montant crédit, abono,
        abonos, haber, ingreso, ingresos, depósito, depósitos, crédito, créditos, entrada, entradas, entrate,
        accrediti, accredito, avere, bij, tegoed, insättning, insättningar, inn, inn på konto, innskudd, indsat,
        indbetaling, uznania, wpływy, příjem, jóváírás, alacak, приход, кредит, поступление, זכות, 存入金額, 存入,
        收入, 收入金額, 存款金額, 存款, 轉入金額, 貸方金額, 存入金额, 收入金额, 贷方发生额, 贷方金额, 入金, 入金額,
        入金金額, お預り金額, お預入れ, お預入金額, 預かり金額, 입금, 입금액, 입금금액
    """),
    "debit": keys("""
        lastschrift, belastung, belastungen, belastungsbetrag, soll, ausgang, ausgaben, auszahlung, montant débit,
        cargo, cargos, debe, gasto, gastos, retiro, retiros, débito, débitos, saída, saídas, uscite, addebiti,
        addebito, dare, af, debet, uttag, ut, ut fra konto, ut av konto, uttak, hævet, udbetaling, obciążenia, výdaj,
        terhelés, borç, расход, дебет, списание, חובה, 支出金額, 支出, 提出, 提出金額, 提款金額, 提款, 轉出金額,
        借方金額, 支出金额, 借方发生额, 借方金额, 出金, 出金額, 出金金額, お引出し, お引出金額, お支払金額, 支払い金額,
        출금, 출금액, 출금금액
    """),
}

HEADINGS = {
    "date": DATES,
    **{role: (*ENGLISH_MONEY[role], *FOREIGN_MONEY[role]) for role in ENGLISH_MONEY},
    "balance": keys("""
        balance, running balance, running bal, closing balance, account balance, ledger balance, current balance,
        available balance, balance after transaction, saldo, kontostand, saldo nach buchung, solde, saldo na trn,
        saldo na mutatie, saldo po operacji, saldo po transakcji, saldo contable, bokfört saldo, zůstatek, egyenleg,
        bakiye, остаток, 即時餘額, 餘額, 結餘, 帳戶餘額, 余额, 账户余额, 残高, 差引残高, 잔액
    """),
    "currency": keys("""
        payment currency, account currency, billing currency, валюта платежа, currency, currency code, ccy, curr,
        währung, waehrung, whg, devise, monn, monnaie, moneda, divisa, moeda, munt, muntsoort, valuta, valuutta,
        waluta, měna, pénznem, devizanem, валюта, валюта операции, 幣別, 幣種, 币种, 币别, 通貨
    """),
    "payer": keys("""
        payer, payer name, sender, sender name, remitter, remitter name, ordering party, originator, debtor,
        debtor name, received from, counterparty name, partner name, name, counterparty, payee, payee name,
        auftraggeber/empfänger, auftraggeber/begünstigter, begünstigter/auftraggeber,
        beguenstigter/zahlungspflichtiger, begünstigter/zahlungspflichtiger, name zahlungsbeteiligter,
        zahlungspflichtige*r, zahlungspflichtiger, empfänger/auftraggeber, empfänger/zahlungspflichtiger,
        auftraggeber/zahlungsempfänger, auftraggeber, zahlungsempfänger, empfänger, naam tegenpartij,
        naam tegenrekening, naam/omschrijving, naam, tegenpartij, contrepartie, nom de la contrepartie, ordenante,
        avsändare, afsender, avsender, maksaja, saaja/maksaja, nadawca/odbiorca, dane kontrahenta, kontrahent,
        název protiúčtu, partner neve, контрагент, 匯款人, 匯款人名稱, 對方戶名, 对方户名, nombre, nom, nome, from
    """),
    "payer_account": keys("""
        payer account, counterparty account, counterparty iban, partner iban, iban zahlungsbeteiligter,
        kontonummer/iban, tegenrekening, tegenrekening iban/bban, compte contrepartie, protiúčet, 對方帳號, 对方账号,
        rekeningnummer tegenpartij, číslo protiúčtu, counterparty
    """),
    "account": keys("""
        source account, auftragskonto, iban auftragskonto, account, account number, account no, account name, rekening,
        iban/bban, numéro de compte, produit, 帳號, 账号
    """),
    "id": keys("""
        id, transaction id, transferwise id, wise id, unique id, tran id, txn id, fitid, n° de transaction,
        transaktions-nr, transaktions-id, id pohybu, identificador, arkistointitunnus, volgnr, 交易序號
    """),
    "status": keys("status, state, transaction status, statut, estado, stato, état, статус, 狀態, 状态, info"),
    # The share of a batch, on a row of its own below the row with the total.
    "share": keys("einzelbetrag, sous-montant, individual amount"),
    "fee": keys("fee, fees, gebühr, comisión, commission, tariffa, tarifa"),
}

REFERENCES = frozenset(
    keys("""
    description, desc, transaction description, bank description, original description, details, transaction details,
    narrative, narration, particulars, memo, reference, ref, payment reference, customer reference, your reference,
    reference number, reference no, transaction reference, transaction ref, remittance information, remittance,
    remarks, transaction remarks, message, note, notes, text, purpose, subject, comment, comments, merchant,
    transaction, additional information, invoice number, invoice id, end to end id, code, verwendungszweck,
    vorgang/verwendungszweck, vwz, buchungstext, avisierungstext, beschreibung, umsatztext, vorgang, mitteilung,
    mitteilungen, zahlungsgrund, zahlungszweck, zahlungsreferenz, kundenreferenz, kundenreferenz end-to-end, referenz,
    buchungsdetails, libellé, libellé opération, libellé simplifié, label, intitulé, communication, communications,
    motif, référence, informations complémentaires, concepto, descripción, detalle, referencia, movimiento,
    observaciones, descrizione, causale, descrição, histórico, lançamento, omschrijving, mededeling, mededelingen,
    betalingskenmerk, beskrivning, referens, meddelande, rubrik, transaktion, tekst, beskrivelse, forklaring, melding,
    viesti, viite, viitenumero, selitys, tytuł, tytułem, opis, opis operacji, opis transakcji, popis,
    zpráva pro příjemce, poznámka, variabilní symbol, vs, közlemény, açıklama, описание, назначение платежа, 摘要,
    備註, 附註, 附言, 說明, 交易說明, 存款人代號, 註記, 备注, 用途, 内容, お取引内容, 적요, reason, posting text,
    client reference, zpráva, részletek, toelichting, id de factura, rechnungsnummer, numéro de facture
    """)
)
# Unknown headings that contain one of these hold text, a date, or a figure in some other currency.
TEXT_STEMS = keys("""
    descri, narrat, remark, remitt, detail, memo, purpose, message, communication, libell, omschrijving, mededeling,
    zweck, mitteilung, concept
""")
DATE_STEMS = keys("date, datum, fecha, dato, data, дата, 日期")
FOREIGN_AMOUNT_STEMS = keys("orig, foreign, local, instructed, fremd, ursprung")
DIRECTION_HEADINGS = frozenset(
    keys("""
    direction, debit/credit, credit/debit, dr/cr, cr/dr, d/c, c/d, debit or credit, credit or debit, sign, in/out,
    credit debit indicator, debit credit indicator, soll/haben, s/h, af bij, sens, 借貸, 收支, 收/支, 借贷标志
    """)
)

MONEY_IN = frozenset(
    keys("""
    credit, cr, c, crdt, deposit, dep, in, incoming, inflow, income, received, money in, h, haben, gutschrift, eingang,
    bij, abono, ingreso, haber, crédito, entrada, entrata, avere, kredit, k, 收入, 收, 存入, 貸, 贷, 入金, 입금
    """)
)
MONEY_OUT = frozenset(
    keys("""
    debit, dr, d, db, dbit, withdrawal, out, outgoing, outflow, expense, sent, money out, s, soll, belastung, ausgang,
    lastschrift, af, debet, cargo, gasto, debe, débito, saída, uscita, dare, 支出, 支, 提出, 借, 出金, 출금, expenses
    """)
)
# Kinds of line that take money out, though they do not name a direction.
SPENDING_STEMS = keys("debit, withdraw, purchase, fee, charge, atm, cardpayment, transferout, outgoing, lastschrift")

BOOKED = frozenset(
    keys("""
    completed, complete, posted, booked, book, sent, cleared, settled, success, successful, succeeded, processed,
    executed, done, ok, paid, received, reconciled, unreconciled, approved, confirmed, issued, gebucht, umsatz gebucht,
    abgeschlossen, ausgeführt, terminé, comptabilisé, exécuté, effectué, completado, completada, realizado,
    contabilizzato, completato, eseguito, concluído, voltooid, utförd, bokförd, bokført, udført, zakończono, 成功,
    交易成功, 已入帳, 完成
    """)
)
NOT_BOOKED = frozenset(
    keys("""
    pending, pdng, processing, in progress, scheduled, authorised, authorized, authorisation, authorization, hold,
    on hold, held, reserved, uncleared, unposted, not posted, failed, declined, denied, rejected, cancelled, canceled,
    void, voided, reverted, reversed, refunded, returned, blocked, expired, vorgemerkt, umsatz vorgemerkt, offen,
    ausstehend, storniert, abgelehnt, reserviert, en attente, en cours, annulé, refusé, pendiente, cancelado,
    rechazado, in sospeso, non contabilizzato, pendente, in behandeling, reserverat, reservert, venter, 處理中, 失敗
    """)
)

PENDING_SECTIONS = keys("pending transactions, vorgemerkte umsätze")

# A row that states a balance or a sum. The first list is safe to believe even on a row with a date and an amount.
BALANCE_LABELS = keys("""
    opening balance, beginning balance, starting balance, closing balance, ending balance, previous balance,
    balance brought forward, balance carried forward, balance forward, brought forward, carried forward, anfangssaldo,
    endsaldo, schlusssaldo, alter kontostand, neuer kontostand, saldo anterior, saldo inicial, saldo final,
    saldo iniziale, saldo finale, solde initial, solde final, ancien solde, nouveau solde, beginsaldo, eindsaldo,
    saldo do dia, saldo dia, turnover, 期初餘額, 期末餘額, 承前, 上期結餘
""")
SUMMARY_STEMS = (
    *BALANCE_LABELS,
    *keys("""
    total, subtotal, grand total, sum, balance, available, saldo, kontostand, gesamt, umsatztotal, solde, totaal,
    razem, итого, 合計, 總計, 小計, 合计, 总计
    """),
)
