"""What the words around a sum of money say that it is."""

from enum import StrEnum

from agents.checks.draft import INVOICE, ON_INVOICE
from agents.checks.phrases import either, ending, phrases


class Role(StrEnum):
    OWED = "what is owed"
    PAID = "what was paid"
    TOTAL = "the invoice total"
    DISPUTED = "the disputed amount"
    EXCESS = "the overpayment"
    CHARGE = "an extra charge"


_FILLER = either(
    """
    the | a | an | your | our | this | that | us | of | is | was | are | now | still | currently | stands at | at
    comes? to | amounts? | sum | full | entire | whole | only | just | about | for | in | be | remains | shows?
    """
)
_LEAD = rf"(?::? (?:{_FILLER}|{ON_INVOICE}|{INVOICE})){{0,6}}"
_LINKING = "(?:is|are|was|were|has|have|had|been|now|still|currently|already|that|which|you|we)"
_IS = rf"(?:{ON_INVOICE} ?)?(?:{_LINKING} ){{0,4}}"
_OWING = either(
    """
    outstanding | overdue | past[- ]due | due | unpaid | unsettled | open | owed | owing | owes? | payable | left
    remain(?:s|ing|der)? | balance | arrears | debt | late | pending | short
    """
)
_ASKING = either(
    r"""
    pay(?:ing)? | settl(?:e|ing) | remit | send | (?<!your )(?<!the )(?<!a )(?:wire|transfer) | clear | release | owes?
    arrange | need | expect | await(?:ing)? | forward | cover | require | request | collect
    """
)

_THANKS = r"(?:thanks?|thank you|grateful)"
_SUPPOSING = either("if | once | when | whether | unless | until | as soon as")
_WHOLE = r"(?: (?:original|total|invoiced?|full|amount|of)){0,4}"
_PLACE = "\ue004"
_SUM = rf"[\s:(*=,-]*{_PLACE}[\s()*]*"

_EXTRA = rf"""
    (?:fees?|interest|penalty|(?:sur)?charges?){_LEAD}{_SUM} | plus(?: an?)?{_SUM}
    {_SUM}(?:in |of )?(?:(?:late|admin|extra) )?(?:fees?|interest|penalty|surcharge)
"""
_TOO_MUCH = rf"""
    (?:overpa(?:id|yment)|excess|refund|credit)(?: by)?{_LEAD}{_SUM}
    {_SUM}{_IS}(?:overpa(?:id|yment)|too much|more than|in excess|refund(?:ed)?)
"""
_QUERIED = rf"disputed?(?: part| portion)?{_LEAD}{_SUM} | {_SUM}{_IS}(?:(?:in |under )?disputed?|under review|queried)"
_DEMANDED = rf"(?:{_ASKING}|settlement of|(?:{_ASKING}|make) (?:\w+ )?payment){_LEAD}{_WHOLE}{_SUM}"
_SUPPOSED = rf"(?:{_SUPPOSING}(?:(?: \w+){{0,3}} (?:received|paid|sent))?|get){_LEAD}{_SUM}"
_DENIED = rf"""
    (?:not|n't|never|no|yet to) ... (?:received?|seen|paid|payment|record|sign){_LEAD}{_SUM}
    (?:any|none|nothing) of{_LEAD}{_SUM}
"""
_A_WHOLE = rf"""
    (?:out of|of (?:the|an?|your|our)){_WHOLE}{_SUM} | (?:invoice|{INVOICE}),? (?:for|in the (?:amount|sum) of){_SUM}
    {_SUM}(?:invoice(?! total)|order)
"""
_STILL_OPEN = rf"(?:(?:in )?total )?{_IS}(?:{_OWING}|to (?:pay|go|be paid)|not|never|yet to|needs?|must|required)"
_RECEIVED = rf"""
    (?:received|paid|credited|deposit|advance)(?: so far| to date)?{_LEAD}{_SUM}
    (?:{_THANKS}|received) ... (?:payment|wire|transfer){_LEAD}{_SUM}
"""
_BILLED = rf"""
    (?:(?:invoice|original|order|contract) (?:total|value)|invoiced|billed|originally){_LEAD}{_SUM}
    total (?:amount|value) {ON_INVOICE}{_LEAD}{_SUM}
"""
CALLED_THE_TOTAL = ending(r"(?:(?:the|an|our|your) invoice|original(?: invoice)?) (?:total|value)(?: (?:of|is|was))?")

# The first that fits decides.
_CUES = {
    phrases(rf"{_THANKS}(?: \w+){{0,2}} for (?:paying|settling|sending|clearing){_LEAD}{_SUM}"): {Role.PAID},
    phrases(_EXTRA): {Role.CHARGE},
    phrases(_TOO_MUCH): {Role.EXCESS},
    phrases(f"undisputed(?: part| portion)?{_LEAD}{_SUM}"): {Role.OWED},
    phrases(_QUERIED): {Role.DISPUTED},
    # A demand outranks any later word: "pay the invoice total of" still asks for that sum.
    phrases(_DEMANDED): {Role.OWED},
    # A payment that is supposed or denied has not been made.
    phrases(_SUPPOSED): {Role.OWED, Role.PAID},
    phrases(_DENIED): {Role.OWED},
    # The whole that another figure is a part of, as in "$600 of the $1,000 is unpaid".
    phrases(_A_WHOLE): {Role.OWED, Role.TOTAL},
    phrases(_SUM + _STILL_OPEN): {Role.OWED},
    phrases(f"{_SUM}{_IS}(?:paid|received|arrived|credited|sent|came in|deposit|advance|reached us)"): {Role.PAID},
    phrases(f"{_SUM}{_IS}(?:originally )?(?:invoiced|billed|invoice total)"): {Role.TOTAL},
    phrases(f"(?:{_OWING}|leav(?:es|ing)|waiting (?:for|on))(?: total)?{_LEAD}{_SUM}"): {Role.OWED},
    phrases(_RECEIVED): {Role.PAID},
    phrases(_BILLED): {Role.TOTAL},
    phrases(f"total(?:l?ing|s|l?ed)?{_LEAD}{_SUM}"): {Role.OWED, Role.TOTAL},
}


def claimed_roles(before: str, after: str) -> set[Role]:
    """The roles that a sum may have between these words. With no cue it may have any."""
    sentence = f"{before} {_PLACE} {after}"
    return next((roles for cue, roles in _CUES.items() if cue.search(sentence)), set(Role))
