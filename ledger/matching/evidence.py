"""Everything that one deposit says about itself, read once."""

import re
from dataclasses import replace
from functools import cached_property
from operator import attrgetter

from ledger.matching import references, typos
from ledger.matching.amounts import Amount
from ledger.matching.descriptions import describe
from ledger.matching.directory import Likeness
from ledger.matching.index import Index
from ledger.matching.payers import identities_in, recognise
from ledger.matching.records import IndexedInvoice, Payment
from ledger.matching.references import Clarity, Mention

# Beyond this many open invoices, a customer's are not searched for sums or fees.
MOST_SEARCHED = 300
age = attrgetter("due", "issued", "id")
_CLARITY = attrgetter("clarity")
_PART_PAYMENT = re.compile(r"\b(?:ON ACC(?:OUN)?T|PART|PARTIAL|INSTALL?MENT|ADVANCE|PREPAY|ANZAHLUNG|ACOMPTE)\b|%")
_MONEY_BACK = re.compile(r"\b(?:REFUND|RETURN|REVERS|REBATE|REIMBURS|ERSTATT|RUE?CKZAHL|REMBOURS|TUIKUAN|TUIHUI)")


class Evidence:
    def __init__(self, payment: Payment, index: Index) -> None:
        self.payment, self.index = payment, index
        self.description = describe(payment)
        self.amount = Amount.of(payment)
        self.identities = identities_in(payment, self.description)
        self.payers = recognise(payment, self.description, self.identities, index)
        self.payer_is_named = Likeness.NAMED in self.payers.values()
        self._tokens, self.mentions = references.read(self.description.remittance, index, self.payers)
        self._in_remittance = self.mentions
        if self.description.aside and not self.clear_mentions():
            self.mentions = self.mentions + self._mentions_aside()
        # The clearest mention of each invoice, by its id.
        self._mentioned: dict[int, Clarity] = {}
        self.named: dict[int, Clarity] = {}
        for mention in sorted(self.mentions, key=_CLARITY):
            for each in mention.invoices:
                self._mentioned[each.id] = mention.clarity
                if mention.clarity > Clarity.FAINT:
                    self.named[each.id] = mention.clarity

    def _mentions_aside(self) -> list[Mention]:
        _, mentions = references.read(self.description.aside, self.index, self.payers)
        sure = Clarity.DISTINCTIVE
        clear = (mention for mention in mentions if mention.clarity >= Clarity.PLAIN)
        return [mention if mention.clarity is sure else replace(mention, clarity=Clarity.FAINT) for mention in clear]

    def clear_mentions(self, at_least: Clarity = Clarity.SHORTENED) -> list[Mention]:
        return [mention for mention in self.mentions if mention.clarity >= at_least]

    def likeness(self, customer_id: int) -> Likeness:
        return self.payers.get(customer_id, Likeness.NONE)

    def payers_at(self, at_least: Likeness) -> list[int]:
        return [customer_id for customer_id, likeness in self.payers.items() if likeness >= at_least]

    def open_invoices(self, customer_id: int) -> list[IndexedInvoice]:
        """The customer's open invoices in the deposit's currency, oldest first. Of very many, those that it equals."""
        index, ids = self.index, self.index.open_by_customer[customer_id]
        if len(ids) > MOST_SEARCHED:
            invoices = index.owned(index.open_by_balance[self.amount.untagged], customer_id)
        else:
            invoices = [index.invoices[id] for id in ids]
        return sorted([each for each in invoices if each.currency == self.payment.currency], key=age)[:MOST_SEARCHED]

    def hints_at(self, invoice: IndexedInvoice) -> bool:
        """Whether the text has this invoice's number, however faintly, or is one typo from it."""
        if invoice.id in self._mentioned:
            return True
        return bool(self._written_numbers) and typos.one_typo_from(invoice, self._written_numbers)

    def names_unknown_invoice(self) -> bool:
        return typos.names_unknown_invoice(self._tokens, self._in_remittance, self.index.numbers)

    def may_name_newer(self, invoice: IndexedInvoice) -> bool:
        """Whether the text has, in place of this invoice's number, one that a later invoice could bear."""
        if invoice.id in self._mentioned:
            return False
        lengths = self.index.numbers.serial_lengths
        return self.hints_at(invoice) or any(lengths[len(digits)] for digits in self._written_numbers)

    def names_successor(self, invoice: IndexedInvoice) -> bool:
        return typos.has_successor(invoice, self._written_numbers)

    def says_money_back(self) -> bool:
        return bool(_MONEY_BACK.search(self.description.remittance))

    def says_part_payment(self) -> bool:
        return bool(_PART_PAYMENT.search(self.description.remittance))

    @cached_property
    def _written_numbers(self) -> list[str]:
        return typos.written_numbers(self._tokens)
