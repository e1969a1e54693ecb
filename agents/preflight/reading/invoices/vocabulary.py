"""What invoices call things. `(a|b|)` is a choice; case, accents, spaces and punctuation do not count."""

from enum import Enum, auto


class Role(Enum):
    TITLE = auto()
    CREDIT_TITLE = auto()
    NUMBER = auto()
    ANY_NUMBER = auto()
    ISSUED = auto()
    ANY_DATE = auto()
    DUE = auto()
    TERMS = auto()
    CUSTOMER = auto()
    PO = auto()
    CURRENCY = auto()
    GROSS = auto()
    ANY_TOTAL = auto()
    NET = auto()
    TAX = auto()
    PAID = auto()
    OUTSTANDING = auto()
    CARRIED = auto()
    ITEMS = auto()
    OTHER = auto()


# These words also end longer labels ("Order date", "Weight total"), so they count only at the start of a cell.
VAGUE = frozenset({Role.ANY_NUMBER, Role.ANY_DATE, Role.ANY_TOTAL, Role.CUSTOMER, Role.ITEMS, Role.TITLE,
                   Role.CREDIT_TITLE, Role.PAID, Role.NET, Role.TAX})  # fmt: skip

_INVOICE = (
    "invoice|tax invoice|commercial invoice|sales invoice|retail invoice|gst invoice|vat invoice|final invoice|"
    "rechnung|handelsrechnung|teilrechnung|schlussrechnung|abschlagsrechnung|facture|facture d'acompte|factuur|"
    "rechnungskorrektur|korrekturrechnung|factura|factura simplificada|fattura|fatura|faktura|faktura vat|lasku|számla"
)
_CREDIT = (
    "credit note|credit memo|credit memorandum|credit invoice|gutschrift|stornorechnung|avoir|facture d'avoir|"
    "note de crédit|creditnota|creditfactuur|nota de crédito|nota di credito|kreditnota|kreditfaktura|dobropis"
)
_NO = "number|no|nr|n|num|#|no #|id|nummer|numero|numer|nro|núm"
_VAT = "vat|tax|taxes|gst|sales tax|mwst|ust|mehrwertsteuer|umsatzsteuer|steuer|btw|tva|iva|moms|dph"
_SUM = (
    "total|total amount|amount|total price|invoice total|gesamt|summe|betrag|gesamtbetrag|gesamtsumme|gesamtpreis|"
    "rechnungsbetrag|rechnungssumme|totaal|totaalbedrag|bedrag|factuurbedrag|totale|totalt|importe|importe total|"
    "montant|montant total|total facture|total général|razem|wartość|suma"
)

