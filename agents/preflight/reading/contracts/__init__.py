"""A contract's terms, from its sentences in English."""

from agents.preflight.reading.contracts.clauses import choose, sentences_of
from agents.preflight.reading.contracts.disputes import governing_laws, read_arbitration
from agents.preflight.reading.contracts.payment import deposits, grace_days, late_fees, payment_days
from agents.preflight.reading.contracts.preamble import read_amendments, read_parties
from agents.preflight.reading.pdf import Pdf
from agents.preflight.reading.records import ContractReading


def read_contract(pdf: Pdf) -> ContractReading:
    pages = tuple(page.text for page in pdf.pages)
    sentences = sentences_of(pages)
    notes: list[str] = []
    law = choose(governing_laws(sentences), "governing law", notes)
    fee = choose(late_fees(sentences), "late fee", notes)
    grace = grace_days(sentences, fee.sentence) if fee else None
    deposit = choose(deposits(sentences), "deposit", notes)
    days = choose(payment_days(sentences), "payment period", notes)
    is_english = any(" the " in sentence.text.lower() for sentence in sentences)
    arbitration = read_arbitration(sentences, is_whole=is_english and not any(page.is_scan for page in pdf.pages))
    return ContractReading(
        pages=pages,
        notes=tuple(notes),
        parties=read_parties(sentences),
        governing_law=law.found if law else None,
        arbitration=arbitration.agreed,
        names_aaa=arbitration.names_aaa,
        arbitration_seat=arbitration.seat,
        late_fee_percent=fee.sentence.found(fee.value[0], fee.at) if fee else None,
        late_fee_period=fee.sentence.found(fee.value[1], fee.at) if fee and fee.value[1] else None,
        late_fee_grace_days=grace.found if grace else None,
        deposit_percent=deposit.found if deposit else None,
        payment_days=days.found if days else None,
        amendments=read_amendments(pages, sentences),
    )
