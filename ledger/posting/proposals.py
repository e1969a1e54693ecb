"""A claim that an assistant proposes. It is one more suggestion in the queue, and the matcher never reads it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from ledger.bulk import Row
from ledger.errors import Refused
from ledger.models import Deposit
from ledger.posting.intake import printable
from ledger.posting.unit import posting

# On a stored suggestion: the sentence that says who proposed it, and why.
PROPOSAL = "proposal"


def propose(deposit_id: int, invoice_ids: Sequence[int], reason: str, *, actor: str) -> Deposit:
    """Suggest that a queued deposit pays these invoices. It replaces any earlier proposal for that deposit."""
    with posting(actor) as books:
        if not Deposit.objects.filter(id=deposit_id, suspense__gt=0).exists():
            raise Refused(_("That deposit is not in the claim queue."))
        deposit, invoices = books.deposit(deposit_id), books.invoices(invoice_ids)
        if len({invoice.customer_id for invoice in invoices}) != 1:
            raise Refused(_("Propose the invoices of one customer."))
        if settled := next((invoice for invoice in invoices if not invoice.outstanding), None):
            raise Refused(_("Nothing is outstanding on %(number)s.") % {"number": settled.number})
        words = {"actor": actor, "reason": " ".join(printable(reason).split())}
        sentence = _("Proposed by %(actor)s, and not checked: “%(reason)s”") % words
        deposit.suggestions = _joined(_matchers_own(deposit.suggestions), [i.id for i in invoices], sentence)
        books.record("deposit.claim_proposed", deposit.pk, invoices=[i.number for i in invoices], note=words["reason"])
    return deposit


def keeping_proposal(fresh: list[Row], earlier: Sequence[Row]) -> list[Row]:
    """The matcher's new suggestions, with the proposal that stood among the earlier ones."""
    proposed = next((row for row in earlier if PROPOSAL in row), None)
    return _joined(fresh, proposed["invoices"], proposed[PROPOSAL]) if proposed else fresh


def _joined(suggestions: Sequence[Row], invoice_ids: list[int], sentence: str) -> list[Row]:
    same = next((row for row in suggestions if set(row["invoices"]) == set(invoice_ids)), None)
    reasons = [*(same["reasons"] if same else ()), sentence]
    proposed = {"invoices": same["invoices"] if same else invoice_ids, "reasons": reasons, PROPOSAL: sentence}
    others = [row for row in suggestions if row is not same]
    # High enough to show on the queue's card, but never ahead of what the evidence favours.
    place = 0 if suggestions and same is suggestions[0] else 1
    return [*others[:place], proposed, *others[place:]]


def _matchers_own(suggestions: Sequence[Row]) -> list[Row]:
    return [
        {"invoices": row["invoices"], "reasons": row["reasons"][:-1]} if PROPOSAL in row else row
        for row in suggestions
        if row["reasons"] != [row.get(PROPOSAL)]
    ]
