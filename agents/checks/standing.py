"""A draft tells the truth about how an invoice stands: overdue, not yet due, settled, or with nothing paid."""

from collections.abc import Iterator

from agents.checks.allowance import ALLOWANCES
from agents.checks.draft import Draft
from agents.checks.finding import Finding
from agents.checks.phrases import phrases

_OVERDUE = phrases("overdue | past[- ]due | in arrears")
_SETTLED = phrases(
    r"""
    (?:is|are|has been|have been) (?:now )?(?:(?:paid|settled) in full|fully (?:paid|settled)|settled)
    nothing (?:more |further )?(?:is |remains )?(?:owed|owing|due|outstanding|to pay) | you owe (?:us )?nothing
    """
)
_NOT_YET_DUE = phrases(
    r"""
    (?:not|n't) (?:yet due|due yet) | due (?:soon|shortly) | (?:will (?:\w+ )?(?:fall|become|come)|coming|falling) due
    """
)
_NOTHING_PAID = phrases(
    r"""
    (?:nothing|no payments?|none of it) (?:at all )?(?:has|have|was) (?:been )?(?:paid|received|made)
    (?:paid|received) nothing(?! (?:back|from|in)\b)
    (?:not|n't) paid (?:us )?(?:anything|a (?:single )?(?:cent|penny|dime))
    (?:entirely|wholly|completely|fully) (?:unpaid|outstanding) | (?:unpaid|outstanding) in (?:full|its entirety)
    """
)
_OF_THE_REST = phrases(r"since | more | further | balance | rest | remain(?:der|ing) | other | second | final")
_NOT_ASSERTED = phrases(
    r"""
    if | once | when | until | before | after | unless | whether | so that | as soon as | ensure | make sure | see
    not | n't | never | becom\w+ | avoid | confirm | ask | believe | think | say | said | important | expect
    """
)


def check_standing(draft: Draft) -> Iterator[Finding]:
    for match in _OVERDUE.finditer(draft.unexplained):
        early = all(invoice.due >= draft.facts.today for invoice in draft.invoices_at(match.span()))
        if early and not _NOT_ASSERTED.search(draft.before(match.span())):
            yield draft.finding("wrong_standing", match.span(), "is untrue: the due date has not passed.")
    for match in _NOT_YET_DUE.finditer(draft.unexplained):
        late = all(invoice.due < draft.facts.today for invoice in draft.invoices_at(match.span()))
        if late and not _NOT_ASSERTED.search(draft.before(match.span())):
            yield draft.finding("wrong_standing", match.span(), "is untrue: the due date has passed.")
    for match in _NOTHING_PAID.finditer(draft.unexplained):
        of_the_rest = _OF_THE_REST.search(f"{draft.before(match.span())} {draft.after(match.span())}")
        if not of_the_rest and all(invoice.paid for invoice in draft.invoices_at(match.span())):
            yield draft.finding("wrong_standing", match.span(), "is untrue: part has been paid.")
    for match in _SETTLED.finditer(draft.unexplained):
        owing = all(invoice.outstanding > 0 for invoice in draft.invoices_at(match.span()))
        if owing and not _NOT_ASSERTED.search(draft.before(match.span())):
            # A reminder may say this of a part, such as the deposit; a thank-you that says it gives up the rest.
            blocks = not ALLOWANCES[draft.facts.kind].asks_for_payment
            yield draft.finding("wrong_standing", match.span(), "is said while a balance is owed.", blocks=blocks)