LABELS = {
    Role.TITLE: _INVOICE,
    Role.CREDIT_TITLE: _CREDIT,
    Role.NUMBER: f"""
        ({_INVOICE}|{_CREDIT}|inv|bill|rechnungs|gutschrifts|rechn|re|rg|fact|beleg|document) ({_NO})
        (n|no|nr|num|numéro|numer) (de|de la|d'|di|da|) (facture|factura|fattura|fatura|faktury|avoir|documento)
        invoice (ref|reference|serial no|serial number)|référence (de|de la|) facture|číslo faktury|laskun numero
        számla sorszáma|發票號碼|发票号码|發票編號|請求書番号|請求番号""",
    Role.ANY_NUMBER: "number|no|nr|n|#|nummer|numero|numer|folio",
    Role.ISSUED: f"""
        ({_INVOICE}|{_CREDIT}|inv|bill|billing|issue|issued|issuing|document|statement) (date|dt|dated)
        invoice (issue|tax) date|credit date|date of (issue|invoice|issuance)|date issued|(issued|invoiced) on
        (rechnungs|beleg|ausstellungs|gutschrifts|factuur|faktura|rechn|re) (datum|dato)|datum (der|) rechnung
        date (de|de la|d'|de l'|) (facture|facturation|émission|avoir)|(émise|émis|facturé|établie) le|datum factuur
        fecha (de|de la|) (factura|emisión|expedición|facturación)|data (di|de|da|della|) (fattura|fatura)
        data (di|de|) (emissione|emissão|documento)|data wystawienia (faktury|)|datum vystavení|laskun päivämäärä
        發票日期|开票日期|開立日期|請求日|発行日""",
    Role.ANY_DATE: "date|dated|issued|datum|fecha|data|dato|日期",
    Role.DUE: """
        (payment|invoice|net|) due (date|by|on)|(payment|total amount|amount|) due (by|on)|date due|(payment|) due
        (please|) pay (by|before)|payable (by|before|until)|payment deadline|last date (of|for) payment
        fälligkeit|fälligkeitsdatum|fällig (am|bis|zum|)|zahlbar (ohne abzug|netto|) bis (zum|)|zahlungsziel
        (rechnungsbetrag|gesamtbetrag|betrag|überweisen sie|zahlen sie) bis (spätestens|) (zum|)
        netto bis|ohne abzug bis (zum|)|zahlungstermin|zu zahlen bis|(date d'|) échéance (le|)|date échéance
        date limite de (paiement|règlement) (le|)|à (payer|régler) avant le|payable (le|avant le|jusqu'au)
        vervaldatum|vervaldag|uiterste betaaldatum|(te|) betalen voor|(fecha de|fecha|) vencimiento
        fecha límite de pago|(data di|data|) scadenza|(data de|) vencimento|termin (płatności|zapłaty)
        förfallodatum|förfallodag|forfaldsdato|forfallsdato|datum splatnosti|eräpäivä|付款期限|到期日|支払期限""",
    Role.TERMS: """
        (payment|credit|) terms|payment term|terms of payment|zahlungsbedingungen|zahlungskonditionen
        conditions de (paiement|règlement)|betalingstermijn|betaaltermijn|condiciones de pago""",
    Role.CUSTOMER: """
        (bill|billed|invoice|invoiced|sold) to|(customer|client|buyer) (name|)|(billing|bill to) address
        buyer bill to|messrs
        rechnungsempfänger|rechnungsadresse|rechnungsanschrift|kunde|käufer|facturé à|facturer à|acheteur
        adresse de facturation|factuuradres|klant|cliente|facturar a|nabywca|買受人|客戶名稱""",
    Role.PO: f"""
        (your|customer|) (po|po so|purchase order) ({_NO}|ref|reference|)|(your|customer|buyer's) order ({_NO}|)
        (ihre|) (bestellnummer|bestellnr)|ihre bestellung (nr|)|bestellung nr|bon de commande (n|no|)
        votre commande (n|no|)|uw (ordernummer|bestelnummer)|inkoopordernummer|orden de compra|su pedido
        ordine di acquisto|訂單號碼""",
    Role.CURRENCY: """
        (invoice|) currency (code|)|(all|) (amounts|prices) (are|) in|währung|rechnungswährung|(alle|) beträge in
        devise|monnaie|montants exprimés en|valuta|moneda|divisa|moeda|waluta|幣別""",
    Role.GROSS: f"""
        ({_SUM}) (incl|including|inc|inclusive of|inkl|inklusive|inclusief|with|after|con|met) ({_VAT})
        ({_SUM}) (ttc|brutto|gross|iva incluido|iva inclusa|tvac|toutes taxes comprises)
        (grand|invoice|gross) total|(total|) invoice (amount|value)|total (for this|this|) invoice|gross amount
        total amount for this invoice|rechnungsbetrag|rechnungssumme|rechnungsendbetrag|gesamtbetrag|endbetrag|endpreis
        endsumme|bruttobetrag|bruttosumme|gesamtrechnungsbetrag|gutschriftsbetrag|rechnungstotal|factuurbedrag
        factuurtotaal|totaal (factuur|factuurbedrag)|total (de la|) (facture|factura)|total général|importe total
        totale (fattura|documento)|total (da|) fatura|fakturabelopp|total credit|credit total|價稅合計|价税合计|總計""",
    Role.ANY_TOTAL: """
        total (amount|price|value|charges|)|(total|) (current|new) charges
        gesamt|gesamtsumme|summe|totaal|totaalbedrag|totale|totalt|razem|suma
        brutto
        montant total|valor total|importo totale|celkem|yhteensä|i alt|合計|合计""",
    Role.NET: f"""
        ({_SUM}) (excl|excluding|ex|before|without|exkl|ohne|exclusief|zonder|sin|hors) ({_VAT})
        ({_SUM}) (ht|net|netto|net ht|htva)|sub total|net (total|amount)|nettobetrag|nettosumme|netto|zwischensumme
        (total|) taxable (amount|value)|untaxed amount|sous total (ht|)|subtotaal|exclusief btw|base imponible
        (totale|) imponibile|subtotale|小計""",
    Role.TAX: f"(total|totaal|totale|summe|zzgl|montant|) ({_VAT}|igst|hst) (amount|total|betrag|)|steuerbetrag",
    Role.PAID: """
        (less|) (amount|total|already|) (paid|prepaid) (to date|in advance|)|(paid|prepaid) amount|amount received
        (less|) (advance|deposit|down payment|prepayment|advance payment) (paid|received|)|less (payment|payments)
        (less|) (payment|payments) (received|made|applied)|payments credits|payments|payment
        (bereits|) (bezahlt|gezahlt)|(abzgl|abzüglich|erhaltene|) (anzahlung|anzahlungen|vorauszahlung)
        (acompte|acomptes) (versé|versés|reçu|)|(montant|) déjà (payé|réglé)|montant (payé|réglé)|(reeds|al|) betaald
        reeds voldaan|aanbetaling|anticipo|(importe|) pagado|acconto|(già|) pagato|zapłacono|zaliczka|已付金額""",
    Role.OUTSTANDING: """
        (total|net|) (amount|balance) (due|payable|owing|outstanding|to pay|now due)|total (due|payable|to pay)
        (outstanding|remaining|open) (amount|balance)|please pay this amount|due amount|residual|net payable|to pay
        zahlbetrag|zahlungsbetrag|restbetrag|(offener|fälliger|verbleibender|zu zahlender) betrag|(noch|) zu zahlen
        (net|total|reste|montant|somme|solde) à (payer|régler) (ttc|)|(montant|solde|total|reste|restant) dû
        (totaal|nog|) te (betalen|voldoen) (bedrag|) (incl btw|)|openstaand bedrag|(total|importe|) a pagar
        (importe|saldo) pendiente|(totale|netto|importo) (da|a) pagare|(razem|pozostało|kwota|) do zapłaty
        att betala|(celkem|) k úhradě|應付金額|ご請求金額""",
    Role.CARRIED: """
        (previous|prior|opening|past due|overdue) (balance|amount|charges)|balance (brought|carried|) forward
        solde (précédent|antérieur)|saldo (anterior|precedente)|vorig saldo|saldovortrag""",
    Role.ITEMS: """
        description|item|items|product|qty|quantity|unit price|rate|beschreibung|bezeichnung|menge|artikel|anzahl
        désignation|quantité|qté|omschrijving|aantal|descripción|concepto|cantidad|descrizione|quantità|nazwa|ilość""",
    # Longer labels that hide one of the above.
    Role.OTHER: "po box|(tax|vat|gst) (no|number|id|nr)|e way bill (no|number|date)|payment (date|method|reference)",
}

# A label after one of these words is about another document, or about a part of this one.
ELSEWHERE = """
    original|previous|prior|last|next|related|corrected|preceding|referenced|ref|against|for|of|on|to|proforma
    forma|supplier|vendor|discount|skonto|past|sub|line|page|item|way|waybill|tax|vat|zur|zu|der|ursprüngliche|letzte
    vorherige|sur|la|précédente|originele|vorige|op|van|alla|anterior|do|order|shipping
    minimum|deposit|discounted|installment|instalment|abzgl|abzüglich"""
